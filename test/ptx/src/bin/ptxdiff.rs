//! Runs the kernels of two PTX files on the same inputs, and compares what they store.

mod inputs;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use inputs::{Inputs, Result};
use rcuda_ptx::diff::{Census, Fate, FaultKind, Planted};

/// Runs the kernels of two PTX files on the same seeded inputs, and compares what they store.
///
/// Exits with 1 if any kernel differs, and with 2 if a file cannot be read.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Plant this many faults in each kernel of B, one at a time, and report the share caught
    #[arg(long, value_name = "N")]
    plant: Option<usize>,
}

fn main() -> ExitCode {
    let Arguments { inputs, plant } = Arguments::parse();
    inputs::finish(match plant {
        None => inputs.report(|a, b| Ok(a.compare(b, &inputs.options()))),
        Some(count) => measure(&inputs, count).map(|()| ExitCode::SUCCESS),
    })
}

fn measure(inputs: &Inputs, count: usize) -> Result<()> {
    let (mut out, mut faults) = (std::io::stdout().lock(), Vec::new());
    for [a, b] in inputs.files()? {
        let planted = inputs::load(&a)?.plant_faults(&inputs::load(&b)?, count, &inputs.options());
        for Planted { kernel, line, original, replacement, fate, .. } in &planted {
            if *fate != Fate::Caught {
                let [original, replacement] =
                    [original, replacement].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
                writeln!(out, "{}:{line}: {fate:?}: `{replacement}` for `{original}` in {kernel}", b.display())?;
            }
        }
        faults.extend(planted);
    }
    for kind in FaultKind::ALL {
        writeln!(out, "{kind:?}: {}", census(faults.iter().filter(|fault| fault.kind == kind)))?;
    }
    Ok(writeln!(out, "All: {}", census(faults.iter()))?)
}

fn census<'a>(faults: impl Iterator<Item = &'a Planted>) -> Census {
    let mut census = Census::default();
    faults.for_each(|fault| census.add(fault));
    census
}
