//! Cuts libclc down to its scalar maths functions, as bitcode from which a compilation reads only what it calls.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use crate::link::Llvm;
use crate::{Result, output_of};

const FOLDER_VARIABLE: &str = "LIBCLC_DIR";
/// Functions of `float` or `double`, and of further scalars or generic pointers. Only `lgamma_r` has an underscore.
const SCALAR_FUNCTIONS: &str = "--rfunc=^_Z[0-9]+([a-z][a-z0-9]*|lgamma_r)[fd]([fdi]|P[fdi])*$";

pub fn extract(llvm: &Llvm) -> Result<()> {
    println!("cargo::rerun-if-env-changed={FOLDER_VARIABLE}");
    let folder = env::var_os(FOLDER_VARIABLE).map_or("/usr/lib/clc".into(), PathBuf::from);
    let (tools, out) = (PathBuf::from(llvm.query(&["--bindir"])?), PathBuf::from(env::var("OUT_DIR")?));
    for (name, file) in [("nvptx", "nvptx64--.bc"), ("amdgcn", "amdgcn-amd-amdhsa.bc")] {
        let library = folder.join(file);
        if !library.exists() {
            return Err(format!("{} not found: install libclc-22, or set {FOLDER_VARIABLE}", library.display()).into());
        }
        let args = ["-S", "--recursive", "--rglob=.*", SCALAR_FUNCTIONS, text(&library)?, "-o", "-"];
        let mut source: String = output_of(tools.join("llvm-extract"), &args)?.lines().filter_map(adapt).collect();
        if name == "nvptx" {
            // NVIDIA devices have only 64 kB of constant memory, and it is the user's.
            source = source.replace("addrspace(4)", "addrspace(1)");
        }
        let [adapted, bitcode] = ["ll", "bc"].map(|suffix| out.join(name).with_extension(suffix));
        fs::write(&adapted, source)?;
        output_of(tools.join("llvm-as"), &[text(&adapted)?, "-o", text(&bitcode)?])?;
    }
    Ok(())
}

fn text(path: &Path) -> Result<&str> {
    Ok(path.to_str().ok_or("a build path is not UTF-8")?)
}

/// Rewrites one line of IR, so that the linker takes only what is used and nothing overrides the compilation's target.
fn adapt(line: &str) -> Option<String> {
    if ["target triple", "!llvm.", "!opencl."].iter().any(|start| line.starts_with(start)) {
        return None;
    }
    let is_kept = |word: &&str| !matches!(*word, "hidden" | "dso_local" | "protected" | "internal" | "private");
    let unlinked = |rest: &str| rest.split(' ').skip_while(|word| !is_kept(word)).collect::<Vec<_>>().join(" ");
    Some(if let Some(rest) = line.strip_prefix("define ") {
        format!("define linkonce_odr {}\n", unlinked(rest))
    } else if let Some((name, rest)) = line.split_once(" = ").filter(|_| line.starts_with('@')) {
        format!("{name} = linkonce_odr {}\n", unlinked(rest))
    } else if let Some((plain, _)) = line.split_once(" \"").filter(|_| line.starts_with("attributes ")) {
        format!("{plain} }}\n")
    } else {
        format!("{line}\n")
    })
}
