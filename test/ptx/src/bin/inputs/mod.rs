//! What the commands share: the two files to compare, and the report on their kernels.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rcuda_ptx::diff::{Build, Compared, Options, Tally, Verdict};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(clap::Args)]
pub struct Inputs {
    /// A PTX file, or a folder of them
    a: PathBuf,
    /// Another build of it, or a folder of files with the same names
    b: PathBuf,
    /// Picks the inputs
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Multiplies the number of trials
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    effort: u16,
}

impl Inputs {
    pub fn options(&self) -> Options {
        Options { seed: self.seed, effort: self.effort.into() }
    }

    pub fn files(&self) -> Result<Vec<[PathBuf; 2]>> {
        if !self.a.is_dir() {
            return Ok(vec![[self.a.clone(), self.b.clone()]]);
        }
        let mut files = Vec::new();
        for entry in self.a.read_dir()? {
            let name = entry?.file_name();
            if Path::new(&name).extension().is_some_and(|extension| extension == "ptx") {
                files.push([self.a.join(&name), self.b.join(&name)]);
            }
        }
        files.sort();
        Ok(files)
    }

    /// Prints a line for each kernel that `compare` names, then the totals. How a kernel differs goes to stderr.
    pub fn report(&self, compare: impl Fn(&Build, &Build) -> Result<Vec<Compared>>) -> Result<ExitCode> {
        let (mut out, mut tally) = (std::io::stdout().lock(), Tally::default());
        for [a, b] in self.files()? {
            for kernel in compare(&load(&a)?, &load(&b)?)? {
                writeln!(out, "{kernel}")?;
                if let Verdict::Differ { difference, .. } = &kernel.verdict {
                    writeln!(std::io::stderr(), "  {difference}")?;
                }
                tally.add(&kernel.verdict);
            }
        }
        writeln!(out, "{tally}")?;
        Ok(ExitCode::from(u8::from(tally.differ > 0)))
    }
}

pub fn load(path: &Path) -> Result<Build> {
    let located = |error: &dyn std::error::Error| format!("{}: {error}", path.display());
    let bytes = std::fs::read(path).map_err(|error| located(&error))?;
    Ok(Build::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| located(&error))?)
}

pub fn finish(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}
