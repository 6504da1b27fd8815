//! Source-file tests, differential runs and benchmarks.

pub mod case;
pub mod corpus;
pub mod peer;
pub mod random;
pub mod tools;
