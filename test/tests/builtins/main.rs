//! Every row of the builtin tables compiles where the target has it, is refused elsewhere, and lowers as Clang's does.
//!
//! The default tests take each builtin to the oldest and the newest processor that has it. The ignored ones take it to
//! every processor, and give it every kind of argument.

mod clang;
mod source;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use rcuda::{Compilation, Format, Options, Stage};
use rcuda_builtins::table::{self, Builtin};
use rcuda_targets::{Request, Target, Vendor};
use rcuda_test::tools;
use source::Arguments;

/// A target as a user would name it.
#[derive(Clone)]
struct Setting {
    request: Request,
    target: Target,
}

impl Setting {
    fn new(target: &Target, features: &[String]) -> Option<Self> {
        let (triple, processor) = (Some(target.triple().name().into()), target.processor().map(|own| own.name.into()));
        let request = Request { triple, processor, features: features.to_vec() };
        Some(Self { target: Target::new(&request).ok()?, request })
    }

    /// Each target, oldest first, and before it its form with wide waves if that differs.
    fn all() -> Vec<Self> {
        let forms = |target: Target| {
            let wide = Self::new(&target, &["+wavefrontsize64".into()]).filter(|_| target.wave_width() == Some(32));
            wide.into_iter().chain(Self::new(&target, &[]))
        };
        Target::all().flat_map(forms).collect()
    }

    fn name(&self) -> String {
        [self.target.name().to_owned(), self.request.features.concat()].concat()
    }

    fn options(&self, stage: Stage) -> Options {
        Options {
            target: self.request.clone(),
            stage,
            error_limit: 0,
            includes: vec!["math.h".into()],
            ..Options::default()
        }
    }

    fn compile(&self, source: &str, stage: Stage) -> Compilation {
        rcuda::compile("calls.c", source, &self.options(stage))
    }

    fn is_for(&self, vendor: Vendor) -> bool {
        self.target.processor().is_some_and(|processor| processor.vendor() == vendor)
    }
}

/// The builtins that one compilation calls. They all need the same PTX version, which is thereby tested too.
struct Batch {
    setting: Setting,
    builtins: Vec<&'static Builtin>,
}

/// Takes each builtin to the settings that `choose` picks from those that have it.
fn batches(settings: &[Setting], choose: impl Fn(Vec<usize>) -> Vec<usize>) -> Vec<Batch> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for builtin in table::all() {
        for index in
            choose((0..settings.len()).filter(|&index| builtin.is_available(&settings[index].target)).collect())
        {
            let mut target = settings[index].target.clone();
            builtin.admit(&mut target).expect("an available builtin is admitted");
            groups.entry((index, target.ptx_version())).or_default().push(builtin);
        }
    }
    groups.into_iter().map(|((index, _), builtins)| Batch { setting: settings[index].clone(), builtins }).collect()
}

fn oldest_and_newest(indices: Vec<usize>) -> Vec<usize> {
    indices.first().into_iter().chain(indices.last()).copied().collect::<BTreeSet<_>>().into_iter().collect()
}

/// The calls use generic pointers, which gfx600 to gfx602 lack.
fn settings_of(vendor: Vendor) -> Vec<Setting> {
    let has_generic_pointers = |setting: &Setting| setting.target.supports(None, "nvptx|ci-insts");
    Setting::all().into_iter().filter(|setting| setting.is_for(vendor) && has_generic_pointers(setting)).collect()
}

/// What ptxas refuses, or LLVM, by halving the batch until each failure has one builtin.
fn failures(setting: &Setting, builtins: &[&Builtin], arguments: Arguments, level: u8) -> Vec<String> {
    let attempt = || -> Result<()> {
        let options = Options { optimisation: level, ..setting.options(Stage::Generate(Format::Object)) };
        let source = source::kernels(builtins, &setting.target, arguments);
        let output = rcuda::compile("calls.c", source, &options).into_result()?;
        if setting.is_for(Vendor::Nvidia) {
            let ptx = String::from_utf8(output)?;
            ensure!(tools::entry_names(&ptx).len() == builtins.len(), "a kernel is missing");
            tools::assemble(&ptx, true)?;
        }
        Ok(())
    };
    match (attempt(), builtins) {
        (Ok(()), _) => Vec::new(),
        (Err(error), [only]) => {
            vec![format!("{} on {}, {arguments:?}, -O{level}: {error:#}", only.name(), setting.name())]
        }
        (Err(_), _) => {
            let halves = builtins.chunks(builtins.len().div_ceil(2));
            halves.flat_map(|half| failures(setting, half, arguments, level)).collect()
        }
    }
}

