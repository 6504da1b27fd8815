//! The compilers that rcuda is compared with, as commands.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::corpus::{Corpus, Output, PROCESSOR};
use crate::tools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    Nvcc,
    Clang,
}

impl Peer {
    /// The command that compiles one file of `corpus`. It lacks only `-o`.
    pub fn command(self, corpus: &Corpus, file: &Path, output: Output) -> Result<Command> {
        let mut command = match self {
            Self::Nvcc => nvcc(corpus, output)?,
            Self::Clang if corpus.is_opencl() => clang_for_opencl(corpus, output)?,
            Self::Clang => clang_for_cuda(corpus, output)?,
        };
        // Only the benchmark installs these, and only ggml needs them.
        command.args(tools::installed("cublas").ok().map(|headers| format!("-I{}", headers.display())));
        command.arg("-w").arg(file);
        Ok(command)
    }

    /// The peer's PTX for one file of `corpus`. It takes about a second, so `.tools/cache` keeps it.
    pub fn ptx(self, corpus: &Corpus, file: &Path) -> Result<String> {
        let mut key = DefaultHasher::new();
        (fs::read(file)?, PROCESSOR).hash(&mut key);
        let folder = tools::installed("")?.join("cache");
        let cached =
            folder.join(format!("{self:?}-{}-{:016x}.ptx", corpus.label(file).replace('/', "-"), key.finish()));
        if !cached.exists() {
            fs::create_dir_all(&folder)?;
            let output = tempfile::NamedTempFile::new_in(&folder)?.into_temp_path();
            tools::run(self.command(corpus, file, Output::Ptx)?.arg("-o").arg(&output))?;
            output.persist(&cached)?;
        }
        Ok(fs::read_to_string(cached)?)
    }
}

fn nvcc(corpus: &Corpus, output: Output) -> Result<Command> {
    let mut command = Command::new(tools::installed("cuda/bin/nvcc")?);
    command.arg(if output == Output::Cubin { "-cubin" } else { "-ptx" }).args(corpus.flags_for(Output::Ptx)?);
    Ok(command)
}

fn clang_for_cuda(corpus: &Corpus, output: Output) -> Result<Command> {
    let mut command = Command::new("clang-22");
    command.arg(if output == Output::Cubin { "-c" } else { "-S" });
    command.args(["-O3", "--cuda-device-only", &format!("--offload-arch={PROCESSOR}")]);
    // nvcc declares `assert` without being asked, and some files rely on that.
    command.args(["-include", "cassert", &format!("--cuda-path={}", tools::installed("cuda")?.display())]);
    command.args(corpus.flags.iter().filter_map(|flag| match flag.as_str() {
        "--use_fast_math" => Some("-ffast-math"),
        "--extended-lambda" => None,
        other => Some(other),
    }));
    Ok(command)
}

/// libclc supplies the built-in functions for PTX, and AMD's device libraries for AMDGCN.
fn clang_for_opencl(corpus: &Corpus, output: Output) -> Result<Command> {
    let mut command = Command::new("clang-22");
    command.args(["-O3", "-fno-crash-diagnostics", "-Wno-error=incompatible-pointer-types"]).args(&corpus.flags);
    match output {
        Output::Ptx | Output::Cubin => command
            .args(["-S", "--target=nvptx64-nvidia-nvcl", &format!("-march={PROCESSOR}"), "-nogpulib"])
            .args(["-Xclang", "-target-feature", "-Xclang", "+ptx78"])
            .args(["-Xclang", "-mlink-builtin-bitcode", "-Xclang", "/usr/lib/clc/nvptx64--nvidiacl.bc"]),
        Output::Amdgcn(processor) => command
            .args(["-c", "--target=amdgcn-amd-amdhsa", &format!("-mcpu={processor}")])
            // rcuda rounds correctly by default, in every language.
            .arg("-cl-fp32-correctly-rounded-divide-sqrt")
            .arg(format!("--rocm-device-lib-path={}", tools::installed("rocm/lib/amdgcn/bitcode")?.display())),
        Output::Spirv(triple) => command.args(["-c", &format!("--target={triple}")]),
    };
    Ok(command)
}
