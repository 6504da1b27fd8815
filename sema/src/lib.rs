//! Semantic analysis: from tokens to a typed tree.
//!
//! Sema drives the parser. It reads the unit's declarations in order, keeping bodies as tokens; then checks the bodies
//! of the user's device functions; then walks what the kernels reach, instantiating as it goes. It knows nothing of LLVM.

mod asm;
mod budget;
mod builtin_call;
mod class;
mod constant;
mod context;
mod convert;
mod declare;
mod expr;
mod host;
mod init;
mod interface;
mod kernel;
mod layout;
mod lint;
mod names;
mod opencl;
mod reach;
mod statement;
mod template;
pub mod tree;
mod types;
mod unit;
mod wording;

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
    /// Which OpenCL C, if that is the language.
    pub opencl: rcuda_builtins::opencl::Profile,
    pub target: Target,
    /// Functions and variables with no execution or memory space belong to the device.
    pub default_device: bool,
    /// Host code may use CUB and Thrust, though their kernels are left out.
    pub own_kernels_only: bool,
    /// External, non-inline device functions are emitted even when the file has a kernel.
    pub export_functions: bool,
    /// Whether the maths library uses the hardware's approximations.
    pub fast_math: bool,
    pub precise_division: bool,
    /// The keys for which `__nvvm_reflect` is not zero.
    pub reflect: Vec<(&'static str, u32)>,
}

/// Checks a unit. The program is whole only if no error was added to `diagnostics`.
pub fn analyse<'a>(
    arena: &'a Bump,
    unit: &'a Unit,
    sources: &mut Sources,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> tree::Program<'a> {
    let mut sema = context::Sema::new(arena, unit, std::mem::take(sources), options.clone());
    sema.analyse_unit();
    *sources = sema.sources;
    diagnostics.append(&mut sema.diagnostics);
    sema.program
}
