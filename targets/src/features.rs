//! Feature expressions: whether a target has something, and what to tell the user if not.
//!
//! An expression is a list of clauses separated by `,`, all of which must hold. A clause holds if any of its
//! `|`-separated terms does. A term, which `!` negates, is one of:
//!
//! - `sm_80`: that processor or a later one. `sm_100f` is a family, and `sm_90a` one processor.
//! - `ptx70`: that PTX version or a later one.
//! - An AMDGCN feature such as `mai-insts`, or a processor such as `gfx908`.
//! - `nvptx` or `amdgcn`: any processor of that kind.

use crate::ptx::PtxRange;
use crate::{PROCESSORS, Processor, PtxVersion, Target, Triple, Vendor};

/// Why a target lacks something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported {
    pub message: String,
    /// The flag that would fix it, or the processors that have it.
    pub help: Option<String>,
}

impl Target {
    /// Whether [`Target::admit`] would succeed.
    pub fn supports(&self, vendor: Option<Vendor>, features: &str) -> bool {
        self.is_of(vendor) && self.ptx_range_for(features).is_some()
    }

    /// Whether `features` holds without raising the PTX version.
    pub fn has_now(&self, features: &str) -> bool {
        self.ptx_range_for(features).is_some_and(|range| range.current <= self.ptx.current)
    }

    /// Makes the target cover a builtin that `vendor`'s processors have where `features` holds, by raising the PTX
    /// version if that is needed and allowed.
    pub fn admit(&mut self, name: &str, vendor: Option<Vendor>, features: &str) -> Result<(), Unsupported> {
        match vendor {
            Some(vendor) if !self.is_of(Some(vendor)) => Err(Unsupported {
                message: format!("'{name}' is an {vendor} builtin; compiling for {}", self.name()),
                help: Some(format!("it needs --target={}", vendor.triple())),
            }),
            _ => self.require(name, features),
        }
    }

    /// Like [`Target::admit`], for anything else that `name` stands for, such as a kernel's attribute.
    pub fn require(&mut self, name: &str, features: &str) -> Result<(), Unsupported> {
        self.ptx = self.ptx_range_for(features).ok_or_else(|| self.explain(name, features))?;
        Ok(())
    }

    /// Fixes the PTX version, so that from now on the target supports only what it has admitted the version for.
    pub fn settle(&mut self) {
        self.ptx = PtxRange::pinned(self.ptx.current);
    }

    pub(crate) fn has_amd_feature(&self, name: &str) -> bool {
        let has = |processor: &Processor| processor.name == name || processor.has_feature(name);
        self.switch(name).unwrap_or_else(|| match self.processor {
            Some(processor) if name == "wavefrontsize64" => has(processor) && !processor.has_feature("wavefrontsize32"),
            Some(processor) => has(processor),
            None => self.triple == Triple::SpirvAmd && PROCESSORS.iter().any(has),
        })
    }

    fn is_of(&self, vendor: Option<Vendor>) -> bool {
        vendor.is_none() || vendor == self.triple.vendor()
    }

    /// The PTX versions that remain if `features` is to hold, or `None` if it cannot.
    fn ptx_range_for(&self, features: &str) -> Option<PtxRange> {
        clauses(features).try_fold(self.ptx, |range, clause| clause.split('|').find_map(|term| self.meet(range, term)))
    }

    fn meet(&self, mut range: PtxRange, term: &str) -> Option<PtxRange> {
        let (name, is_wanted) = term.strip_prefix('!').map_or((term, true), |name| (name, false));
        if let Some(version) = PtxVersion::from_feature(name) {
            if is_wanted {
                range.current = range.current.max(version);
            } else {
                range.highest = range.highest.min(PtxVersion(version.0 - 1));
            }
            return (self.triple.is_nvptx() && range.current <= range.highest).then_some(range);
        }
        let holds = match Processor::find(name).and_then(Processor::sm) {
            Some(wanted) => self.sm().is_some_and(|sm| sm.includes(wanted)) == is_wanted,
            None if name == "nvptx" => self.triple.is_nvptx() == is_wanted,
            None if name == "amdgcn" => (self.triple == Triple::Amdgcn) == is_wanted,
            // The union of all processors includes those that lack the feature.
            None if !is_wanted && self.processor.is_none() => true,
            None => self.has_amd_feature(name) == is_wanted,
        };
        holds.then_some(range)
    }

