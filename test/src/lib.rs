//! Source-file tests, differential runs and benchmarks.

pub mod case;
pub mod corpus;
pub mod gpu;
pub mod growth;
pub mod nvrtc;
pub mod opencl;
pub mod peer;
pub mod piglit;
pub mod random;
pub mod tools;
