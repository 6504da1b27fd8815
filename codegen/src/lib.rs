//! From the typed tree through LLVM to device code.
//!
//! This is the only crate that sees LLVM. It works out no language rule: sema has decided them all.

mod builtin;
mod llvm;
mod lower;
mod options;

use std::time::Duration;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::source::Sources;
use rcuda_sema::tree::Program;

pub use options::{FloatModes, Format, Options};

/// Generated code.
#[derive(Debug)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// How long each phase took, in order.
    pub timings: Vec<(&'static str, Duration)>,
}

/// Generates code for a program that sema found no error in. A failure comes with at least one error.
pub fn generate(_program: &Program, _sources: &Sources, _options: &Options) -> Result<Output, Vec<Diagnostic>> {
    todo!()
}
