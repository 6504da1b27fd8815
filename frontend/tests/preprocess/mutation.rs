//! Mangled sources get tokens or messages, never a panic, and `-E` keeps the tokens of those that pass.

use std::fs;

use fastrand::Rng;

use crate::{printed, run, seeds};

const MUTANTS: usize = 200;
const INSERTIONS: &[&[u8]] = &[
    b"\n#",
    b"\\\n",
    b"\r",
    b"(",
    b")",
    b",",
    b"##",
    b"#",
    b"\"",
    b"'",
    b"/*",
    b"R\"(",
    b")\"",
    b"\\",
    b"\xE9",
    b"\xC3\xA9",
    b"\\u00e9",
    b"...",
    b"__VA_OPT__(",
    b"_Pragma(",
    b"defined ",
    b"__has_include(",
    b"\n#line 4294967295\n",
    b">>",
    b"%:",
];

fn mutant(rng: &mut Rng, samples: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = samples[rng.usize(..samples.len())].clone();
    for _ in 0..rng.u8(1..6) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..30));
        let donor = &samples[rng.usize(..samples.len())];
        match rng.u8(..8) {
            0 => bytes.truncate(start),
            1 | 2 => drop(bytes.drain(start..end)),
            3 | 4 => drop(bytes.splice(start..start, donor.iter().copied().skip(rng.usize(..donor.len())).take(40))),
            _ => drop(bytes.splice(start..start, INSERTIONS[rng.usize(..INSERTIONS.len())].iter().copied())),
        }
    }
    bytes
}

#[test]
fn mutated_cases_do_no_harm() {
    let mut paths: Vec<_> =
        fs::read_dir("../test/cases/preprocessor").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let samples: Vec<_> = paths.iter().filter_map(|path| fs::read(path).ok()).collect();
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        for source in std::iter::repeat_with(|| mutant(&mut rng, &samples)).take(MUTANTS) {
            let (outcome, text) = (run(&source), printed(&source));
            assert!(outcome.reports.iter().all(|report| !report.render(true).is_empty()));
            // Macros that were left alone on purpose would not be a second time.
            if outcome.reports.is_empty() && !text.contains("__") && !text.contains("_Pragma") {
                assert_eq!(run(&text).spellings(), outcome.spellings(), "{}", source.escape_ascii());
            }
        }
    }
}