fn assert_all_compile(batches: &[Batch], variants: &[(Arguments, u8)]) {
    let of_batch = |batch: &Batch| -> Vec<String> {
        variants
            .iter()
            .flat_map(|&(arguments, level)| failures(&batch.setting, &batch.builtins, arguments, level))
            .collect()
    };
    let failed: Vec<_> = batches.iter().flat_map(of_batch).collect();
    assert!(failed.is_empty(), "{} calls failed:\n{}", failed.len(), failed.join("\n"));
}

#[test]
fn nvidia_calls_assemble() {
    assert_all_compile(&batches(&settings_of(Vendor::Nvidia), oldest_and_newest), &[(Arguments::Usual, 3)]);
}

#[test]
fn amd_calls_become_code_objects() {
    assert_all_compile(&batches(&settings_of(Vendor::Amd), oldest_and_newest), &[(Arguments::Usual, 3)]);
}

#[test]
#[ignore = "takes minutes"]
fn every_kind_of_argument_compiles() {
    use Arguments::*;
    let variants = [(Usual, 0), (Lowest, 3), (Highest, 3), (Uniform, 3), (Literal, 3), (Null, 3)];
    for vendor in [Vendor::Nvidia, Vendor::Amd] {
        assert_all_compile(&batches(&settings_of(vendor), oldest_and_newest), &variants);
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_processor_compiles_its_calls() {
    for vendor in [Vendor::Nvidia, Vendor::Amd] {
        assert_all_compile(&batches(&settings_of(vendor), |all| all), &[(Arguments::Usual, 3)]);
    }
}

#[test]
fn every_builtin_has_a_processor() {
    let settings = Setting::all();
    let is_orphan = |builtin: &&Builtin| settings.iter().all(|setting| !builtin.is_available(&setting.target));
    assert_eq!(table::all().iter().find(is_orphan).map(Builtin::name), None);
}

/// The lines that `__has_builtin` lets through have no error, and each of the others has the right one.
#[test]
fn has_builtin_tells_which_calls_are_refused() {
    let chosen = ["sm_20", "sm_75", "sm_121a", "gfx600", "gfx942", "gfx1201", "spirv64-amd-amdhsa", "spirv64"];
    for setting in Setting::all().iter().filter(|setting| chosen.contains(&setting.name().as_str())) {
        // Unpinned, a call that needs a new PTX version would exclude the calls that need an old one.
        let version = setting.target.ptx_version().map(|_| format!("+{}", rcuda_targets::PtxVersion::NEWEST));
        let setting = Setting::new(&setting.target, version.as_slice()).unwrap();
        let calls = source::kernels(&Vec::from_iter(table::all()), &setting.target, Arguments::Usual);
        let questions: String =
            table::all().iter().map(|builtin| format!("__has_builtin({})\n", builtin.name())).collect();
        let answers = setting.compile(&questions, Stage::Preprocess(Default::default())).into_result().unwrap();
        let answers = String::from_utf8(answers).unwrap();
        let answers: Vec<_> = answers.lines().filter(|line| matches!(line.trim(), "0" | "1")).collect();
        assert_eq!(answers.len(), table::all().len());

        let reports = setting.compile(&calls, Stage::Check).diagnostics;
        let by_line: BTreeMap<_, _> =
            reports.iter().filter_map(|it| Some((it.place.as_ref()?.line, &it.message))).collect();
        for ((builtin, answer), line) in table::all().iter().zip(answers).zip(1..) {
            let (name, message) = (builtin.name(), by_line.get(&line));
            let expected = match builtin.vendor {
                _ if answer.trim() == "1" => None,
                Some(vendor) if setting.target.triple().vendor() != Some(vendor) => {
                    Some(format!("'{name}' is an {vendor} builtin"))
                }
                _ => Some(format!("'{name}' needs target feature ")),
            };
            let is_right = match (&expected, message) {
                (Some(expected), Some(message)) => message.starts_with(expected),
                (expected, message) => expected.is_none() && message.is_none(),
            };
            assert!(is_right, "{name} on {}: expected {expected:?}, found {message:?}", setting.name());
        }
    }
}
