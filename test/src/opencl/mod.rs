//! Validates SPIR-V, and runs it on Intel's OpenCL runtime for CPUs.
//!
//! The runtime lives in a process of its own, the command `clrun`, because a kernel prints to standard output, and may
//! crash or never end.

pub mod protocol;

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use borsh::BorshDeserialize;
use tempfile::NamedTempFile;

use crate::tools;
use protocol::{Answer, Request};
pub use protocol::{Argument, Range};

/// The target whose modules the runtime takes.
pub const TRIPLE: &str = "spirv64";
/// Far longer than any test's kernel takes to build or to run.
const PATIENCE: Duration = Duration::from_secs(120);

/// Whether these bytes are a SPIR-V module.
pub fn is_spirv(output: &[u8]) -> bool {
    output.starts_with(&rspirv::spirv::MAGIC_NUMBER.to_le_bytes())
}

/// Runs one of the SPIRV-Tools on a file with these contents.
fn run_tool(name: &str, input: &[u8], flags: &[&str]) -> Result<String> {
    let mut file = NamedTempFile::new()?;
    file.write_all(input)?;
    tools::run(Command::new(tools::installed("opencl/bin")?.join(name)).args(flags).arg(file.path()))
}

/// Checks that `spirv-val` accepts a module.
pub fn validate(module: &[u8]) -> Result<()> {
    run_tool("spirv-val", module, &[]).map(drop)
}

/// A module as text, with types and constants named after what they are.
pub fn disassemble(module: &[u8]) -> Result<String> {
    run_tool("spirv-dis", module, &["--no-indent"])
}

/// The module that assembly text describes, in the version that its header comment gives.
pub fn assemble(text: &str) -> Result<Vec<u8>> {
    let version = text.lines().find_map(|line| line.strip_prefix("; Version: ")).context("there is no version")?;
    let output = NamedTempFile::new()?;
    let flags = ["--target-env", &format!("spv{version}"), "-o", &output.path().to_string_lossy()];
    run_tool("spirv-as", text.as_bytes(), &flags)?;
    Ok(std::fs::read(output)?)
}

/// A runtime with one module built. After a crash, every request fails.
pub struct Runtime {
    process: Child,
    channel: UnixStream,
    /// The process's standard output and error, from where they were last read.
    printed: File,
}

impl Runtime {
    /// `options` are those of `clBuildProgram`.
    pub fn new(module: &[u8], options: &str) -> Result<Self> {
        let host = tools::profile_folder()?.join("clrun");
        ensure!(host.exists(), "clrun is missing; run cargo build -p rcuda-test");
        let (channel, theirs) = UnixStream::pair()?;
        let output = NamedTempFile::new()?;
        channel.set_read_timeout(Some(PATIENCE))?;
        let process = Command::new(host)
            .env("OPENCL_DYLIB_PATH", tools::installed("opencl/lib/libOpenCL.so.1")?)
            .env("OCL_ICD_VENDORS", tools::installed("opencl/etc/OpenCL/vendors/")?)
            .stdin(OwnedFd::from(theirs))
            .stdout(output.as_file().try_clone()?)
            .stderr(output.as_file().try_clone()?)
            .spawn()?;
        let mut runtime = Self { process, channel, printed: output.reopen()? };
        runtime.build(module, options)?;
        Ok(runtime)
    }

    /// Replaces the module, which is quicker than starting another runtime.
    pub fn build(&mut self, module: &[u8], options: &str) -> Result<()> {
        self.ask(&Request::Build(module.to_vec(), options.into()))?;
        self.take_printed().map(drop)
    }

    /// The address of a new buffer with these contents.
    pub fn upload(&mut self, bytes: &[u8]) -> Result<u64> {
        let address = borsh::from_slice(&self.ask(&Request::Allocate(bytes.len()))?)?;
        self.write(address, bytes).map(|()| address)
    }

    /// The address of an exported variable.
    pub fn variable(&mut self, name: &str) -> Result<u64> {
        Ok(borsh::from_slice(&self.ask(&Request::Variable(name.into()))?)?)
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.ask(&Request::Write(address, bytes.to_vec())).map(drop)
    }

    pub fn read(&mut self, address: u64, size: usize) -> Result<Vec<u8>> {
        self.ask(&Request::Read(address, size))
    }

    /// Runs a kernel to its end, and returns what it printed. Each image gets the texels that it then has.
    pub fn launch(&mut self, kernel: &str, range: Range, arguments: &mut [Argument]) -> Result<String> {
        let answer = self.ask(&Request::Launch(kernel.into(), range, arguments.to_vec()))?;
        let mut rest = &answer[..];
        for argument in arguments {
            if let Argument::Image { texels, .. } = argument {
                rest.read_exact(texels)?;
            }
        }
        self.take_printed()
    }

    fn take_printed(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.printed.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy_owned(bytes))
    }

    fn ask(&mut self, request: &Request) -> Result<Vec<u8>> {
        let sent = self.channel.write_all(&borsh::to_vec(request)?);
        match sent.and_then(|()| Answer::deserialize_reader(&mut self.channel)) {
            Ok(answer) => answer.map_err(anyhow::Error::msg),
            Err(error) => {
                self.process.kill()?;
                Err(anyhow!("the runtime stopped ({}): {error}\n{}", self.process.wait()?, self.take_printed()?))
            }
        }
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
