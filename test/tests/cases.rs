//! One test for each source file under `cases/`.

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use rcuda_test::{case, corpus};

fn main() -> anyhow::Result<ExitCode> {
    let root = Path::new("cases");
    let trials = corpus::files_under(root, &["cu", "hip", "cl", "c"])?.into_iter().map(|path| {
        let name = path.strip_prefix(root).unwrap_or(&path).display().to_string();
        Trial::test(name, move || Ok(case::check(&path).map_err(|fault| format!("{fault:#}"))?))
    });
    Ok(libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code())
}
