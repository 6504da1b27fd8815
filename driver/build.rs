//! Links the command so that it starts quickly.

use std::env;
use std::fs;
use std::path::Path;
use std::process::Command;

/// LLVM's functions that a small compilation runs, as `scripts/order.sh` lists them. Side by side they take a quarter
/// of the page faults.
const ORDER: &str = "startup.order";
const SCRIPT: &str = "startup.ld";

fn main() {
    ["build.rs", ORDER, SCRIPT].iter().for_each(|file| println!("cargo::rerun-if-changed={file}"));
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        let folder = env!("CARGO_MANIFEST_DIR");
        let (order, script) = (format!("--symbol-ordering-file={folder}/{ORDER}"), format!("{folder}/{SCRIPT}"));
        // A position-independent command would relocate LLVM's tables, megabytes of them, at every start.
        let wishes: [&[&str]; 3] =
            [&["-no-pie"], &["-Xlinker", &order, "-Xlinker", "--no-warn-symbol-ordering"], &["-T", &script]];
        let granted = wishes.into_iter().filter(|arguments| linker_takes(arguments).is_some());
        granted.flatten().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
}

/// Links an empty program as Cargo would link the command. Not every linker can order symbols or read a script.
fn linker_takes(arguments: &[&str]) -> Option<()> {
    let folder = env::var_os("OUT_DIR")?;
    fs::write(Path::new(&folder).join("empty.rs"), "fn main() {}").ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.current_dir(folder).args(["empty.rs", "--target", &env::var("TARGET").ok()?]);
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS").ok()?.split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    rustc.output().ok()?.status.success().then_some(())
}
