//! Checks a range of seeds of one kind of random program.

use std::process::ExitCode;

use clap::Parser;
use rcuda_test::random::{Kind, Outcome, check};

/// Compares rcuda with GCC and lang-c on seeded random programs.
#[derive(Parser)]
struct Arguments {
    kind: Kind,
    /// How many programs to judge. Skipped ones do not count.
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// The first seed.
    #[arg(long, default_value_t = 0)]
    first: u64,
}

fn main() -> ExitCode {
    let Arguments { kind, count, first } = Arguments::parse();
    let (mut agreed, mut differ, mut skipped) = (0, 0, 0);
    let mut seed = first;
    while agreed + differ < count {
        match check(kind, seed) {
            Ok(Outcome::Agreed) => agreed += 1,
            Ok(Outcome::Skipped) => skipped += 1,
            Err(error) => {
                println!("seed {seed}: {error:#}");
                differ += 1;
            }
        }
        seed += 1;
    }
    println!("{agreed} agree, {differ} differ, {skipped} skipped");
    if differ == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
