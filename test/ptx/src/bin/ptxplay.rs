//! Repeats the simulator's recorded launches on a real GPU.

mod hardware;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use hardware::Hardware;
use rcuda_ptx::diff::Tally;
use rcuda_ptx::{Gpu, Played, play};

/// Repeats the launches that were recorded under RCUDA_RECORD on a GPU, and compares its results with the simulator's.
///
/// Without a GPU it says so and exits with 0. It exits with 1 if any launch differs, and with 2 on an error.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// PTX files of a recording
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    hardware: Hardware,
}

fn main() -> ExitCode {
    let Arguments { files, hardware } = Arguments::parse();
    hardware.run(|gpu| report(gpu, &files))
}

fn report(gpu: &Gpu, files: &[PathBuf]) -> ExitCode {
    let mut tally = Tally::default();
    for file in files {
        let launches = match play(gpu, file) {
            Ok(launches) => launches,
            Err(error) => {
                eprintln!("error: {}: {error}, after {tally}", file.display());
                return ExitCode::from(2);
            }
        };
        for (kernel, played) in launches {
            match played {
                Played::Agree => tally.agree += 1,
                Played::NotRun => tally.not_run += 1,
                Played::Differ(difference) => {
                    println!("{}: {kernel}: {difference}", file.display());
                    tally.differ += 1;
                }
            }
        }
    }
    println!("{tally}");
    ExitCode::from(u8::from(tally.differ > 0))
}
