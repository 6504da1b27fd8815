//! A quick sample of each kind of random program.

use anyhow::{Result, ensure};
use rcuda_test::random::{Kind, Outcome, check};

fn sample(kind: Kind, seeds: u64) -> Result<()> {
    let outcomes = (0..seeds).map(|seed| check(kind, seed)).collect::<Result<Vec<_>>>()?;
    let agreed = outcomes.iter().filter(|&&outcome| outcome == Outcome::Agreed).count();
    ensure!(agreed * 2 > outcomes.len(), "only {agreed} of {seeds} programs were judged");
    Ok(())
}

#[test]
fn csmith_programs_in_c() -> Result<()> {
    sample(Kind::C, 8)
}

#[test]
fn csmith_programs_as_spirv() -> Result<()> {
    sample(Kind::Spirv, 4)
}

#[test]
fn csmith_programs_in_cxx() -> Result<()> {
    sample(Kind::Cxx, 4)
}

#[test]
fn csmith_programs_as_constant_expressions() -> Result<()> {
    sample(Kind::Folded, 4)
}

#[test]
fn layout_of_structs() -> Result<()> {
    sample(Kind::Structs, 8)
}

#[test]
fn layout_of_classes() -> Result<()> {
    sample(Kind::Classes, 8)
}

#[test]
fn verdicts_on_mutated_c() -> Result<()> {
    sample(Kind::Grammar, 150)
}

#[test]
fn mutated_kernels_get_an_answer() -> Result<()> {
    sample(Kind::Mutant, 150)
}
