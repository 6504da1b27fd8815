//! Tells Cargo what to link. `llvm-sys` would link every back end, and system libraries that rcuda never calls.

use std::env;
use std::path::{Path, PathBuf};

use crate::{Result, output_of};

const BRIDGE: [&str; 9] = ["analyses", "emit", "eviction", "lazy", "lives", "outline", "passes", "promote", "scales"];
const BRIDGE_FOLDER: &str = "src/llvm";
const BRIDGE_HEADERS: [&str; 5] = ["eviction", "lives", "outline", "promote", "scales"];
const PREFIX_VARIABLE: &str = "LLVM_SYS_221_PREFIX";
/// The last is never run, but an unoptimised build keeps the destructor that inkwell's modules have for it.
const COMPONENTS: [&str; 7] =
    ["nvptx", "amdgpucodegen", "amdgpuasmparser", "passes", "linker", "bitwriter", "executionengine"];

/// An installation of LLVM 22.
pub struct Llvm {
    config: PathBuf,
}

impl Llvm {
    pub fn find() -> Result<Self> {
        println!("cargo::rerun-if-env-changed={PREFIX_VARIABLE}");
        let candidates = match env::var_os(PREFIX_VARIABLE) {
            Some(prefix) => vec![Path::new(&prefix).join("bin/llvm-config")],
            None => vec!["llvm-config-22".into(), "llvm-config".into()],
        };
        let is_22 = |config: &PathBuf| output_of(config, &["--version"]).is_ok_and(|text| text.starts_with("22."));
        let config = candidates.into_iter().find(is_22);
        Ok(Self { config: config.ok_or(format!("LLVM 22 not found: install llvm-22-dev, or set {PREFIX_VARIABLE}"))? })
    }

    pub fn query(&self, args: &[&str]) -> Result<String> {
        output_of(&self.config, args)
    }
}

pub fn llvm(llvm: &Llvm) -> Result<()> {
    let sources = BRIDGE.map(|name| format!("{BRIDGE_FOLDER}/{name}.cpp"));
    let headers = BRIDGE_HEADERS.map(|name| format!("{BRIDGE_FOLDER}/{name}.h"));
    sources.iter().chain(&headers).for_each(|file| println!("cargo::rerun-if-changed={file}"));
    let mut bridge = cc::Build::new();
    llvm.query(&["--cxxflags"])?.split_whitespace().for_each(|flag| _ = bridge.flag(flag));
    bridge.cpp(true).cpp_link_stdlib(None).warnings(false).files(sources).try_compile("rcuda-bridge")?;

    println!("cargo::rustc-link-search=native={}", llvm.query(&["--libdir"])?);
    for flag in llvm.query(&[&["--link-static", "--libs"], &COMPONENTS[..]].concat())?.split_whitespace() {
        link_archive(flag.trim_start_matches("-l"));
    }
    // Each shared library would add to every start-up, and would have to be installed beside the command.
    for name in ["z", "zstd", "stdc++"] {
        let archive = output_of("cc", &[&format!("-print-file-name=lib{name}.a")])?;
        match Path::new(&archive).parent().filter(|folder| folder.is_absolute()) {
            Some(folder) => println!("cargo::rustc-link-search=native={}", folder.display()),
            None => return Err(format!("lib{name}.a not found: install its development package").into()),
        }
        link_archive(name);
    }
    Ok(())
}

/// Without `-bundle`, every build of this crate would copy hundreds of megabytes into its rlib.
fn link_archive(name: &str) {
    println!("cargo::rustc-link-lib=static:-bundle={name}");
}
