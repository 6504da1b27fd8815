//! Runs the kernels of two PTX files on the same inputs, and compares what they store.

mod inputs;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use inputs::{Inputs, Result};
use rcuda_ptx::diff::{FaultKind, Planted};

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
        for fault in planted.iter().filter(|fault| !fault.is_caught) {
            let [original, replacement] =
                [&fault.original, &fault.replacement].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
            let note = if fault.is_reached { "" } else { ", never reached" };
            writeln!(
                out,
                "{}:{}: missed `{replacement}` for `{original}` in {}{note}",
                b.display(),
                fault.line,
                fault.kernel
            )?;
        }
        faults.extend(planted);
    }
    for kind in FaultKind::ALL {
        writeln!(out, "{kind:?}: {}", share(faults.iter().filter(|fault| fault.kind == kind)))?;
    }
    writeln!(out, "In code that ran: {}", share(faults.iter().filter(|fault| fault.is_reached)))?;
    Ok(writeln!(out, "{}", share(faults.iter()))?)
}

fn share<'a>(faults: impl Iterator<Item = &'a Planted>) -> String {
    let (caught, all) =
        faults.fold((0u32, 0u32), |(caught, all), fault| (caught + u32::from(fault.is_caught), all + 1));
    format!("{caught} of {all} planted faults caught ({:.1}%)", 100.0 * f64::from(caught) / f64::from(all.max(1)))
}
