//! rcuda's PTX computes what nvcc's does, and the comparison that says so can be trusted: it finds nvcc and Clang to
//! agree, and it catches planted faults.
//!
//! The ignored tests are the long run. They take every file, and print their figures.

use std::path::Path;

use anyhow::{Result, ensure};
use rcuda_ptx::diff::{Build, Census, Options, Tally, Verdict};
use rcuda_test::corpus::{self, Corpus, Output};
use rcuda_test::peer::Peer;

/// The quick tests take one in this many of dfdx's files.
const SAMPLE: usize = 7;

type Compiler = fn(&Corpus, &Path) -> Result<String>;

const RCUDA: Compiler = Corpus::ptx;
const CLANG: Compiler = |corpus, file| Peer::Clang.ptx(corpus, file);
const UNOPTIMISED: Compiler = |corpus, file| {
    let options = corpus::options(&[corpus.flags_for(Output::Ptx)?, vec!["-O0".into()]].concat())?;
    Ok(String::from_utf8(rcuda::compile_file(file, &options).into_result()?)?)
};

fn dfdx_sample() -> Result<Corpus> {
    let dfdx = Corpus::dfdx()?;
    Ok(Corpus { files: dfdx.files.iter().step_by(SAMPLE).cloned().collect(), ..dfdx })
}

/// nvcc's build of a file, and the other compiler's.
fn builds(corpus: &Corpus, file: &Path, other: Compiler) -> Result<[Build; 2]> {
    Ok([Build::parse(&Peer::Nvcc.ptx(corpus, file)?)?, Build::parse(&other(corpus, file)?)?])
}

/// Checks that no kernel differs from nvcc's. One in fifty may not run, since unoptimised code uses up the steps.
fn agrees(corpus: &Corpus, name: &str, compiler: Compiler) -> Result<()> {
    let (mut tally, mut log_ratios, mut failures) = (Tally::default(), 0.0, String::new());
    for file in &corpus.files {
        let [reference, build] = builds(corpus, file, compiler)?;
        for kernel in reference.compare(&build, &Options::default()) {
            tally.add(&kernel.verdict);
            match &kernel.verdict {
                Verdict::Agree { executed: [theirs, ours] } => log_ratios += (*ours as f64 / *theirs as f64).ln(),
                other => failures += &format!("{}: {}: {other:?}\n", corpus.label(file), kernel.name),
            }
        }
    }
    let ratio = (log_ratios / tally.agree as f64).exp();
    println!("{name} against nvcc on {}: {tally}; {ratio:.3} times the instructions", corpus.name);
    ensure!(tally.differ == 0 && tally.not_run * 50 <= tally.agree, "{failures}");
    Ok(())
}

fn catches(corpus: &Corpus, name: &str, compiler: Compiler, faults_per_kernel: usize) -> Result<()> {
    let mut census = Census::default();
    for file in &corpus.files {
        let [reference, build] = builds(corpus, file, compiler)?;
        reference
            .plant_faults(&build, faults_per_kernel, &Options::default())
            .iter()
            .for_each(|fault| census.add(fault));
    }
    println!("faults in {name}'s PTX for {}: {census}", corpus.name);
    ensure!(census.share_of_harmful() >= 0.9, "{census}");
    Ok(())
}

#[test]
fn rcuda_agrees_with_nvcc() -> Result<()> {
    [Corpus::kernels()?, dfdx_sample()?].iter().try_for_each(|corpus| agrees(corpus, "rcuda", RCUDA))
}

#[test]
fn clang_agrees_with_nvcc() -> Result<()> {
    agrees(&Corpus::kernels()?, "Clang", CLANG)
}

#[test]
fn planted_faults_are_caught() -> Result<()> {
    catches(&Corpus::kernels()?, "Clang", CLANG, 2)
}

#[test]
#[ignore = "takes minutes"]
fn every_build_of_every_file_agrees() -> Result<()> {
    for corpus in [Corpus::kernels()?, Corpus::dfdx()?] {
        for (name, compiler) in [("rcuda", RCUDA), ("rcuda -O0", UNOPTIMISED), ("Clang", CLANG)] {
            agrees(&corpus, name, compiler)?;
        }
    }
    Ok(())
}

#[test]
#[ignore = "takes minutes"]
fn many_planted_faults_are_caught() -> Result<()> {
    catches(&Corpus::kernels()?, "rcuda", RCUDA, 40)?;
    catches(&Corpus::dfdx()?, "rcuda", RCUDA, 2)
}
