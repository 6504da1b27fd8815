//! Semantic analysis: from tokens to a typed tree.

pub mod constant;
pub mod layout;
pub mod reach;
pub mod tree;

use bumpalo::Bump;
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::language::Language;
use rcuda_frontend::source::Sources;
use rcuda_frontend::token::Unit;
use rcuda_targets::Target;

/// What analysis needs to know of the command line.
#[derive(Clone, Debug)]
pub struct Options {
    pub language: Language,
    pub target: Target,
    /// Functions and variables with no execution or memory space belong to the device.
    pub default_device: bool,
    /// External, non-inline device functions are emitted even when the file has a kernel.
    pub export_functions: bool,
    /// The keys for which `__nvvm_reflect` is not zero.
    pub reflect: Vec<(&'static str, u32)>,
}

/// Checks a unit. The program is whole only if no error was added to `diagnostics`.
pub fn analyse<'a>(
    _arena: &'a Bump,
    _unit: &'a Unit,
    _sources: &mut Sources,
    _options: &Options,
    _diagnostics: &mut Vec<Diagnostic>,
) -> tree::Program<'a> {
    todo!()
}
