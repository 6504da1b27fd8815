//! Real kernels compile unmodified, assemble or validate, and have the entry names that nvcc gives them.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Trial};
use rcuda_test::corpus::{Corpus, Output};
use rcuda_test::peer::Peer;
use rcuda_test::tools::{assemble, entry_names};
use rcuda_test::{gpu, opencl};

const AMD_PROCESSORS: [&str; 4] = ["gfx90a", "gfx942", "gfx1100", "gfx1201"];
const DFDX_FILES: usize = 49;
const DFDX_KERNELS: usize = 493;

fn main() -> Result<ExitCode> {
    let dfdx = Arc::new(Corpus::dfdx()?);
    let mut trials = Vec::new();
    for corpus in [Arc::new(Corpus::examples()?), Arc::new(Corpus::kernels()?), Arc::clone(&dfdx)] {
        for file in corpus.files.clone() {
            let corpus = Arc::clone(&corpus);
            trials.push(Trial::test(corpus.label(&file), move || Ok(check(&corpus, &file)?)));
        }
    }
    // nvcc takes minutes over these, and so would all of their files here.
    let samples = [
        Corpus::candle()?.sample(3),
        Corpus::ggml()?.sample(8),
        Corpus::darktable()?,
        Corpus::hashcat(true)?.sample(2),
    ];
    for corpus in samples.map(Arc::new) {
        for file in corpus.files.clone() {
            let corpus = Arc::clone(&corpus);
            trials.push(Trial::test(corpus.label(&file), move || Ok(check_alone(&corpus, &file)?)));
        }
    }
    trials.push(Trial::test("dfdx is whole", move || Ok(count(&dfdx)?)));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn check(corpus: &Corpus, file: &Path) -> Result<()> {
    let (ours, theirs) = (corpus.ptx(file)?, Peer::Nvcc.ptx(corpus, file)?);
    let (names, wanted) = (entry_names(&ours), entry_names(&theirs));
    ensure!(names == wanted, "the kernels are {names:?}, but nvcc's are {wanted:?}");
    for triple in [opencl::TRIPLE, "spirv64-amd-amdhsa"] {
        let module = corpus.compile(file, Output::Spirv(triple))?;
        opencl::validate(&module).context(triple)?;
        let names = Vec::from_iter(gpu::spirv_kernels(&module)?.into_keys());
        ensure!(names == wanted, "the kernels for {triple} are {names:?}, but nvcc's are {wanted:?}");
    }
    let processors = if corpus.name == "dfdx" { &AMD_PROCESSORS[1..2] } else { &AMD_PROCESSORS[..] };
    for &processor in processors {
        corpus.compile(file, Output::Amdgcn(processor)).context(processor)?;
    }
    assemble(&ours, false)
}

fn check_alone(corpus: &Corpus, file: &Path) -> Result<()> {
    if corpus.is_opencl() {
        opencl::validate(&corpus.compile(file, Output::Spirv(opencl::TRIPLE))?)?;
        corpus.compile(file, Output::Amdgcn("gfx1100"))?;
    }
    assemble(&corpus.ptx(file)?, false)
}

fn count(dfdx: &Corpus) -> Result<()> {
    let counts = dfdx.files.iter().map(|file| Ok(entry_names(&Peer::Nvcc.ptx(dfdx, file)?).len()));
    let found = (dfdx.files.len(), counts.sum::<Result<usize>>()?);
    ensure!(found == (DFDX_FILES, DFDX_KERNELS), "there are {} files with {} kernels", found.0, found.1);
    Ok(())
}
