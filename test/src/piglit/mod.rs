//! piglit's OpenCL program tests, which carry their arguments and the values that they expect.

mod format;
mod runtime;
mod simulator;
mod values;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{corpus, opencl, tools};
pub use format::Suite;
use format::Test;

/// What follows each buffer, since a few tests run past their ends.
const SLACK: [u8; 4096] = [0; 4096];

/// The most work-items in a work-group that every device takes.
const LARGEST_GROUP: usize = 1024;

/// The tests that ask for what OpenCL C does not: how their names start, and what is wrong with them.
const FAULTY: [(&str, &str); 7] = [
    ("copysign float", "it expects NaN for copysign(-4, NaN), which is 4 or -4"),
    ("fmod float", "it expects NaN for fmod(3, inf), which is 3"),
    ("lgamma", "it expects NaN for lgamma(0), which is inf"),
    ("tgamma float", "it expects NaN for tgamma(0), which is inf"),
    ("pow float", "it expects inf for pow(2147483647, -inf), which is 0"),
    ("fdiv 4.0, y", "it expects NaN for 4 / 0, which is inf"),
    ("GEGL rgb_gamma_u8_to_ragabaf", "it expects six digits from native_powr, which promises none"),
];

/// How a test gets from source to results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Route {
    /// PTX, in the simulator.
    Ptx,
    /// SPIR-V, on the OpenCL runtime.
    Spirv,
}

pub enum Outcome {
    Passed,
    Skipped,
    /// It failed through a fault of its own.
    Faulty(&'static str),
    Failed(String),
}

/// A compiled program on a device.
trait Module {
    /// Launches the test's kernel, and gives what each of its expectations is about.
    fn run(&mut self, test: &Test) -> Result<Vec<Vec<u8>>>;
}

pub fn root() -> Result<PathBuf> {
    tools::installed("corpora/piglit")
}

/// Every file that holds tests, sorted.
pub fn files() -> Result<Vec<PathBuf>> {
    let under = |folder| corpus::files_under(&root()?.join(folder), &["cl", "program_test"]);
    Ok([under("generated_tests/cl")?, under("tests/cl/program/execute")?].concat())
}

fn load(suite: &Suite, route: Route, level: u8) -> Result<Box<dyn Module>> {
    let triple = match route {
        Route::Ptx => "nvptx64-nvidia-nvcl",
        Route::Spirv => opencl::TRIPLE,
    };
    let options = corpus::options(&[&suite.flags[..], &[format!("--target={triple}"), format!("-O{level}")]].concat())?;
    let name = Path::new(suite.source.file_name().unwrap_or_default()).with_extension("cl");
    let output = rcuda::compile(name, fs::read(&suite.source)?, &options).into_result()?;
    Ok(match route {
        Route::Ptx => Box::new(simulator::Simulated::load(&String::from_utf8(output)?)?),
        Route::Spirv => {
            Box::new(runtime::Native::load(output, suite.flags.iter().any(|it| it == "-cl-denorms-are-zero"))?)
        }
    })
}

/// Runs a suite's tests, each as its outcome is asked for.
pub fn run(suite: &Suite, route: Route, level: u8) -> impl Iterator<Item = Outcome> {
    let is_skipped = suite.is_for_one_device || suite.needs_images && route == Route::Ptx;
    let mut module = (!is_skipped).then(|| load(suite, route, level));
    suite.tests.iter().map(move |test| {
        let result = match &mut module {
            Some(_) if test.range.local_size.iter().flatten().product::<usize>() > LARGEST_GROUP => {
                return Outcome::Skipped;
            }
            None => return Outcome::Skipped,
            Some(Err(error)) => return Outcome::Failed(format!("{error:#}")),
            Some(Ok(module)) => module.run(test),
        };
        let check =
            |outputs: Vec<Vec<u8>>| test.expectations.iter().zip(outputs).try_for_each(|(it, got)| it.check(&got));
        let fault = FAULTY.iter().find(|fault| test.name.starts_with(fault.0) || suite.name == fault.0);
        match (result.map(check), fault) {
            (Ok(Ok(())), _) => Outcome::Passed,
            (Ok(Err(_)), Some(fault)) => Outcome::Faulty(fault.1),
            (Ok(Err(error)) | Err(error), _) => Outcome::Failed(format!("{error:#}")),
        }
    })
}
