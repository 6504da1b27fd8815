//! A quick, seeded sample of the long run that `ulps` makes.

use rcuda::Options;
use rcuda_maths::{LOOSE, Precision, Sample, Settings, compile, functions, measure};
use rcuda_ptx::Device;

/// The first result beyond its bound, for each function and precision that has one.
fn failures(options: &Options, samples: usize) -> Vec<(&'static str, Precision, Sample)> {
    let functions = functions();
    let mut device = Device::default();
    let program = device.load(&compile(&functions, options).unwrap()).unwrap();
    let settings = Settings { samples, seed: 7, is_loose: options.float.flush_denormals };
    let mut failures = Vec::new();
    for function in &functions {
        for precision in Precision::BOTH {
            let measurement = measure(&mut device, &program, function, precision, settings).unwrap();
            failures.extend(measurement.failures.into_iter().next().map(|sample| (function.name, precision, sample)));
        }
    }
    failures
}

fn assert_within_bounds(options: &Options, samples: usize) {
    let failures = failures(options, samples);
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_function_is_within_its_bound() {
    assert_within_bounds(&Options::default(), 1500);
}

#[test]
fn the_bounds_hold_with_flushing_and_without_contraction() {
    assert_within_bounds(&Options { float: LOOSE, ..Options::default() }, 500);
}

#[test]
fn the_bounds_hold_without_optimisation() {
    assert_within_bounds(&Options { optimisation: 0, ..Options::default() }, 100);
}

#[test]
fn fast_maths_loosens_exactly_the_functions_that_have_intrinsics() {
    let mut options = Options { float: LOOSE, ..Options::default() };
    options.float.approximate = true;
    let loosened: Vec<_> = failures(&options, 100).into_iter().map(|(name, precision, _)| (name, precision)).collect();
    let expected = [
        "exp",
        "exp10",
        "log",
        "log2",
        "log10",
        "pow",
        "sin",
        "cos",
        "tan",
        "sincos (sine)",
        "sincos (cosine)",
        "tanh",
    ];
    assert_eq!(loosened, expected.map(|name| (name, Precision::Single)));
}
