//! Which of LLVM's passes run. `docs/code-generation.md` gives the reasons and the measurements.

mod amdgcn;
mod amdgcn_parts;
mod bases;
mod chains;
mod constants;
mod copies;
mod loops;
mod offsets;
mod parts;
mod pieces;
mod placement;
mod ptx;
mod ptx_parts;
mod runs;
mod slots;
mod spaces;
mod sums;
mod unroll;

pub use amdgcn::{emit_amdgcn, optimise_for_amdgcn};
use inkwell::values::FunctionValue;
pub use ptx::{emit_ptx, inline_for_ptx, refine_for_ptx};
pub use ptx_parts::emit_ptx_in_parts;
pub use unroll::Request as Unrolling;

use crate::llvm::{Ir, Machine};

/// `sroa` takes time in proportion to a function's variables times its blocks, and `simplifycfg` to the square of the
/// ways into a block.
const MOST_ORDINARY_BLOCKS: u32 = 1024;

/// What comes before the pipeline of every target.
pub fn prepare_long_functions(ir: &Ir, machine: &Machine) -> Result<(), String> {
    let mut long = definitions(ir).filter(|function| function.count_basic_blocks() > MOST_ORDINARY_BLOCKS);
    long.try_for_each(|function| machine.run_on(function, "group-edges,promote-locally"))
}

/// The functions whose bodies are in memory.
fn definitions<'c>(ir: &Ir<'c>) -> impl Iterator<Item = FunctionValue<'c>> {
    ir.module.get_functions().filter(|function| function.get_first_basic_block().is_some())
}
