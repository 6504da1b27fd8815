//! What host code needs to know of a unit to launch its kernels.

use rcuda_frontend::diagnostic::Diagnostic;

use super::{FunctionId, Linked};

#[derive(Debug, Default)]
pub struct Interface {
    /// The kernels of the output, each with its name as the source spells it.
    pub kernels: Vec<(FunctionId, String, Vec<Parameter>)>,
    /// What each of the unit's name expressions stands for.
    pub named: Vec<Linked>,
    /// If live code has errors: each kernel's name, with the first error in the code that it runs.
    pub verdicts: Vec<(String, Option<Diagnostic>)>,
}

/// A kernel's parameter, and its place among the bytes that a launch passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Empty if it has none.
    pub name: String,
    /// As diagnostics spell it, such as `const float *`.
    pub type_name: String,
    pub offset: u64,
    pub size: u64,
    pub alignment: u64,
}
