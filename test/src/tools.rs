//! The other programs that tests run. `scripts/test.sh` installs NVIDIA's under `.tools/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The oldest processor that the pinned ptxas knows. It still reads PTX for earlier ones.
const OLDEST_SM: u32 = 75;

/// A path in the checkout.
pub fn in_checkout(path: &str) -> PathBuf {
    let test = Path::new(env!("CARGO_MANIFEST_DIR"));
    test.parent().unwrap_or(test).join(path)
}

/// Where Cargo puts the commands and libraries of this program's profile.
pub fn profile_folder() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let folder = program.ancestors().find(|folder| folder.ends_with("debug") || folder.ends_with("release"));
    folder.map(PathBuf::from).context("this program is not in Cargo's target folder")
}

/// A path under `.tools/`, which must exist.
pub fn installed(path: &str) -> Result<PathBuf> {
    let path = in_checkout(".tools").join(path);
    ensure!(path.exists(), "{} is missing; run scripts/test.sh to install it", path.display());
    Ok(path)
}

/// Runs a program to its end and returns its standard output. A failure holds what it printed.
pub fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    let printed = String::from_utf8_lossy_owned(output.stdout);
    ensure!(
        output.status.success(),
        "{program}: {}\n{printed}{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(printed)
}

/// Checks that NVIDIA's assembler accepts `ptx`. Relocatable code may use symbols that it does not define.
pub fn assemble(ptx: &str, is_relocatable: bool) -> Result<()> {
    let target = ptx.lines().find_map(|line| line.strip_prefix(".target sm_")).context("the PTX has no .target")?;
    let processor = target.split(',').next().unwrap_or_default().trim();
    let number: u32 = processor.trim_end_matches(['a', 'f']).parse()?;
    let arch = if number < OLDEST_SM { format!("-arch=sm_{OLDEST_SM}") } else { format!("-arch=sm_{processor}") };
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("case.ptx"), ptx)?;
    let mut ptxas = Command::new(installed("cuda/bin/ptxas")?);
    ptxas
        .current_dir(&folder)
        .args([&arch, "-O0", "case.ptx", "-o", "case.cubin"])
        .args(is_relocatable.then_some("-c"));
    run(&mut ptxas).map(drop)
}

/// The names of the kernels in `ptx`, sorted.
pub fn entry_names(ptx: &str) -> Vec<&str> {
    let entries = ptx.lines().filter(|line| line.starts_with('.')).filter_map(|line| line.split_once(".entry "));
    let mut names: Vec<_> = entries.filter_map(|(_, rest)| rest.split(['(', ' ']).next()).collect();
    names.sort_unstable();
    names
}
