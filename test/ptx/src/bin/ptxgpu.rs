//! Compares and times the kernels of two PTX files on a real GPU.

mod hardware;
mod inputs;

use std::process::ExitCode;

use clap::Parser;
use hardware::Hardware;
use inputs::Inputs;

/// Repeats ptxdiff's launches on a GPU, compares what the kernels store there, and times them.
///
/// Without a GPU it says so and exits with 0. It exits with 1 if any kernel differs, and with 2 on an error.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    hardware: Hardware,
}

fn main() -> ExitCode {
    let Arguments { inputs, hardware } = Arguments::parse();
    hardware.run(|gpu| inputs::finish(inputs.report(|a, b| Ok(a.compare_on(gpu, b, &inputs.options())?))))
}
