//! What the commands that need a GPU share.

use std::ffi::OsString;
use std::process::ExitCode;

use rcuda_ptx::Gpu;

#[derive(clap::Args)]
pub struct Hardware {
    /// The CUDA driver's library
    #[arg(long, value_name = "LIBRARY", default_value = "libcuda.so.1")]
    driver: OsString,
}

impl Hardware {
    /// Runs `command`, unless there is no GPU.
    pub fn run(&self, command: impl FnOnce(&Gpu) -> ExitCode) -> ExitCode {
        match Gpu::open(&self.driver) {
            Ok(gpu) => command(&gpu),
            Err(error) => {
                println!("skipped: there is no GPU ({error})");
                ExitCode::SUCCESS
            }
        }
    }
}
