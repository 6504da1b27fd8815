//! The compilers that rcuda is compared with, as commands that write PTX.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::corpus::{Corpus, PROCESSOR};
use crate::tools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    Nvcc,
    Clang,
}

impl Peer {
    /// The command that compiles one file of `corpus`. It lacks only `-o`.
    pub fn command(self, corpus: &Corpus, file: &Path) -> Result<Command> {
        let mut command;
        match self {
            Self::Nvcc => {
                command = Command::new(tools::installed("cuda/bin/nvcc")?);
                command.arg("-ptx").args(corpus.flags());
            }
            Self::Clang => {
                command = Command::new("clang-22");
                command.args(["-S", "-O3", "-w", "--cuda-device-only", &format!("--offload-arch={PROCESSOR}")]);
                // nvcc declares `assert` without being asked, and some files rely on that.
                command.args(["-include", "cassert"]);
                command.arg(format!("--cuda-path={}", tools::installed("cuda")?.display())).args(corpus.include_flag());
            }
        }
        command.arg(file);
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
            tools::run(self.command(corpus, file)?.arg("-o").arg(&output))?;
            output.persist(&cached)?;
        }
        Ok(fs::read_to_string(cached)?)
    }
}
