//! Runs piglit's OpenCL tests.
//!
//! A faulty kernel can end the process that runs it, so workers run the tests, and a new one starts after each crash.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};
use clap::Parser;
use rcuda_test::piglit::{self, Outcome, Route, Suite};

/// What starts each of a worker's reports, since kernels print too.
const MARK: &str = "@outcome ";

/// Compiles piglit's OpenCL tests with rcuda, runs them and checks their values.
#[derive(Parser)]
struct Arguments {
    route: Route,
    /// Only the files whose paths hold this text.
    #[arg(default_value = "")]
    filter: String,
    /// Only every so many files.
    #[arg(long, default_value = "1")]
    every: std::num::NonZeroUsize,
    /// The optimisation level.
    #[arg(short = 'O', default_value_t = 3)]
    level: u8,
    /// Be a worker, and start at this test.
    #[arg(long, hide = true)]
    resume: Option<usize>,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let files = piglit::files()?.into_iter().filter(|path| path.to_string_lossy().contains(&arguments.filter));
    let read = |path: PathBuf| Ok((Suite::read(&path).with_context(|| path.display().to_string())?, path));
    let suites = files.step_by(arguments.every.get()).map(read).collect::<Result<Vec<_>>>()?;
    match arguments.resume {
        Some(first) => work(&suites, first, &arguments),
        None => return supervise(&suites),
    }
    Ok(ExitCode::SUCCESS)
}

fn work(suites: &[(Suite, PathBuf)], mut first: usize, arguments: &Arguments) {
    for (suite, _) in suites {
        if first < suite.tests.len() {
            for outcome in piglit::run(suite, first, arguments.route, arguments.level) {
                match outcome {
                    Outcome::Passed => println!("\n{MARK}passed"),
                    Outcome::Skipped => println!("\n{MARK}skipped"),
                    Outcome::Failed(reason) => println!("\n{MARK}{}", reason.lines().next().unwrap_or_default()),
                }
            }
        }
        first = first.saturating_sub(suite.tests.len());
    }
}

fn supervise(suites: &[(Suite, PathBuf)]) -> Result<ExitCode> {
    let tests: Vec<_> =
        suites.iter().flat_map(|(suite, path)| suite.tests.iter().map(move |test| (path, test))).collect();
    let (root, mut outcomes) = (piglit::root()?, Vec::new());
    while outcomes.len() < tests.len() {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(std::env::args_os().skip(1)).arg(format!("--resume={}", outcomes.len()));
        let mut worker = command.stdout(Stdio::piped()).spawn()?;
        for line in BufReader::new(worker.stdout.take().context("a worker has no output")?).split(b'\n') {
            outcomes.extend(String::from_utf8_lossy(&line?).strip_prefix(MARK).map(str::to_owned));
        }
        let status = worker.wait()?;
        outcomes.extend((outcomes.len() < tests.len()).then(|| format!("the process ended with {status}")));
    }
    let count = |wanted| outcomes.iter().filter(|outcome| *outcome == wanted).count();
    for ((path, test), reason) in tests.iter().zip(&outcomes).filter(|it| it.1 != "passed" && it.1 != "skipped") {
        println!("{} [{}]: {reason}", path.strip_prefix(&root)?.display(), test.name);
    }
    let failed = tests.len() - count("passed") - count("skipped");
    println!("{} passed, {failed} failed, {} skipped", count("passed"), count("skipped"));
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
