//! Runs one function's kernel on its inputs, and judges each result.

use rcuda::{FloatModes, Options, Refused};
use rcuda_ptx::{Approximation, Device, Error, Launch, Program};

use crate::functions::Rule;
use crate::inputs::{ARITY, Arguments, inputs};
use crate::reference::float;
use crate::{Function, Precision};

/// The options that change arithmetic, at their other settings. No bound but that of `sqrtf` depends on one.
pub const LOOSE: FloatModes = FloatModes {
    flush_denormals: true,
    precise_division: false,
    precise_sqrt: false,
    contract: false,
    approximate: false,
};

#[derive(Clone, Copy)]
pub struct Settings {
    /// How many random inputs follow the special ones.
    pub samples: usize,
    pub seed: u64,
    /// Whether the PTX was built with [`LOOSE`]. Single-precision denormals then prove nothing, nor does `sqrtf`.
    pub is_loose: bool,
}

/// One result of a function.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub arguments: Vec<f64>,
    pub result: f64,
    /// The correctly rounded result.
    pub expected: f64,
    /// How many representable values apart those two are.
    pub ulps: u64,
}

#[derive(Debug, Default)]
pub struct Measurement {
    /// The worst result where the bound is in ulps.
    pub worst: Sample,
    /// The largest absolute error and its bound, if the bound is an absolute one somewhere.
    pub absolute: Option<(f64, f64)>,
    /// The results beyond the bound.
    pub failures: Vec<Sample>,
}

fn kernel_name(function: &Function, precision: Precision) -> String {
    let name: String = function.name.chars().filter(|c| c.is_alphanumeric()).collect();
    format!("{name}_{}", precision.pick("float", "double"))
}

/// A CUDA file with a kernel for each function and precision, which any compiler can build.
pub fn source(functions: &[Function]) -> String {
    let kernel = |function: &Function, precision: Precision| {
        let (name, real) = (kernel_name(function, precision), precision.pick("float", "double"));
        let expression = function.expression.replace('$', precision.pick("f", ""));
        format!(
            r#"extern "C" __global__ void {name}(const {real} *in, {real} *out) {{
    in += blockIdx.x * {ARITY};
    [[maybe_unused]] {real} x = in[0], y = in[1], z = in[2], w = in[3], s, c;
    [[maybe_unused]] int k;
    out[blockIdx.x] = {expression};
}}
"#
        )
    };
    functions.iter().flat_map(|function| Precision::BOTH.map(|precision| kernel(function, precision))).collect()
}

/// rcuda's PTX for [`source`].
pub fn compile(functions: &[Function], options: &Options) -> Result<String, Refused> {
    let ptx = rcuda::compile("maths.cu", source(functions), options).into_result()?;
    Ok(String::from_utf8_lossy_owned(ptx))
}

/// Measures one kernel of `program`, which is the PTX of [`source`].
pub fn measure(
    device: &mut Device,
    program: &Program,
    function: &Function,
    precision: Precision,
    settings: Settings,
) -> Result<Measurement, Error> {
    let arity = function.domains.len();
    let is_loose = settings.is_loose && precision == Precision::Single;
    if is_loose && function.name == "sqrt" {
        return Ok(Measurement::default());
    }
    let is_flushed = |value: f64| is_loose && (value as f32).is_subnormal();
    let mut inputs = inputs(&function.domains, precision, settings.samples, settings.seed);
    inputs.retain(|arguments| !arguments.iter().copied().any(is_flushed));
    let results = run(device, program, &kernel_name(function, precision), precision, &inputs)?;

    let mut measurement = Measurement::default();
    for (index, arguments) in inputs.iter().enumerate() {
        let rule = (function.rule)(arguments, precision);
        if matches!(rule, Rule::Unbounded) {
            continue;
        }
        let expected = precision.round(&(function.reference)(arguments[..arity].iter().copied().map(float).collect()));
        // A result may be a few steps from the reference, and so denormal when that is not.
        if is_flushed(expected) || is_flushed(expected * 0.99) {
            continue;
        }
        for result in results.iter().map(|results| results[index]) {
            let ulps = precision.distance(result, expected);
            let sample = Sample { arguments: arguments[..arity].to_vec(), result, expected, ulps };
            measurement.record(sample, &rule, function.bound(precision));
        }
    }
    Ok(measurement)
}

impl Measurement {
    fn record(&mut self, sample: Sample, rule: &Rule, bound: u64) {
        let error = (sample.result - sample.expected).abs();
        match *rule {
            Rule::Absolute(limit) if error <= limit => {
                self.absolute = Some((error.max(self.absolute.unwrap_or_default().0), limit))
            }
            _ => {
                if sample.ulps > bound {
                    self.failures.push(sample.clone());
                }
                if sample.ulps > self.worst.ulps {
                    self.worst = sample;
                }
            }
        }
    }
}

/// The kernel's results under each way of approximating.
fn run(
    device: &mut Device,
    program: &Program,
    kernel: &str,
    precision: Precision,
    inputs: &[Arguments],
) -> Result<Vec<Vec<f64>>, Error> {
    let size = precision.pick(size_of::<f32>(), size_of::<f64>());
    let encoded = |&value: &f64| precision.encode(value).to_le_bytes().into_iter().take(size);
    let bytes: Vec<u8> = inputs.iter().flatten().flat_map(encoded).collect();
    let (input, output) = (device.upload(&bytes), device.allocate(size * inputs.len()));
    let mut results = Vec::new();
    for approximation in [Approximation::Nearest, Approximation::Up, Approximation::Down] {
        let launch =
            Launch { grid: [inputs.len() as u32, 1, 1], approximation, max_steps: u64::MAX, ..Launch::default() };
        device.launch(program, kernel, &launch, &[&input.to_le_bytes(), &output.to_le_bytes()])?;
        results.push(match precision {
            Precision::Single => device.read::<f32>(output, inputs.len())?.into_iter().map(f64::from).collect(),
            Precision::Double => device.read::<f64>(output, inputs.len())?,
        });
    }
    device.free(input);
    device.free(output);
    Ok(results)
}
