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
            Self::Clang if corpus.is_opencl() => clang_for_opencl(corpus, output),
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

/// Where the output is machine code, libclc supplies the built-in functions.
fn clang_for_opencl(corpus: &Corpus, output: Output) -> Command {
    let mut command = Command::new("clang-22");
    let (triple, processor, stage) = match output {
        Output::Ptx | Output::Cubin => ("nvptx64-nvidia-nvcl", Some((PROCESSOR, "nvptx64--nvidiacl")), "-S"),
        Output::Amdgcn(processor) => ("amdgcn-amd-amdhsa", Some((processor, "amdgcn-amd-amdhsa")), "-c"),
        Output::Spirv(triple) => (triple, None, "-c"),
    };
    command.args([&format!("--target={triple}"), stage, "-O3", "-fno-crash-diagnostics"]).args(&corpus.flags);
    command.arg("-Wno-error=incompatible-pointer-types");
    if let Some((processor, library)) = processor {
        let choice = if stage == "-S" { "-march" } else { "-mcpu" };
        if stage == "-S" {
            command.args(["-Xclang", "-target-feature", "-Xclang", "+ptx78"]);
        }
        command.args([&format!("{choice}={processor}"), "-nogpulib", "-Xclang", "-mlink-builtin-bitcode", "-Xclang"]);
        command.arg(format!("/usr/lib/clc/{library}.bc"));
    }
    command
}
