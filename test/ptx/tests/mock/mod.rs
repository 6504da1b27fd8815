//! Runs a command against the mock driver.

use std::path::Path;
use std::process::Command;

pub fn command(path: &str) -> Command {
    let mock = Path::new(path).with_file_name("examples").join(libloading::library_filename("mock_driver"));
    assert!(mock.exists(), "build the mock first: cargo build -p rcuda-ptx --examples");
    let mut command = Command::new(path);
    command.arg("--driver").arg(mock).env_remove("RCUDA_RECORD");
    command
}
