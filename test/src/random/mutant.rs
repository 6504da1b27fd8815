//! Real programs with a few tokens changed. Whatever they have become, the answer is valid output or a located error.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rcuda::{Compilation, Severity};
use regex_lite::Regex;

use crate::{corpus, opencl, tools};

const TARGETS: [&str; 5] = ["-arch=sm_90", "-arch=sm_75", "-arch=sm_60", "-arch=gfx1100", "--target=spirv64"];
/// Tokens that a mutation may bring in, besides the file's own.
const STRANGERS: &str = "0 -1 4294967296 1e39 'a' \"\" nullptr void auto const volatile static extern constexpr struct \
    union template typename sizeof operator ... :: & && * [] () {} <> __shared__ __int128 double bool char this goto";

/// The path of one of the sample kernels or test cases, and a mutant of its text.
pub fn generate(seed: u64) -> Result<(PathBuf, String)> {
    let mut rng = Rng::with_seed(seed);
    let mut files = Vec::new();
    for folder in ["kernels", "cases/c", "cases/cxx", "cases/host", "cases/library", "cases/opencl", "cases/targets"] {
        files.extend(corpus::files_under(&tools::in_checkout("test").join(folder), &["cu", "hip", "cl", "c"])?);
    }
    let path = files.swap_remove(rng.usize(..files.len()));
    let text = Regex::new("//.*")?.replace_all(&fs::read_to_string(&path)?, "").into_owned();
    let token = Regex::new(r#"\s*(?:"(?:\\.|[^"\n])*"|[\w.]*\w|<<<|>>>|->|::|[-+*/%&|^<>=!]=|\+\+|--|&&|\|\||\S)"#)?;
    let mut tokens = Vec::from_iter(token.find_iter(&text).map(|found| found.as_str().to_owned()));
    let strangers = Vec::from_iter(STRANGERS.split_whitespace());
    for _ in 0..rng.usize(1..=3) {
        let at = rng.usize(..tokens.len());
        // A token like the one that it replaces most often leaves a valid program, which then reaches the later phases.
        let is_word =
            |token: &str| token.trim_start().starts_with(|first: char| first.is_alphanumeric() || first == '_');
        let alike = (0..8).map(|_| &tokens[rng.usize(..tokens.len())]).find(|it| is_word(it) == is_word(&tokens[at]));
        let other = format!(" {}", alike.unwrap_or(&tokens[at]).trim_start());
        match rng.u32(..8) {
            0 => drop(tokens.remove(at)),
            1 => tokens.insert(at, other),
            2 => tokens.insert(at, format!(" {} ", strangers[rng.usize(..strangers.len())])),
            3 => tokens[at] = format!(" {} ", strangers[rng.usize(..strangers.len())]),
            _ => tokens[at] = other,
        }
    }
    Ok((path, tokens.concat()))
}

/// Fails if a compilation ended in a panic, or in an error that names no place.
fn check_answer(compilation: &Compilation) -> Result<()> {
    let stray = compilation.diagnostics.iter().find(|report| report.severity == Severity::Error);
    let stray = stray.filter(|report| compilation.is_internal_error || report.place.is_none());
    ensure!(stray.is_none(), "{}", stray.map(ToString::to_string).unwrap_or_default());
    Ok(())
}

pub fn check(path: PathBuf, source: &str, seed: u64) -> Result<()> {
    let target = TARGETS[seed as usize % TARGETS.len()];
    let compilation = rcuda::compile(path, source, &corpus::options(&[target.into()])?);
    check_answer(&compilation)?;
    match compilation.output {
        Some(module) if opencl::is_spirv(&module) => opencl::validate(&module),
        // A mutation may spoil the text of inline assembly, which only ptxas reads.
        Some(ptx) if target.contains("sm_") && !source.contains("asm") => {
            tools::assemble(&String::from_utf8(ptx)?, true)
        }
        _ => Ok(()),
    }
}
