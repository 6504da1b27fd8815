//! Timing one file on every route. The routes take turns, so a change in the machine's load falls on all alike.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rcuda_test::corpus::{self, Corpus, PROCESSOR};
use rcuda_test::peer::Peer;
use rcuda_test::tools;

use crate::nvrtc::Nvrtc;

/// A way from source to PTX.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Command,
    Nvcc,
    Clang,
    Library,
    Nvrtc,
}

impl Route {
    pub const ALL: [Self; 5] = [Self::Command, Self::Nvcc, Self::Clang, Self::Library, Self::Nvrtc];

    pub fn name(self) -> &'static str {
        match self {
            Self::Command => "rcuda",
            Self::Nvcc => "nvcc",
            Self::Clang => "Clang",
            Self::Library => "library",
            Self::Nvrtc => "NVRTC",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The median wall time.
    pub milliseconds: f64,
    /// The peak resident memory of a command's largest process.
    pub megabytes: Option<f64>,
}

/// One measurement for each of [`Route::ALL`]; `None` where the route refuses the file.
pub type Row = [Option<Measurement>; 5];

pub struct Bench {
    pub rcuda: PathBuf,
    pub nvrtc: Nvrtc,
    pub scratch: tempfile::TempDir,
    pub runs: usize,
}

/// A route that is ready to compile one file.
enum Prepared<'a> {
    Process(Command),
    Call(Box<dyn Fn() -> Result<Vec<u8>> + 'a>),
}

impl Bench {
    pub fn measure(&self, corpus: &Corpus, file: &Path) -> Result<Row> {
        let source = fs::read(file)?;
        let mut live = Vec::new();
        for route in Route::ALL {
            let prepared = self.prepare(route, corpus, file, &source)?;
            if let Ok(megabytes) = self.warm_up(&prepared) {
                live.push((route, prepared, megabytes, Vec::new()));
            }
        }
        for _ in 0..self.runs {
            for (_, prepared, _, times) in &mut live {
                times.push(prepared.time()?);
            }
        }
        let mut row = Row::default();
        for (route, _, megabytes, mut times) in live {
            times.sort_by(f64::total_cmp);
            row[route as usize] = Some(Measurement { milliseconds: times[times.len() / 2], megabytes });
        }
        Ok(row)
    }

    fn prepare<'a>(&'a self, route: Route, corpus: &Corpus, file: &'a Path, source: &'a [u8]) -> Result<Prepared<'a>> {
        let mut command = match route {
            Route::Command => {
                let mut command = Command::new(&self.rcuda);
                command.args(corpus.flags()).arg(file);
                command
            }
            Route::Nvcc => Peer::Nvcc.command(corpus, file)?,
            Route::Clang => Peer::Clang.command(corpus, file)?,
            Route::Library => {
                let options = corpus::options(&corpus.flags())?;
                return Ok(Prepared::Call(Box::new(move || Ok(rcuda::compile(file, source, &options).into_result()?))));
            }
            Route::Nvrtc => {
                // A virtual architecture stops NVRTC at PTX, like the others.
                let mut flags = vec![PROCESSOR.replace("sm_", "-arch=compute_"), "--no-cache".to_owned()];
                flags.push(format!("-I{}", tools::installed("cuda/include")?.display()));
                flags.extend(corpus.include_flag());
                return Ok(Prepared::Call(Box::new(move || self.nvrtc.compile(file, source, &flags))));
            }
        };
        command.arg("-o").arg(self.scratch.path().join("output.ptx")).stderr(Stdio::null());
        Ok(Prepared::Process(command))
    }

    /// Compiles once, untimed, and returns a command's peak memory.
    fn warm_up(&self, prepared: &Prepared<'_>) -> Result<Option<f64>> {
        let command = match prepared {
            Prepared::Call(call) => return call().map(|_| None),
            Prepared::Process(command) => command,
        };
        // A child of this process would inherit its peak, which includes NVRTC's.
        let report = self.scratch.path().join("memory");
        let mut time = Command::new("time");
        time.args(["-f", "%M", "-o"]).arg(&report).arg(command.get_program()).args(command.get_args());
        tools::run(&mut time)?;
        let kibibytes: f64 = fs::read_to_string(report)?.trim().parse().context("GNU time gave no figure")?;
        Ok(Some(kibibytes * 1024.0 / 1e6))
    }
}

impl Prepared<'_> {
    fn time(&mut self) -> Result<f64> {
        let started = Instant::now();
        match self {
            Self::Process(command) => ensure!(command.status()?.success(), "{command:?} failed"),
            Self::Call(call) => drop(call()?),
        }
        Ok(started.elapsed().as_secs_f64() * 1e3)
    }
}
