//! Collections of real kernels, with the flags that every compiler gets for them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rcuda::Options;
use rcuda::arguments::{self, Invocation};

use crate::tools;

/// The processor that the collections are compiled for. Below sm_80, nvcc refuses most of dfdx.
pub const PROCESSOR: &str = "sm_90";

/// hashcat's definitions for every language, then those for OpenCL C and for CUDA.
const HASHCAT_MACROS: [&str; 3] = [
    "KERNEL_STATIC XM2S(x)=#x M2S(x)=XM2S(x) LOCAL_MEM_TYPE=1 CUDA_ARCH=900 VECT_SIZE=1 DEVICE_TYPE=4 DGST_R0=0 \
     DGST_R1=3 DGST_R2=2 DGST_R3=1 DGST_ELEM=4 KERN_TYPE=0 ATTACK_EXEC=11 ATTACK_KERN=0 ATTACK_MODE=0 \
     FIXED_LOCAL_SIZE=64 FIXED_LOCAL_SIZE_COMP=64 _unroll HAS_VPERM=0",
    "VENDOR_ID=64 HAS_ADD=0 HAS_ADDC=0 HAS_SUB=0 HAS_SUBC=0",
    "VENDOR_ID=32 HAS_ADD=1 HAS_ADDC=1 HAS_SUB=1 HAS_SUBC=1 HAS_PRMT=1 HAS_BFE=1 HAS_LOP3=1 HAS_MOV64=1",
];

/// What a compilation writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    Ptx,
    Cubin,
    /// A code object for this processor.
    Amdgcn(&'static str),
    /// A module for this triple.
    Spirv(&'static str),
}

impl Output {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ptx => "PTX",
            Self::Cubin => "CUBIN",
            Self::Amdgcn(_) => "AMDGCN",
            Self::Spirv(_) => "SPIR-V",
        }
    }
}

#[derive(Clone)]
pub struct Corpus {
    pub name: &'static str,
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
    /// As nvcc spells them, or for OpenCL C as Clang does. None names a target.
    pub flags: Vec<String>,
}

fn include(folder: &Path) -> String {
    format!("-I{}", folder.display())
}

impl Corpus {
    /// The examples that the README points to.
    pub fn examples() -> Result<Self> {
        Self::new("examples", tools::in_checkout("examples"), "cu", Vec::new())
    }

    /// The small kernels under `test/kernels`.
    pub fn kernels() -> Result<Self> {
        Self::new("kernels", tools::in_checkout("test/kernels"), "cu", Vec::new())
    }

    /// The kernels of the dfdx crate.
    pub fn dfdx() -> Result<Self> {
        let root = tools::installed("corpora/dfdx/src")?;
        Self::new("dfdx", root.clone(), "cu", vec![include(&root.join("tensor_ops/utilities"))])
    }

    /// The top-level files of the candle-kernels crate.
    pub fn candle() -> Result<Self> {
        Self::new("candle", tools::installed("corpora/candle/src")?, "cu", vec!["-std=c++17".into()])
            .map(Self::top_level)
    }

    /// The top-level files of ggml's CUDA back end, less those that use CUB or need definitions from its build.
    pub fn ggml() -> Result<Self> {
        const LEFT_OUT: [&str; 7] = ["argsort", "cumsum", "fattn", "mean", "ssm-scan", "sum", "top-k"];
        let base = tools::installed("corpora/ggml")?;
        let mut flags = vec!["-std=c++17".into(), "--use_fast_math".into(), "--extended-lambda".into()];
        flags.extend(["include", "src"].map(|folder| include(&base.join(folder))));
        let mut corpus = Self::new("ggml", base.join("src/ggml-cuda"), "cu", flags)?.top_level();
        corpus.files.retain(|file| !LEFT_OUT.iter().any(|&name| file.file_stem() == Some(name.as_ref())));
        Ok(corpus)
    }

