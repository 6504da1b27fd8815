//! The library as the linker and the loader see it, and a C program's calls.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use rcuda_test::nvrtc::{nvidias_library, our_library};
use rcuda_test::tools::{in_checkout, installed, run};
use tempfile::TempDir;

fn exports(library: &Path) -> Result<BTreeSet<String>> {
    let names = run(Command::new("nm").args(["-D", "--defined-only", "--format=just-symbols"]).arg(library))?;
    Ok(names.lines().filter_map(|name| name.split('@').next()).map(str::to_owned).collect())
}

/// A program of `test/clients`, built in `folder` against one header and one library.
fn build(folder: &TempDir, compiler: &str, source: &str, include: &Path, library: &Path) -> Result<PathBuf> {
    let program = folder.path().join("client");
    let mut command = Command::new(compiler);
    command.args(["-Wall", "-Wextra", "-Werror", "-pthread", "-I"]).arg(include);
    run(command.arg(in_checkout("test/clients").join(source)).arg(library).arg("-o").arg(&program))?;
    Ok(program)
}

/// What `program` prints when the loader looks in `library`'s folder. Nothing may go to standard error.
fn transcript(program: &mut Command, library: &Path) -> Result<String> {
    let output = program.env("LD_LIBRARY_PATH", library.parent().context("no folder")?).output()?;
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    Ok(String::from_utf8(output.stdout)?)
}

#[test]
fn it_exports_nvidias_functions_and_nothing_else() -> Result<()> {
    let mut expected = exports(&nvidias_library()?)?;
    expected.retain(|name| name.starts_with("nvrtc"));
    expected.extend(["nvrtcGetNVVM", "nvrtcGetNVVMSize"].map(str::to_owned));
    assert_eq!(exports(our_library()?)?, expected);
    let header = std::fs::read_to_string(in_checkout("nvrtc/include/nvrtc.h"))?;
    assert!(expected.iter().all(|name| header.contains(&format!("{name}("))));
    Ok(())
}

#[test]
fn a_c_program_cannot_tell_the_libraries_apart() -> Result<()> {
    let (folder, theirs, ours) = (tempfile::tempdir()?, nvidias_library()?, our_library()?);
    let built_for_theirs = build(&folder, "cc", "calls.c", &installed("cuda/include")?, &theirs)?;
    let expected = transcript(&mut Command::new(&built_for_theirs), &theirs)?;
    assert!(expected.contains("kernel 1, error 0") && expected.contains("kernel 0, error 1"));
    assert_eq!(transcript(&mut Command::new(&built_for_theirs), ours)?, expected);

    let built_for_ours = build(&folder, "cc", "calls.c", &in_checkout("nvrtc/include"), ours)?;
    assert_eq!(transcript(&mut Command::new(&built_for_ours), ours)?, expected);

    // Its symbols have the names of ours, and come first in the loader's search.
    let other_llvm = "libLLVM-22.so";
    assert_eq!(transcript(Command::new(&built_for_ours).env("LD_PRELOAD", other_llvm), ours)?, expected);
    Ok(())
}

#[test]
fn the_header_spells_a_hosts_types() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let program = build(&folder, "c++", "type_names.cpp", &in_checkout("nvrtc/include"), our_library()?)?;
    let names = transcript(&mut Command::new(program), our_library()?)?;
    let expected = ["int const", "geometry::Point<unsigned long, 3>*", "geometry::Point<geometry::Point<char, 1>, 2>"];
    assert_eq!(Vec::from_iter(names.lines().map(str::trim_end)), expected);
    Ok(())
}
