//! Compiles every `.cu` file in `kernels/` to PTX in `OUT_DIR`, with the `rcuda` that `RCUDA` or the `PATH` names.

use std::error::Error;
use std::process::Command;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=kernels");
    println!("cargo::rerun-if-env-changed=RCUDA");

    let mut rcuda = Command::new(env::var_os("RCUDA").unwrap_or("rcuda".into()));
    rcuda.args(["-arch=sm_80", "-odir", &env::var("OUT_DIR")?]);
    for entry in fs::read_dir("kernels")? {
        rcuda.args(Some(entry?.path()).filter(|path| path.extension().is_some_and(|suffix| suffix == "cu")));
    }
    // One command compiles them all in parallel.
    let output = rcuda.output().map_err(|error| format!("cannot run rcuda: {error}"))?;
    for line in String::from_utf8_lossy(&output.stderr).lines() {
        println!("cargo::warning={line}");
    }
    if output.status.success() { Ok(()) } else { Err("rcuda refused a kernel".into()) }
}
