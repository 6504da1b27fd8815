//! Runs a program that computes a checksum: on the host through GCC, and as a kernel through rcuda.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rcuda::Options;
use rcuda_ptx::Launch;

use super::{Outcome, cached};
use crate::{gpu, opencl};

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

/// Checks that rcuda's build of `tested`, for the default target or `triple`, gives the checksum of GCC's build of
/// `reference`.
pub fn compare(reference: &str, tested: &str, language: Language, triple: Option<&str>) -> Result<Outcome> {
    let Ok(expected) = cached((reference, language, GCC_FLAGS), || run_on_host(reference, language))?.parse() else {
        return Ok(Outcome::Skipped);
    };
    for optimisation in [0, 3] {
        let found =
            run_as_kernel(tested, language, triple, optimisation).with_context(|| format!("at -O{optimisation}"))?;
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

fn run_as_kernel(source: &str, language: Language, triple: Option<&str>, optimisation: u8) -> Result<u64> {
    let mut options = Options { optimisation, default_device: true, ..Options::default() };
    options.warnings.silent = true;
    options.target.triple = triple.map(str::to_owned);
    let module = rcuda::compile(format!("random.{}", language.suffix()), source, &options).into_result()?;
    if opencl::is_spirv(&module) {
        opencl::validate(&module)?;
    }
    let mut gpu = gpu::load(&module)?;
    let result = gpu.upload(&[0; 8])?;
    let launch = Launch { block: [1; 3], max_steps: MAX_STEPS, ..Launch::default() };
    gpu.launch("run", &launch, &[&result.to_le_bytes()])?;
    Ok(u64::from_le_bytes(gpu.read(result, 8)?[..].try_into()?))
}
