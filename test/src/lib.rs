//! Source-file tests, differential runs and benchmarks.
