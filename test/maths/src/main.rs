//! `ulps`: prints the table of the maths functions' worst errors, and fails if one is beyond its bound.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use rcuda_maths::{LOOSE, Measurement, Precision, Sample, Settings, compile, functions, measure, source};
use rcuda_ptx::Device;

/// Measures the device maths functions' worst errors against MPFR.
#[derive(Parser)]
struct Arguments {
    /// The functions to measure, by their double-precision names; by default all.
    names: Vec<String>,
    /// Random inputs for each function and precision.
    #[arg(long, default_value_t = 50_000)]
    samples: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Compiles with --ftz=true --prec-div=false --prec-sqrt=false --fmad=false, and leaves out what those change.
    #[arg(long)]
    loose: bool,
    /// Prints the kernels' source instead, for another compiler to build.
    #[arg(long)]
    source: bool,
    /// Measures this build of the source, and not rcuda's.
    #[arg(long, value_name = "FILE")]
    ptx: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(is_within_bounds) => ExitCode::from(u8::from(!is_within_bounds)),
        Err(error) => {
            eprintln!("ulps: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<bool, Box<dyn Error>> {
    let mut functions = functions();
    let is_named = |name: &str, wanted: &String| name.split(' ').next() == Some(wanted);
    if let Some(unknown) = arguments.names.iter().find(|wanted| !functions.iter().any(|f| is_named(f.name, wanted))) {
        return Err(format!("no function named '{unknown}' is measured").into());
    }
    functions.retain(|f| arguments.names.is_empty() || arguments.names.iter().any(|wanted| is_named(f.name, wanted)));
    if arguments.source {
        print!("{}", source(&functions));
        return Ok(true);
    }
    let mut options = rcuda::Options::default();
    if arguments.loose {
        options.float = LOOSE;
    }
    let ptx = match &arguments.ptx {
        Some(path) => std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?,
        None => compile(&functions, &options)?,
    };
    let mut device = Device::default();
    let program = device.load(&ptx)?;
    let settings = Settings { samples: arguments.samples, seed: arguments.seed, is_loose: arguments.loose };

    println!("| Function | float | Bound | double | Bound |\n|---|---|---|---|---|");
    let mut is_within_bounds = true;
    for function in &functions {
        let mut row = format!("| `{}` |", function.name);
        for precision in Precision::BOTH {
            let measurement = measure(&mut device, &program, function, precision, settings)?;
            row += &cells(&measurement, function.bound(precision));
            is_within_bounds &= measurement.failures.is_empty();
            if let Some(Sample { arguments, result, expected, .. }) = measurement.failures.iter().max_by_key(|s| s.ulps)
            {
                let (name, count) = (function.name, measurement.failures.len());
                eprintln!("{name}, {precision:?}: {count} too far; {arguments:?} gives {result:?}, not {expected:?}");
            }
        }
        println!("{row}");
    }
    Ok(is_within_bounds)
}

fn cells(measurement: &Measurement, bound: u64) -> String {
    let ulps = measurement.worst.ulps;
    match measurement.absolute {
        Some((error, limit)) => format!(" {ulps}; {error:.1e} | {bound}; {limit:.1e} |"),
        None => format!(" {ulps} | {bound} |"),
    }
}
