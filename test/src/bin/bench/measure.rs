//! Timing one file on several routes. The routes take turns, so a change in the machine's load falls on all alike.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rcuda_test::corpus::{self, Corpus, Output, PROCESSOR};
use rcuda_test::nvrtc::Nvrtc;
use rcuda_test::peer::Peer;
use rcuda_test::tools;

/// A route gets no further run on a file once it has spent this many milliseconds there.
const PATIENCE: f64 = 1500.0;

/// A command that takes longer counts as refusing the file, which leaves the file out of the ratios.
const TIMEOUT: &str = "15s";

/// A way from source to output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    Command,
    Library,
    /// Our `libnvrtc.so`.
    Interface,
    Nvcc,
    Clang,
    Nvrtc,
    NvrtcMinimal,
    NvrtcFastest,
}

impl Route {
    pub fn name(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Library => "Rust library",
            Self::Interface => "libnvrtc.so",
            Self::Nvcc => "nvcc",
            Self::Clang => "Clang",
            Self::Nvrtc => "NVRTC",
            Self::NvrtcMinimal => "NVRTC --minimal",
            Self::NvrtcFastest => "NVRTC --Ofast-compile=max",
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

/// A measurement for each route that does not refuse the file.
pub type Row = BTreeMap<Route, Measurement>;

pub struct Bench {
    rcuda: PathBuf,
    ours: Nvrtc,
    nvidias: Nvrtc,
    pub scratch: tempfile::TempDir,
    runs: usize,
}

/// A route that is ready to compile one file.
enum Prepared<'a> {
    Process(Command),
    Call(Box<dyn Fn() -> Result<()> + 'a>),
}

impl Bench {
    pub fn new(built: &Path, runs: usize) -> Result<Self> {
        // The peers are installed, and so is this copy. The file that the linker wrote is cached in smaller pieces.
        let scratch = tempfile::tempdir()?;
        let rcuda = scratch.path().join("rcuda");
        fs::copy(built, &rcuda)?;
        Ok(Self { rcuda, nvidias: Nvrtc::nvidias()?, ours: Nvrtc::ours()?, scratch, runs })
    }

    pub fn measure(&self, routes: &[Route], corpus: &Corpus, file: &Path, output: Output) -> Result<Row> {
        let (source, mut live) = (fs::read(file)?, Vec::new());
        for &route in routes {
            let (prepared, started) = (self.prepare(route, corpus, file, &source, output)?, Instant::now());
            if let Ok(megabytes) = self.warm_up(&prepared) {
                // Warming up matters little to a run this long, so it counts.
                let first = Some(started.elapsed().as_secs_f64() * 1e3).filter(|&time| time > PATIENCE);
                live.push((route, prepared, megabytes, Vec::from_iter(first)));
            }
        }
        for _ in 0..self.runs {
            for (_, prepared, _, times) in live.iter_mut().filter(|it| it.3.iter().sum::<f64>() < PATIENCE) {
                times.push(prepared.time()?);
            }
        }
        let median = |(route, _, megabytes, mut times): (_, _, _, Vec<f64>)| {
            times.sort_by(f64::total_cmp);
            (route, Measurement { milliseconds: times[(times.len() - 1) / 2], megabytes })
        };
        Ok(live.into_iter().map(median).collect())
    }

    fn prepare<'a>(
        &'a self,
        route: Route,
        corpus: &Corpus,
        file: &'a Path,
        source: &'a [u8],
        output: Output,
    ) -> Result<Prepared<'a>> {
        let through = |nvrtc: &'a Nvrtc, extra: &[&str]| -> Result<Prepared<'a>> {
            // A virtual architecture stops NVRTC at PTX, like the others.
            let mut flags = vec![PROCESSOR.replace("sm_", "-arch=compute_"), "--no-cache".to_owned()];
            flags.push(format!("-I{}", tools::installed("cuda/include")?.display()));
            flags.extend(corpus.flags.iter().cloned().chain(extra.iter().map(|&flag| flag.to_owned())));
            let name = file.with_extension("cu").display().to_string();
            Ok(Prepared::Call(Box::new(move || nvrtc.ptx(&name, source, &flags).map(drop))))
        };
        let mut command = match route {
            Route::Command => {
                let mut command = Command::new(&self.rcuda);
                command.args(corpus.flags_for(output)?).arg(file);
                command
            }
            Route::Nvcc => Peer::Nvcc.command(corpus, file, output)?,
            Route::Clang => Peer::Clang.command(corpus, file, output)?,
            Route::Library => {
                let options = corpus::options(&corpus.flags_for(output)?)?;
                let compile = move || Ok(rcuda::compile(file, source, &options).into_result().map(drop)?);
                return Ok(Prepared::Call(Box::new(compile)));
            }
            Route::Interface => return through(&self.ours, &[]),
            Route::Nvrtc => return through(&self.nvidias, &[]),
            Route::NvrtcMinimal => return through(&self.nvidias, &["--minimal"]),
            Route::NvrtcFastest => return through(&self.nvidias, &["--Ofast-compile=max"]),
        };
        command.arg("-o").arg(self.scratch.path().join("output")).stderr(Stdio::null());
        Ok(Prepared::Process(command))
    }

    /// Compiles once, and returns a command's peak memory.
    fn warm_up(&self, prepared: &Prepared<'_>) -> Result<Option<f64>> {
        let command = match prepared {
            Prepared::Call(call) => return call().map(|()| None),
            Prepared::Process(command) => command,
        };
        // A child of this process would inherit its peak, which includes NVRTC's.
        let report = self.scratch.path().join("memory");
        let mut time = Command::new("time");
        time.args(["-f", "%M", "-o"])
            .arg(&report)
            .args(["timeout", TIMEOUT])
            .arg(command.get_program())
            .args(command.get_args());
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
            Self::Call(call) => call()?,
        }
        Ok(started.elapsed().as_secs_f64() * 1e3)
    }
}
