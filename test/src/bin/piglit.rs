//! Runs piglit's OpenCL tests.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use rayon::prelude::*;
use rcuda_test::piglit::{self, Outcome, Route, Suite};

/// Compiles piglit's OpenCL tests with rcuda, runs them and checks their values.
#[derive(Parser)]
struct Arguments {
    route: Route,
    /// Only the files whose paths hold this text.
    #[arg(default_value = "")]
    filter: String,
    /// The optimisation level.
    #[arg(short = 'O', default_value_t = 3)]
    level: u8,
}

fn main() -> Result<ExitCode> {
    let Arguments { route, filter, level } = Arguments::parse();
    let (root, mut files) = (piglit::root()?, piglit::files()?);
    files.retain(|path| path.to_string_lossy().contains(&filter));
    let run = |path: &PathBuf| {
        let suite = Suite::read(path).with_context(|| path.display().to_string())?;
        let outcomes = Vec::from_iter(piglit::run(&suite, route, level));
        for (test, outcome) in suite.tests.iter().zip(&outcomes) {
            let reason = match outcome {
                Outcome::Failed(reason) => reason.lines().take(2).collect::<Vec<_>>().join(" "),
                Outcome::Faulty(reason) => format!("the test is faulty: {reason}"),
                Outcome::Passed | Outcome::Skipped => continue,
            };
            println!("{} [{}]: {reason}", path.strip_prefix(&root)?.display(), test.name);
        }
        Ok(outcomes)
    };
    let outcomes = Vec::from_iter(files.par_iter().map(run).collect::<Result<Vec<_>>>()?.into_iter().flatten());
    let count = |is_wanted: fn(&&Outcome) -> bool| outcomes.iter().filter(is_wanted).count();
    let (passed, skipped) = (count(|it| matches!(it, Outcome::Passed)), count(|it| matches!(it, Outcome::Skipped)));
    let (faulty, failed) = (count(|it| matches!(it, Outcome::Faulty(_))), count(|it| matches!(it, Outcome::Failed(_))));
    println!("{passed} passed, {failed} failed, {faulty} are faulty, {skipped} skipped");
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
