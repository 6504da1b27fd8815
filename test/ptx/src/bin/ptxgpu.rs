//! Compares and times the kernels of two PTX files on a real GPU.

mod inputs;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use inputs::Inputs;
use rcuda_ptx::Gpu;

/// Repeats ptxdiff's launches on a GPU, compares what the kernels store there, and times them.
///
/// Without a GPU it says so and exits with 0. It exits with 1 if any kernel differs, and with 2 on an error.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The CUDA driver's library
    #[arg(long, value_name = "LIBRARY", default_value = "libcuda.so.1")]
    driver: OsString,
}

fn main() -> ExitCode {
    let Arguments { inputs, driver } = Arguments::parse();
    match Gpu::open(&driver) {
        Ok(gpu) => inputs::finish(inputs.report(|a, b| Ok(a.compare_on(&gpu, b, &inputs.options())?))),
        Err(error) => {
            println!("skipped: there is no GPU ({error})");
            ExitCode::SUCCESS
        }
    }
}