    fn explain(&self, name: &str, features: &str) -> Unsupported {
        let needed: Vec<String> = clauses(features).map(describe).collect();
        let version = self.ptx_version().map(|version| format!(" with {version}")).unwrap_or_default();
        Unsupported {
            message: format!(
                "'{name}' needs target feature {}; compiling for {}{version}",
                needed.join(" and "),
                self.name()
            ),
            help: if self.triple.is_nvptx() { self.nvidia_fix(features) } else { self.amd_fix(features) },
        }
    }

    fn nvidia_fix(&self, features: &str) -> Option<String> {
        let fitting = |processor: &'static Processor| {
            let range = processor.sm().and_then(|_| Target::from(processor).ptx_range_for(features))?;
            Some((processor, range))
        };
        let (processor, range) = self.processor.into_iter().chain(PROCESSORS).find_map(fitting)?;
        let mut flags = Vec::new();
        if Some(processor) != self.processor {
            flags.push(format!("-arch={}", processor.name));
        }
        if self.ptx.is_pinned && !(range.current..=range.highest).contains(&self.ptx.current) {
            flags.push(format!("--cuda-feature=+{}", range.current));
        }
        Some(if flags.is_empty() {
            "other code in this file needs a different PTX version".to_owned()
        } else {
            format!("compile with {}", flags.join(" "))
        })
    }

    fn amd_fix(&self, features: &str) -> Option<String> {
        if features == "nvptx" {
            return Some(format!("it needs --target={}", Triple::NvptxCuda));
        }
        let width = ["wavefrontsize32", "wavefrontsize64"].into_iter().find(|width| features.contains(width));
        let fits = |processor: &&'static Processor| {
            let mut target = Target::from(*processor);
            target.switches.extend(width.filter(|width| processor.has_feature(width)).map(|width| (width, true)));
            target.supports(None, features)
        };
        let fitting: Vec<&Processor> = PROCESSORS.iter().filter(fits).collect();
        match width {
            Some(width) if self.processor.is_some_and(|own| fitting.contains(&own)) => {
                Some(format!("compile with -mattr=+{width}"))
            }
            _ => Some(format!("compile with -arch={}; {} it", fitting.first()?.name, list_owners(&fitting))),
        }
    }
}

fn clauses(features: &str) -> impl Iterator<Item = &str> {
    features.split_terminator(',')
}

fn describe(clause: &str) -> String {
    // A last term that excuses another kind of processor is no use to the user of this one.
    let terms: Vec<String> = clause
        .trim_end_matches("|amdgcn")
        .trim_end_matches("|!amdgcn")
        .split('|')
        .map(|term| match term.strip_prefix('!') {
            Some(name) if name.starts_with("sm_") || name.starts_with("ptx") => format!("below {name}"),
            Some(name) => format!("no {name}"),
            None => term.to_owned(),
        })
        .collect();
    terms.join(" or ")
}

fn list_owners(processors: &[&Processor]) -> String {
    let names = Processor::summarise(|processor| processors.contains(&processor));
    format!("{names} {}", if processors.len() == 1 { "has" } else { "have" })
}

impl Processor {
    /// The chosen processors' names, with each long run of [`PROCESSORS`] written as `first to last`.
    pub fn summarise(is_chosen: impl Fn(&'static Processor) -> bool) -> String {
        let marked: Vec<_> = PROCESSORS.iter().map(|processor| (processor, is_chosen(processor))).collect();
        let runs = marked.chunk_by(|a, b| a.1 == b.1 && a.0.vendor() == b.0.vendor()).filter(|run| run[0].1);
        let parts: Vec<String> = runs
            .flat_map(|run| match run {
                [first, _, _, _, _, _, _, .., last] => vec![format!("{} to {}", first.0.name, last.0.name)],
                _ => run.iter().map(|(processor, _)| processor.name.to_owned()).collect(),
            })
            .collect();
        parts.join(", ")
    }
}
