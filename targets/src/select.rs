//! From the command line's spellings to a [`Target`].

use crate::ptx::PtxRange;
use crate::{Architecture, PROCESSORS, Processor, PtxVersion, Target, Triple, Vendor};

const DEFAULT_PROCESSOR: &str = "sm_75";

/// The target as the user asked for it. The default asks for nothing.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub triple: Option<String>,
    /// Such as `sm_90`, `compute_90`, `gfx942` or `gfx90a:xnack+`.
    pub processor: Option<String>,
    /// Comma-separated lists such as `+ptx63` or `+wavefrontsize64,-xnack`. The last mention of a feature holds.
    pub features: Vec<String>,
}

impl Target {
    /// The target that `request` describes, or a sentence that says what is wrong with it.
    pub fn new(request: &Request) -> Result<Target, String> {
        let triple = request.triple.as_deref().map(str::parse).transpose()?;
        let mut parts = request.processor.iter().flat_map(|id| id.split(':'));
        let (triple, processor) = pair(triple, parts.next())?;
        let mut target = Target::with_defaults(triple, processor);
        for part in parts {
            let (name, is_on) = split_sign(part, str::strip_suffix)
                .ok_or_else(|| format!("'{part}' in a processor's name must end in '+' or '-'"))?;
            target.set_feature(name, is_on)?;
        }
        for feature in request.features.iter().flat_map(|list| list.split(',')).filter(|text| !text.is_empty()) {
            let (name, is_on) = split_sign(feature, str::strip_prefix).unwrap_or((feature, true));
            target.set_feature(name, is_on)?;
        }
        Ok(target)
    }

    /// A target for each processor, and then for each triple that has none, with default features.
    pub fn all() -> impl Iterator<Item = Target> {
        let portable = [Triple::SpirvAmd, Triple::Spirv].map(|triple| Target::with_defaults(triple, None));
        PROCESSORS.iter().map(Target::from).chain(portable)
    }

    fn with_defaults(triple: Triple, processor: Option<&'static Processor>) -> Target {
        let first_ptx = match processor.map(|processor| processor.architecture) {
            Some(Architecture::Nvidia { first_ptx, .. }) => first_ptx,
            _ => PtxVersion::OLDEST,
        };
        Target { triple, processor, ptx: PtxRange::starting_at(first_ptx), switches: Vec::new() }
    }

    fn set_feature(&mut self, name: &str, is_on: bool) -> Result<(), String> {
        match self.processor.map(|processor| processor.architecture) {
            Some(Architecture::Nvidia { first_ptx, .. }) => self.pin_ptx(name, is_on, first_ptx),
            _ => self.set_amd_feature(name, is_on),
        }
    }

    fn pin_ptx(&mut self, name: &str, is_on: bool, first: PtxVersion) -> Result<(), String> {
        let version = PtxVersion::from_feature(name).filter(|_| is_on).ok_or_else(|| {
            let (processor, newest) = (self.name(), PtxVersion::NEWEST);
            format!("unknown feature '{name}' for {processor}, which takes a PTX version from +{first} to +{newest}")
        })?;
        if version < first {
            return Err(format!("{} needs {first} or later, but the features ask for {version}", self.name()));
        }
        self.ptx = PtxRange::pinned(version);
        Ok(())
    }

    fn set_amd_feature(&mut self, name: &str, is_on: bool) -> Result<(), String> {
        let mut known = PROCESSORS.iter().flat_map(Processor::features);
        let name = known
            .find(|feature| *feature == name && self.triple.vendor() == Some(Vendor::Amd))
            .ok_or_else(|| format!("unknown feature '{name}' for {}", self.name()))?;
        // A wave has one width, so each width's switch decides the other's too.
        let opposite = match name {
            "wavefrontsize32" => Some(("wavefrontsize64", !is_on)),
            "wavefrontsize64" => Some(("wavefrontsize32", !is_on)),
            _ => None,
        };
        for (name, is_on) in opposite.into_iter().chain([(name, is_on)]) {
            if self.processor.is_none_or(|processor| processor.has_feature(name)) {
                self.switches.retain(|(other, _)| *other != name);
                self.switches.push((name, is_on));
            } else if is_on {
                return Err(format!("{} does not have the feature '{name}'", self.name()));
            }
        }
        Ok(())
    }
}

impl From<&'static Processor> for Target {
    fn from(processor: &'static Processor) -> Self {
        Target::with_defaults(processor.vendor().triple(), Some(processor))
    }
}

/// Completes a triple and a processor from each other.
fn pair(triple: Option<Triple>, name: Option<&str>) -> Result<(Triple, Option<&'static Processor>), String> {
    match (triple, name) {
        (None | Some(Triple::SpirvAmd), Some("amdgcnspirv")) => Ok((Triple::SpirvAmd, None)),
        (Some(triple), None) if triple.is_spirv() => Ok((triple, None)),
        (Some(triple), Some(name)) if triple.is_spirv() => {
            Err(format!("{triple} is portable and takes no processor, but '{name}' was given"))
        }
        (Some(Triple::Amdgcn), None) => Err(format!("{} needs a processor, such as -mcpu=gfx942", Triple::Amdgcn)),
        _ => {
            let name = name.unwrap_or(DEFAULT_PROCESSOR);
            let processor = Processor::find(&name.replacen("compute_", "sm_", 1))
                .ok_or_else(|| format!("unknown processor '{name}'; --print-supported-cpus lists them"))?;
            let triple = triple.unwrap_or(processor.vendor().triple());
            if triple.vendor() != Some(processor.vendor()) {
                return Err(format!("'{name}' is an {} processor, but the target is {triple}", processor.vendor()));
            }
            Ok((triple, Some(processor)))
        }
    }
}

fn split_sign<'a>(text: &'a str, strip: fn(&'a str, char) -> Option<&'a str>) -> Option<(&'a str, bool)> {
    strip(text, '+').map(|name| (name, true)).or_else(|| strip(text, '-').map(|name| (name, false)))
}
