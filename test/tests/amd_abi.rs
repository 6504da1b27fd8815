//! Kernels for AMDGCN take their arguments where Clang's do, and need segments of the same sizes.

use std::fs;
use std::process::Command;

use anyhow::Result;
use fastrand::Rng;
use rcuda_test::{corpus, tools};
use regex_lite::Regex;

const TYPES: [&str; 16] = [
    "bool",
    "char",
    "short",
    "int",
    "long",
    "float",
    "double",
    "_Float16",
    "int *",
    "const void *",
    "__int128",
    "Odd",
    "Wide",
    "Mixed",
    "Empty",
    "Four",
];

const PRELUDE: &str = "
    struct Odd { char bytes[3]; };
    struct __attribute__((aligned(32))) Wide { double value; };
    struct Mixed { char tag; float *data; short count; };
    struct Empty {};
    typedef float Four __attribute__((ext_vector_type(4)));
";

/// Kernels with random parameters and shared memory. Every other one reads the hidden arguments.
fn source() -> String {
    let mut rng = Rng::with_seed(1);
    let kernel = |number: usize| {
        let parameters = (0..rng.usize(..8)).map(|_| format!("{}, ", TYPES[rng.usize(..TYPES.len())]));
        let (parameters, length) = (String::from_iter(parameters), rng.usize(1..999));
        let index = ["*out", "*(const int *)__builtin_amdgcn_implicitarg_ptr()"][number % 2];
        format!(
            "extern \"C\" __attribute__((global)) void k{number}({parameters}int *out) {{
                __attribute__((shared)) volatile short tile[{length}];
                tile[{index}] = 1;
                *out = tile[out[1]];
            }}\n"
        )
    };
    PRELUDE.to_owned() + &String::from_iter((0..40).map(kernel))
}

/// What the metadata says of each kernel's name, arguments and segments.
fn layout(assembly: &str) -> Result<Vec<&str>> {
    let fact = Regex::new(r"\.(symbol|offset|size|value_kind|(kernarg|group)_segment_\w+): .*")?;
    Ok(fact.find_iter(assembly).map(|found| found.as_str()).collect())
}

#[test]
fn arguments_and_segments_are_clangs() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("kernels.hip");
    fs::write(&path, source())?;
    for processor in ["gfx90a", "gfx1100"] {
        let flags = ["-S".to_owned(), "-O3".to_owned(), format!("--offload-arch={processor}")];
        let ours = String::from_utf8(rcuda::compile_file(&path, &corpus::options(&flags)?).into_result()?)?;
        let mut clang = Command::new("clang-22");
        clang.args(flags).args(["--cuda-device-only", "-nogpuinc", "-nogpulib", "-o", "-"]).arg(&path);
        let theirs = tools::run(&mut clang)?;
        let (ours, theirs) = (layout(&ours)?, layout(&theirs)?);
        if let Some(at) = std::iter::zip(&ours, &theirs).position(|(ours, theirs)| ours != theirs) {
            panic!("{processor}: Clang has `{}` at the end of {:#?}", theirs[at], &ours[..=at]);
        }
        assert!(ours.len() > 400 && ours.len() == theirs.len());
    }
    Ok(())
}
