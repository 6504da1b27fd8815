//! Seeded random programs, judged against GCC and lang-c.

mod csmith;
mod grammar;
mod mutant;
mod program;
mod records;

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::opencl;
use crate::tools::in_checkout;
use program::Language;

/// What is generated and compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// A Csmith program in C, run in the simulator at -O0 and -O3.
    C,
    /// The same, as SPIR-V on the OpenCL runtime.
    Spirv,
    /// A Csmith program in C++, run in the simulator at -O0 and -O3.
    Cxx,
    /// A Csmith program in C++, run by the constant evaluator.
    Folded,
    /// The layout of C structs and unions.
    Structs,
    /// The layout of C++ classes.
    Classes,
    /// Whether C with a few tokens changed is still valid.
    Grammar,
    /// A real program with a few tokens changed gives valid output or a located error.
    Mutant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Agreed,
    /// The reference gives no answer: the program is invalid, undefined or too long, or the references disagree.
    Skipped,
}

/// Checks one seed. An error says how rcuda differs, and where the source was saved.
pub fn check(kind: Kind, seed: u64) -> Result<Outcome> {
    let language =
        if matches!(kind, Kind::C | Kind::Spirv | Kind::Structs | Kind::Grammar) { Language::C } else { Language::Cxx };
    let source = match kind {
        Kind::C | Kind::Spirv | Kind::Cxx | Kind::Folded => csmith::generate(seed, language, kind != Kind::Folded)?,
        Kind::Structs | Kind::Classes => records::generate(seed, language),
        Kind::Grammar => grammar::generate(seed)?,
        Kind::Mutant => return check_mutant(seed),
    };
    let tested = if kind == Kind::Folded { csmith::as_constant_expression(&source) } else { source.clone() };
    let outcome = match kind {
        Kind::Grammar => grammar::compare(&source),
        _ => program::compare(&source, &tested, language, (kind == Kind::Spirv).then_some(opencl::TRIPLE)),
    };
    outcome.or_else(|error| save(&format!("{kind:?}-{seed}.{}", language.suffix()), &tested, error))
}

fn check_mutant(seed: u64) -> Result<Outcome> {
    let (path, source) = mutant::generate(seed)?;
    let name = format!("mutant-{seed}.{}", path.extension().unwrap_or_default().display());
    mutant::check(path, &source, seed).map(|()| Outcome::Agreed).or_else(|error| save(&name, &source, error))
}

/// Keeps the source of a failure, and adds its path to the error.
fn save(name: &str, source: &str, error: anyhow::Error) -> Result<Outcome> {
    let path = folder()?.join(name.to_lowercase());
    fs::write(&path, source)?;
    Err(error).context(path.display().to_string())
}

fn folder() -> Result<PathBuf> {
    let folder = in_checkout("target/random");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The text that `compute` gives for `key`, kept on disk because Csmith and GCC take longer than rcuda.
fn cached(key: impl Hash, compute: impl FnOnce() -> Result<String>) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    let path = folder()?.join(format!("{:016x}.cache", hasher.finish()));
    if path.exists() {
        return Ok(fs::read_to_string(path)?);
    }
    let text = compute()?;
    let partial = tempfile::NamedTempFile::new_in(folder()?)?;
    fs::write(&partial, &text)?;
    partial.persist(path)?;
    Ok(text)
}
