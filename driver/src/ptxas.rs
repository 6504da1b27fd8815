//! Machine code for NVIDIA devices, from the ptxas of an installed toolkit.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use rcuda_targets::Target;

use crate::Options;

const USUAL_TOOLKITS: [&str; 2] = ["/usr/local/cuda", "/opt/cuda"];

/// How to run NVIDIA's assembler, which makes a CUBIN of PTX.
#[derive(Clone, Debug, Default)]
pub struct Ptxas {
    /// By default, the one that `RCUDA_PTXAS` names, or else the first under `CUDA_HOME` or `CUDA_PATH`, on the
    /// `PATH`, or in a toolkit's usual place.
    pub program: Option<PathBuf>,
    /// Further flags, such as `-v`.
    pub arguments: Vec<String>,
}

/// What ptxas made.
#[derive(Clone, Debug)]
pub struct Assembled {
    pub cubin: Vec<u8>,
    /// What it printed.
    pub log: String,
}

impl Ptxas {
    /// Adds the flags of a list as `-Xptxas` takes it, with commas or spaces between them.
    pub fn add_arguments(&mut self, list: &str) {
        self.arguments.extend(list.split([',', ' ']).filter(|flag| !flag.is_empty()).map(str::to_owned));
    }

    /// The program that would run, or a sentence that says how to get one.
    pub fn find(&self) -> Result<PathBuf, String> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        if let Some(chosen) = self.program.clone().or_else(|| variable("RCUDA_PTXAS").map(PathBuf::from)) {
            let complaint = format!("a CUBIN needs NVIDIA's ptxas, and '{}' is not a file", chosen.display());
            return Some(chosen).filter(|program| program.is_file()).ok_or(complaint);
        }
        let bin = |toolkit: OsString| Path::new(&toolkit).join("bin");
        let search_path = variable("PATH").unwrap_or_default();
        let named = ["CUDA_HOME", "CUDA_PATH"].into_iter().filter_map(variable).map(bin);
        let on_path = env::split_paths(&search_path).filter(|folder| folder.is_absolute());
        let folders = named.chain(on_path).chain(USUAL_TOOLKITS.map(OsString::from).map(bin));
        folders.map(|folder| folder.join("ptxas")).find(|program| program.is_file()).ok_or_else(|| {
            "a CUBIN needs NVIDIA's ptxas, which was not found; put it on the PATH or name it in RCUDA_PTXAS, \
             or load the PTX, which the driver assembles"
                .into()
        })
    }

    /// Assembles the `ptx` that `options` gave. An `Err` holds ptxas's messages, or says why it did not run.
    pub fn assemble(&self, ptx: &[u8], options: &Options) -> Result<Assembled, String> {
        let program = self.find()?;
        let mut flags = vec![format!("-arch={}", Target::new(&options.target)?.name())];
        let switches = [
            ("-c", options.relocatable),
            ("-lineinfo", options.line_info),
            ("-fmad=false", !options.float.contract),
            ("-w", options.warnings.silent),
        ];
        flags.extend(switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0.to_owned()));
        flags.extend_from_slice(&self.arguments);
        run(&program, &flags, ptx).map_err(|error| format!("cannot run '{}': {error}", program.display()))?
    }
}

/// The files have fixed names, which keeps the CUBIN reproducible. A pipe could raise `SIGPIPE` in the host.
fn run(program: &Path, flags: &[String], ptx: &[u8]) -> io::Result<Result<Assembled, String>> {
    let folder = tempfile::Builder::new().prefix("rcuda").tempdir()?;
    fs::write(folder.path().join("input.ptx"), ptx)?;
    let mut command = Command::new(path::absolute(program)?);
    command.current_dir(&folder).stdin(Stdio::null()).args(flags).args(["input.ptx", "-o", "output.cubin"]);
    let output = command.output()?;
    let log = String::from_utf8_lossy_owned([output.stdout, output.stderr].concat());
    if !output.status.success() {
        return Ok(Err(format!("ptxas failed ({}):\n{}", output.status, log.trim_end())));
    }
    Ok(Ok(Assembled { cubin: fs::read(folder.path().join("output.cubin"))?, log }))
}
