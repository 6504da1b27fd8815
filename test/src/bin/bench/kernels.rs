//! The kernels themselves: rcuda's machine code beside nvcc's, and for AMDGCN beside Clang's.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use object::{Object, ObjectSymbol, SymbolKind};
use rayon::prelude::*;
use rcuda_ptx::diff::{Build, Options, Verdict};
use rcuda_test::corpus::{Corpus, Output, PROCESSOR};
use rcuda_test::peer::Peer;
use rcuda_test::tools;
use regex_lite::Regex;

use crate::measure::{Bench, Route};
use crate::suites::Suite;
use crate::table::{figure, geometric_mean, print_head, print_row};

#[derive(Clone, Copy, Debug)]
struct Cost {
    code_bytes: u64,
    registers: u64,
    stack_bytes: u64,
}

/// One file's kernels.
#[derive(Default)]
struct Compared {
    /// Each kernel's name, with our cost and the peer's.
    costs: Vec<(String, [Cost; 2])>,
    /// The ratio of executed instructions of each kernel that ran and agreed.
    executed: Vec<f64>,
    differing: usize,
}

pub fn report(bench: &Bench, suites: &[Suite], is_verbose: bool) -> Result<()> {
    println!("Ours over the peer's, as geometric means over kernels.");
    print_head(&[
        "Input",
        "Against",
        "Kernels",
        "Code size",
        "Registers",
        "Stack where it has none",
        "Executed",
        "Differ",
    ]);
    for suite in suites {
        let peer = match suite.output {
            Output::Ptx if suite.routes().contains(&Route::Nvcc) => Peer::Nvcc,
            Output::Amdgcn(_) => Peer::Clang,
            _ => continue,
        };
        let scratch = bench.scratch.path();
        let compare = |file: &std::path::PathBuf| match peer {
            Peer::Nvcc => compare_with_nvcc(&suite.corpus, file, scratch),
            Peer::Clang => compare_with_clang(&suite.corpus, file, suite.output, scratch),
        };
        let files = suite.corpus.files.par_iter().map(compare).collect::<Result<Vec<_>>>()?;
        let costs = Vec::from_iter(files.iter().flat_map(|file| &file.costs));
        if is_verbose {
            costs.iter().for_each(|(name, [ours, theirs])| eprintln!("{name}: {ours:?} vs {theirs:?}"));
        }
        let mean = |of: fn(&Cost) -> u64| {
            let ratios = costs.iter().map(|(_, [ours, theirs])| of(ours).max(1) as f64 / of(theirs).max(1) as f64);
            figure(geometric_mean(ratios), 3)
        };
        let spilling = costs.iter().filter(|(_, [ours, theirs])| ours.stack_bytes > 0 && theirs.stack_bytes == 0);
        let executed = geometric_mean(files.iter().flat_map(|file| file.executed.iter().copied()));
        print_row(&[
            suite.title(),
            if peer == Peer::Nvcc { "nvcc" } else { "Clang" }.into(),
            costs.len().to_string(),
            mean(|cost| cost.code_bytes),
            mean(|cost| cost.registers),
            spilling.count().to_string(),
            figure(executed, 3),
            figure(executed.map(|_| files.iter().map(|file| file.differing as f64).sum()), 0),
        ]);
    }
    Ok(())
}

fn compare_with_nvcc(corpus: &Corpus, file: &Path, scratch: &Path) -> Result<Compared> {
    let (ours, theirs) = (corpus.ptx(file)?, Peer::Nvcc.ptx(corpus, file)?);
    let mut compared =
        Compared { costs: paired(assembled(&ours, scratch)?, &assembled(&theirs, scratch)?), ..Compared::default() };
    for kernel in Build::parse(&ours)?.compare(&Build::parse(&theirs)?, &Options::default()) {
        match kernel.verdict {
            Verdict::Agree { executed: [ours, theirs] } => compared.executed.push(ours as f64 / theirs as f64),
            Verdict::Differ { .. } => compared.differing += 1,
            Verdict::NotRun { .. } => {}
        }
    }
    Ok(compared)
}

/// A file that Clang refuses, or whose calls it leaves unresolved, counts for nothing.
fn compare_with_clang(corpus: &Corpus, file: &Path, output: Output, scratch: &Path) -> Result<Compared> {
    let folder = tempfile::tempdir_in(scratch)?;
    let (ours, theirs) = (folder.path().join("ours"), folder.path().join("theirs"));
    fs::write(&ours, corpus.compile(file, output)?)?;
    let is_built = tools::run(Peer::Clang.command(corpus, file, output)?.arg("-o").arg(&theirs)).is_ok();
    if !is_built || object::File::parse(&*fs::read(&theirs)?)?.symbols().any(|symbol| symbol.is_undefined()) {
        return Ok(Compared::default());
    }
    Ok(Compared { costs: paired(code_object(&ours)?, &code_object(&theirs)?), ..Compared::default() })
}

fn paired(ours: BTreeMap<String, Cost>, theirs: &BTreeMap<String, Cost>) -> Vec<(String, [Cost; 2])> {
    ours.into_iter().filter_map(|(name, cost)| theirs.get(&name).map(|&other| (name, [cost, other]))).collect()
}

fn assembled(ptx: &str, scratch: &Path) -> Result<BTreeMap<String, Cost>> {
    let folder = tempfile::tempdir_in(scratch)?;
    fs::write(folder.path().join("k.ptx"), ptx)?;
    let mut ptxas = Command::new(tools::installed("cuda/bin/ptxas")?);
    let log = ptxas.current_dir(&folder).args(["-v", "-arch", PROCESSOR, "k.ptx", "-o", "k.cubin"]).output()?.stderr;
    let pattern =
        r"(?s)entry function '(?<name>[^']+)'.*?(?<stack>\d+) bytes stack frame.*?Used (?<registers>\d+) registers";
    costs(&folder.path().join("k.cubin"), &String::from_utf8_lossy(&log), pattern)
}

fn code_object(path: &Path) -> Result<BTreeMap<String, Cost>> {
    let notes = tools::run(Command::new("llvm-readelf-22").arg("--notes").arg(path))?;
    let pattern = r"(?s)\.private_segment_fixed_size: (?<stack>\d+).*?\.symbol: +(?<name>\S+)\.kd.*?\.vgpr_count: +(?<registers>\d+)";
    costs(path, &notes, pattern)
}

/// The costs that `pattern` finds in a description of an ELF file, with the sizes of the file's symbols.
fn costs(elf: &Path, description: &str, pattern: &str) -> Result<BTreeMap<String, Cost>> {
    let bytes = fs::read(elf)?;
    let elf = object::File::parse(&*bytes)?;
    let functions = elf.symbols().chain(elf.dynamic_symbols()).filter(|symbol| symbol.kind() == SymbolKind::Text);
    let sizes = BTreeMap::from_iter(functions.filter_map(|symbol| Some((symbol.name().ok()?, symbol.size()))));
    let cost = |found: regex_lite::Captures| {
        let (registers, stack_bytes) = (found["registers"].parse().ok()?, found["stack"].parse().ok()?);
        Some((found["name"].to_owned(), Cost { code_bytes: *sizes.get(&found["name"])?, registers, stack_bytes }))
    };
    Ok(Regex::new(pattern)?.captures_iter(description).filter_map(cost).collect())
}