    /// darktable's OpenCL kernels.
    pub fn darktable() -> Result<Self> {
        let root = tools::installed("corpora/darktable")?;
        Self::new("darktable", root.clone(), "cl", vec!["-cl-std=CL1.2".into(), include(&root)])
    }

    /// hashcat's kernels, as OpenCL C or as the CUDA that it gives to NVRTC.
    pub fn hashcat(is_opencl: bool) -> Result<Self> {
        let root = tools::installed("corpora/hashcat")?;
        let (macros, language): (_, &[&str]) = match is_opencl {
            true => (HASHCAT_MACROS[1], &["-cl-std=CL1.2"]),
            false => (HASHCAT_MACROS[2], &["--restrict", "--device-as-default-execution-space", "--std=c++14"]),
        };
        let mut flags = Vec::from_iter(language.iter().map(|&flag| flag.to_owned()));
        flags.extend(HASHCAT_MACROS[0].split(' ').chain(macros.split(' ')).map(|definition| format!("-D{definition}")));
        flags.extend([format!("-DINCLUDE_PATH={}", root.display()), include(&root)]);
        let mut corpus = Self::new("hashcat", root, "cl", flags)?;
        corpus.files.retain(|file| {
            matches!(file.file_name().map(|name| name.as_encoded_bytes()), Some([b'm', b'0'..=b'9', ..]))
        });
        Ok(corpus)
    }

    fn new(name: &'static str, root: PathBuf, suffix: &str, flags: Vec<String>) -> Result<Self> {
        Ok(Self { name, files: files_under(&root, &[suffix])?, root, flags })
    }

    fn top_level(mut self) -> Self {
        self.files.retain(|file| file.parent() == Some(&self.root));
        self
    }

    /// At most `count` of the files, always the same ones.
    pub fn sample(mut self, count: usize) -> Self {
        fastrand::Rng::with_seed(1).shuffle(&mut self.files);
        self.files.truncate(count);
        self.files.sort();
        self
    }

    pub fn is_opencl(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("-cl-std"))
    }

    /// All of rcuda's flags for one kind of output.
    pub fn flags_for(&self, output: Output) -> Result<Vec<String>> {
        let mut flags = self.flags.clone();
        flags.push(match output {
            Output::Ptx | Output::Cubin => format!("-arch={PROCESSOR}"),
            Output::Amdgcn(processor) => format!("-arch={processor}"),
            Output::Spirv(triple) => format!("--target={triple}"),
        });
        if output == Output::Cubin {
            flags.extend(["-cubin".into(), format!("--ptxas-path={}", tools::installed("cuda/bin/ptxas")?.display())]);
        }
        Ok(flags)
    }

    /// rcuda's build of one of the files.
    pub fn compile(&self, file: &Path, output: Output) -> Result<Vec<u8>> {
        Ok(rcuda::compile_file(file, &options(&self.flags_for(output)?)?).into_result()?)
    }

    /// rcuda's PTX for one of the files.
    pub fn ptx(&self, file: &Path) -> Result<String> {
        Ok(String::from_utf8(self.compile(file, Output::Ptx)?)?)
    }

    /// A name for one of the files that is unique among all collections.
    pub fn label(&self, file: &Path) -> String {
        format!("{}/{}", self.name, file.strip_prefix(&self.root).unwrap_or(file).display())
    }
}

/// The options that the command would take from `flags`.
pub fn options(flags: &[String]) -> Result<Options> {
    match arguments::parse(flags.iter().map(String::as_str).chain(["-"])).map_err(anyhow::Error::msg)? {
        Invocation::Compile(mut build) if build.jobs.len() == 1 => Ok(build.jobs.remove(0).options),
        _ => bail!("the flags {flags:?} do not describe one compilation"),
    }
}

/// The files under `folder` that have one of `suffixes`, sorted.
pub fn files_under(folder: &Path, suffixes: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path, suffixes)?);
        } else if path.extension().is_some_and(|suffix| suffixes.iter().any(|wanted| suffix == *wanted)) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
