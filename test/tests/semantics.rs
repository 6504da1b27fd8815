//! What the cases under `cases/cxx` assert also holds when g++ compiles them for the host.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use rcuda_test::{corpus, tools};

const PRELUDE: &str = "
#include <cassert>
#include <cstdio>
#include <new>
#include <utility>
#define __host__
#define __device__
#define __global__
void test();
int main() { test(); }
";

#[test]
fn gcc_agrees_with_every_case() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (prelude, program) = (folder.path().join("prelude.h"), folder.path().join("program"));
    fs::write(&prelude, PRELUDE)?;
    for case in corpus::files_under(&tools::in_checkout("test/cases/cxx"), &["cu"])? {
        let standard =
            if case.parent().is_some_and(|folder| folder.ends_with("20")) { "-std=c++20" } else { "-std=c++17" };
        let mut compiler = Command::new("g++");
        compiler.args([standard, "-w", "-xc++", "-include"]).arg(&prelude).arg(&case).arg("-o").arg(&program);
        let outcome = tools::run(&mut compiler).and_then(|_| tools::run(&mut Command::new(&program)));
        outcome.with_context(|| case.display().to_string())?;
    }
    Ok(())
}
