//! Collections of real kernels, with the flags that every compiler gets for them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rcuda::Options;
use rcuda::arguments::{self, Invocation};

use crate::tools;

/// The processor that the collections are compiled for. Below sm_80, nvcc refuses most of dfdx.
pub const PROCESSOR: &str = "sm_90";

pub struct Corpus {
    pub name: &'static str,
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
    pub include: Option<PathBuf>,
}

impl Corpus {
    /// The examples that the README points to.
    pub fn examples() -> Result<Self> {
        Self::new("examples", tools::in_checkout("examples"), None)
    }

    /// The small kernels under `test/kernels`.
    pub fn kernels() -> Result<Self> {
        Self::new("kernels", tools::in_checkout("test/kernels"), None)
    }

    /// The kernels of the dfdx crate.
    pub fn dfdx() -> Result<Self> {
        Self::new("dfdx", tools::installed("corpora/dfdx/src")?, Some("tensor_ops/utilities"))
    }

    fn new(name: &'static str, root: PathBuf, include: Option<&str>) -> Result<Self> {
        Ok(Self { name, files: files_under(&root, &["cu"])?, include: include.map(|folder| root.join(folder)), root })
    }

    pub fn include_flag(&self) -> Option<String> {
        self.include.as_ref().map(|folder| format!("-I{}", folder.display()))
    }

    /// The flags for rcuda and nvcc.
    pub fn flags(&self) -> Vec<String> {
        self.include_flag().into_iter().chain([format!("-arch={PROCESSOR}")]).collect()
    }

    /// rcuda's PTX for one of the files.
    pub fn ptx(&self, file: &Path) -> Result<String> {
        Ok(String::from_utf8(rcuda::compile_file(file, &options(&self.flags())?).into_result()?)?)
    }

    /// rcuda's module for one of the files, for one of the SPIR-V targets.
    pub fn spirv(&self, file: &Path, triple: &str) -> Result<Vec<u8>> {
        let flags = Vec::from_iter(self.include_flag().into_iter().chain([format!("--target={triple}")]));
        Ok(rcuda::compile_file(file, &options(&flags)?).into_result()?)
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
