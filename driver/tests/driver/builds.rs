//! The command under build systems and under the Python package.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use crate::folder::Folder;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Runs a program that finds the command on its `PATH`, and returns what it printed.
#[track_caller]
fn run(folder: &Path, program: &str, arguments: &[&str]) -> String {
    let commands = Path::new(env!("CARGO_BIN_EXE_rcuda")).parent().unwrap();
    let mut command = Command::new(program);
    command.env("PATH", format!("{}:{}", commands.display(), env::var("PATH").unwrap()));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A folder with a copy of an example in `my sources`.
fn example(name: &str) -> Folder {
    let folder = Folder::with(&[]);
    run(folder.0.path(), "cp", &["-r", &format!("{CHECKOUT}/examples/{name}"), "my sources"]);
    folder
}

/// Changes a header's 3 to 5. The file system's own clock may not have moved since the last build.
fn edit(folder: &Folder, header: &str) {
    let path = folder.0.path().join(header);
    fs::write(&path, folder.read(header).replace('3', "5")).unwrap();
    File::open(path).unwrap().set_modified(SystemTime::now()).unwrap();
}

const THREE: &str = "0f40400000";
const FIVE: &str = "0f40A00000";

#[test]
fn cmake_rebuilds_exactly_when_a_header_changes() {
    for generator in ["Ninja", "Unix Makefiles"] {
        let folder = example("cmake");
        run(folder.0.path(), "cmake", &["-S", "my sources", "-B", "build", "-G", generator]);
        let compilations = || run(folder.0.path(), "cmake", &["--build", "build"]).matches("Generating scale").count();
        assert_eq!([compilations(), compilations()], [2, 0], "{generator}");
        assert!(folder.read("build/scale.ptx").contains(THREE));
        edit(&folder, "my sources/factor.h");
        assert_eq!(compilations(), 2, "{generator}");
        assert!(folder.read("build/scale.ptx").contains(FIVE));
    }
}

#[test]
fn a_build_script_embeds_its_kernel() {
    let folder = example("cargo");
    let embedded = || run(&folder.0.path().join("my sources"), env!("CARGO"), &["run", "--target-dir", "../target"]);
    assert!(embedded().contains(THREE));
    edit(&folder, "my sources/kernels/offset.h");
    assert!(embedded().contains(FIVE));
}

/// The text between `start` and `end` on the page about installing.
fn from_manual(start: &str, end: &str) -> String {
    let page = fs::read_to_string(format!("{CHECKOUT}/docs/installing.md")).unwrap();
    page.split_once(start).unwrap().1.split_once(end).unwrap().0.to_owned()
}

#[test]
fn the_manuals_make_rule_follows_headers() {
    let folder = example("cmake");
    let sources = folder.0.path().join("my sources");
    fs::write(sources.join("Makefile"), from_manual("| Make | `", " |").replace("`, and `", "\n").replace('`', "\n"))
        .unwrap();
    run(&sources, "make", &["scale.ptx"]);
    edit(&folder, "my sources/factor.h");
    run(&sources, "make", &["scale.ptx"]);
    assert!(folder.read("my sources/scale.ptx").contains(FIVE));
}

#[test]
fn the_manuals_python_example_runs() {
    run(&Path::new(CHECKOUT).join("python"), "python3", &["-B", "-c", &from_manual("```python\n", "```")]);
}

#[test]
fn the_python_package_compiles() {
    run(&Path::new(CHECKOUT).join("python"), "python3", &["-B", "test_rcuda.py"]);
}
