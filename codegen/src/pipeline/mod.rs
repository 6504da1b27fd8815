//! Which of LLVM's passes run. `docs/code-generation.md` gives the reasons and the measurements.

mod amdgcn;
mod constants;
mod copies;
mod loops;
mod offsets;
mod parts;
mod placement;
mod ptx;
mod slots;
mod spaces;
mod unroll;

pub use amdgcn::{emit_amdgcn, optimise_for_amdgcn};
use inkwell::values::FunctionValue;
pub use parts::emit_ptx_in_parts;
pub use ptx::{emit_ptx, inline_for_ptx, refine_for_ptx};
pub use unroll::Request as Unrolling;

use crate::llvm::Ir;

/// The functions whose bodies are in memory.
fn definitions<'c>(ir: &Ir<'c>) -> impl Iterator<Item = FunctionValue<'c>> {
    ir.module.get_functions().filter(|function| function.get_first_basic_block().is_some())
}
