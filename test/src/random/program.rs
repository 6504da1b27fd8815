//! Runs a program that computes a checksum: on the host through GCC, and in the simulator through rcuda.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rcuda::Options;
use rcuda_ptx::{Device, Launch};

use super::{Outcome, cached};

/// The text that each program starts with.
pub const HEADER: &str = include_str!("csmith.h");

/// Far above what the header's limit on basic blocks allows.
const MAX_STEPS: u64 = 500_000_000;

/// A program with undefined behaviour traps. Csmith makes some: it takes the address of packed members.
const GCC_FLAGS: [&str; 6] = [
    "-DREFERENCE",
    "-w",
    "-Wno-narrowing",
    "-fsanitize=alignment,null,shift,signed-integer-overflow",
    "-fsanitize-undefined-trap-on-error",
    "-fsanitize-coverage=trace-pc",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    C,
    Cxx,
}

impl Language {
    pub fn suffix(self) -> &'static str {
        if self == Language::C { "c" } else { "cpp" }
    }
}

/// Checks that rcuda's build of `tested` gives the checksum of GCC's build of `reference`.
pub fn compare(reference: &str, tested: &str, language: Language) -> Result<Outcome> {
    let Ok(expected) = cached((reference, language, GCC_FLAGS), || run_on_host(reference, language))?.parse() else {
        return Ok(Outcome::Skipped);
    };
    for optimisation in [0, 3] {
        let found = simulate(tested, language, optimisation).with_context(|| format!("at -O{optimisation}"))?;
        ensure!(found == expected, "the checksum is {found} at -O{optimisation}, and {expected} from GCC");
    }
    Ok(Outcome::Agreed)
}

/// What the program prints, which is nothing if GCC refuses it or it stops early.
fn run_on_host(source: &str, language: Language) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let (input, executable) =
        (folder.path().join("input").with_extension(language.suffix()), folder.path().join("run"));
    fs::write(&input, source)?;
    let compiler = if language == Language::C { "gcc" } else { "g++" };
    let build = Command::new(compiler).args(GCC_FLAGS).arg(input).arg("-o").arg(&executable).output();
    if !build.with_context(|| format!("cannot run {compiler}"))?.status.success() {
        return Ok(String::new());
    }
    Ok(String::from_utf8(Command::new(executable).current_dir(&folder).output()?.stdout)?)
}

fn simulate(source: &str, language: Language, optimisation: u8) -> Result<u64> {
    let mut options = Options { optimisation, default_device: true, ..Options::default() };
    options.warnings.silent = true;
    let ptx = rcuda::compile(format!("random.{}", language.suffix()), source, &options).into_result()?;
    let mut device = Device::default();
    let program = device.load(&String::from_utf8(ptx)?)?;
    let result = device.upload(&[0u64]);
    let launch = Launch { block: [1; 3], max_steps: MAX_STEPS, ..Launch::default() };
    device.launch(&program, "run", &launch, &[&result.to_le_bytes()])?;
    Ok(device.read(result, 1)?[0])
}
