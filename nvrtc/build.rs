//! Links the library so that programs built for NVIDIA's accept it.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, io, os};

/// Clients look for a loaded library under this name.
const SONAME: &str = "libnvrtc.so.13";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=versions.map");
    // Threads that compiled may outlive a `dlclose`, and their destructors are in the library.
    link_with(&format!("-Wl,-soname,{SONAME},-z,nodelete"));
    link_with("-Wl,-z,start-stop-visibility=hidden");

    // GNU ld refuses named versions beside the anonymous one that rustc writes. Without them the loader only warns.
    let sysroot = Command::new(env::var("RUSTC")?).args(["--print", "sysroot"]).output()?.stdout;
    let lld =
        Path::new(str::from_utf8(&sysroot)?.trim()).join("lib/rustlib").join(env::var("HOST")?).join("bin/gcc-ld");
    if lld.exists() {
        link_with(&format!("-B{}", lld.display()));
        link_with("-fuse-ld=lld");
        link_with(&format!("-Wl,--version-script={}/versions.map", env::var("CARGO_MANIFEST_DIR")?));
        // With LLVM's busiest functions side by side, a compilation misses the processor's caches less.
        let order = format!("--symbol-ordering-file={}/../driver/startup.order", env::var("CARGO_MANIFEST_DIR")?);
        ["-Xlinker", &order, "-Wl,--no-warn-symbol-ordering"].into_iter().for_each(link_with);
    }

    // A program linked against the library asks the loader for its soname, and Cargo makes no file of that name.
    let out = env::var("OUT_DIR")?;
    let profile = Path::new(&out).ancestors().find(|folder| folder.ends_with("build")).and_then(Path::parent);
    match profile.map(|folder| os::unix::fs::symlink("libnvrtc.so", folder.join(SONAME))) {
        Some(Err(error)) if error.kind() != io::ErrorKind::AlreadyExists => {
            println!("cargo::warning=cannot link {SONAME} to libnvrtc.so: {error}");
        }
        _ => {}
    }
    Ok(())
}

fn link_with(argument: &str) {
    println!("cargo::rustc-link-arg-cdylib={argument}");
}
