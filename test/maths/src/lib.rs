//! Measures each device maths function's worst error.
//!
//! [`source`] writes a kernel for each function. [`measure`] runs its PTX in the simulator, with every `.approx` result
//! at its nearest, largest and smallest permitted value, and compares what it stores with MPFR's result.

mod functions;
mod inputs;
mod measure;
mod precision;
mod reference;

pub use functions::{Function, functions};
pub use measure::{LOOSE, Measurement, Sample, Settings, compile, measure, source};
pub use precision::Precision;
