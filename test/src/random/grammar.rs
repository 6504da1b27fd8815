//! Compares verdicts on C that is valid, or one or two tokens away from it.
//!
//! lang-c judges the grammar. It checks no types or names, so GCC judges the rest.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use lang_c::driver::{Config, parse_preprocessed};
use rcuda::{Options, Stage, TextStyle};
use regex_lite::Regex;

use super::program::Language;
use super::{Outcome, cached, csmith};

/// Valid translation units, separated by blank lines.
const SAMPLES: &str = include_str!("grammar.c");

const TOKEN: &str = r#"[LuU8]*("(\\.|[^"\\])*"|'(\\.|[^'\\])*')|\.?\d([eEpP][-+]|[\w.])*|\w+|\.\.\.|->|\+\+|--|&&|\|\||(<<|>>|[-+*/%&|^<>=!])=?|\S"#;

/// C11 forbids these, and GCC 12 only warns of them.
const GCC_FLAGS: [&str; 5] =
    ["-std=gnu11", "-fsyntax-only", "-Werror=implicit-int", "-Werror=implicit-function-declaration", "-xc"];

/// One seed in ten starts from a Csmith program, and the others from a sample.
pub fn generate(seed: u64) -> Result<String> {
    let mut rng = Rng::with_seed(seed);
    let original = if seed.is_multiple_of(10) {
        let options = Options { stage: Stage::Preprocess(TextStyle::Plain), ..Options::default() };
        let program = csmith::generate(rng.u64(..20), Language::C, true)?;
        let text = String::from_utf8(rcuda::compile("random.c", program, &options).into_result()?)?;
        text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
    } else {
        rng.choice(SAMPLES.split("\n\n").skip(1).collect::<Vec<_>>()).context("there are no samples")?.to_owned()
    };
    let mut tokens: Vec<&str> = Regex::new(TOKEN)?.find_iter(&original).map(|token| token.as_str()).collect();
    for _ in 0..rng.choice([0, 1, 1, 1, 1, 1, 1, 2]).unwrap_or_default() {
        let (at, other) = (rng.usize(1..tokens.len()), tokens[rng.usize(..tokens.len())]);
        match rng.u32(..4) {
            0 => _ = tokens.remove(at),
            1 => tokens.insert(at, other),
            2 => tokens[at] = other,
            _ => tokens.swap(at - 1, at),
        }
    }
    Ok(tokens.join(" ").replace(" ; ", " ;\n"))
}

pub fn compare(source: &str) -> Result<Outcome> {
    let is_grammatical = parse_preprocessed(&Config::with_gcc(), source.to_owned()).is_ok();
    let objection = cached((source, GCC_FLAGS), || objection_of_gcc(source))?;
    let ours = rcuda::compile("random.c", source, &Options { stage: Stage::Check, ..Options::default() }).into_result();
    match (ours, is_grammatical, objection.is_empty()) {
        (Err(refused), ..) if refused.diagnostics.iter().any(|report| report.place.is_none()) => bail!("{refused}"),
        (_, false, true) => Ok(Outcome::Skipped),
        (Ok(_), true, true) | (Err(_), _, false) => Ok(Outcome::Agreed),
        (Ok(_), false, false) => bail!("lang-c and GCC refuse what rcuda accepts: {objection}"),
        (Ok(_), true, false) => bail!("GCC refuses what rcuda accepts: {objection}"),
        (Err(refused), true, true) => bail!("lang-c and GCC accept what rcuda refuses: {refused}"),
    }
}

/// GCC's first error, or nothing.
fn objection_of_gcc(source: &str) -> Result<String> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, source)?;
    let output = Command::new("gcc").args(GCC_FLAGS).arg(file.path()).output().context("cannot run gcc")?;
    let printed = String::from_utf8_lossy(&output.stderr);
    Ok(printed.lines().find_map(|line| line.split_once(" error: ")).unwrap_or_default().1.to_owned())
}
