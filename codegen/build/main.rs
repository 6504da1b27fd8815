//! Links the parts of LLVM that rcuda uses, statically, and prepares the maths library that it embeds.

mod link;
mod maths;

use std::error::Error;
use std::ffi::OsStr;
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    let llvm = link::Llvm::find()?;
    link::llvm(&llvm)?;
    maths::extract(&llvm)
}

/// Runs a program and returns what it printed.
fn output_of(program: impl AsRef<OsStr>, args: &[&str]) -> Result<String> {
    let program = program.as_ref();
    let output = Command::new(program).args(args).output().map_err(|error| format!("{program:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
