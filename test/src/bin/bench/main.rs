//! Measures rcuda beside nvcc, Clang and NVRTC, and prints Markdown tables.

mod chart;
mod kernels;
mod measure;
mod scaling;
mod speed;
mod suites;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use measure::Bench;

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// Compile time and peak memory
    Speed,
    /// The kernels' instructions, registers and stack
    Kernels,
    /// How time and memory grow with ten times the input
    Scaling,
}

/// Measures rcuda beside nvcc, Clang and NVRTC.
#[derive(Parser)]
struct Arguments {
    #[arg(default_value = "speed")]
    subject: Subject,
    /// Only the rows whose title holds this text, such as 'kernels' or 'to SPIR-V'
    #[arg(long, default_value = "")]
    only: String,
    /// The most timed runs of each compiler on each file. A slow file gets fewer
    #[arg(long, default_value = "5")]
    runs: NonZeroUsize,
    /// Multiplies the number of files that are sampled from the large collections
    #[arg(long, default_value = "1")]
    breadth: NonZeroUsize,
    /// Also prints each file's figures
    #[arg(long)]
    verbose: bool,
    /// Draws the ratios of compile time in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rcuda = rcuda_test::tools::profile_folder()?.join("rcuda");
    ensure!(!cfg!(debug_assertions) && rcuda.exists(), "the benchmark needs a release build; run scripts/bench.sh");
    let bench = Bench::new(&rcuda, arguments.runs.get())?;
    let mut suites = suites::all(arguments.breadth.get())?;
    suites.retain(|suite| suite.title().contains(&arguments.only));
    match arguments.subject {
        Subject::Speed => {
            let bars = speed::report(&bench, &suites, arguments.verbose)?;
            arguments.chart.map_or(Ok(()), |path| Ok(std::fs::write(path, chart::draw(&bars))?))
        }
        Subject::Kernels => kernels::report(&bench, &suites, arguments.verbose),
        Subject::Scaling => scaling::report(&bench, &arguments.only),
    }
}
