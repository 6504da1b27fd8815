//! Links the command at a fixed address.

fn main() {
    // A position-independent command would relocate LLVM's tables, megabytes of them, at every start.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
