//! Which of LLVM's passes run. `docs/code-generation.md` gives the reasons and the measurements.

mod copies;
mod loops;
mod placement;
mod ptx;
mod slots;
mod unroll;

pub use ptx::{emit_ptx, optimise_for_ptx};
pub use unroll::Request as Unrolling;

use crate::llvm::{Ir, Machine};

/// LLVM's standard pipeline, for devices whose code no other compiler optimises again.
pub fn optimise_fully(ir: &Ir, machine: &Machine, level: u8) -> Result<(), String> {
    ir.module.get_functions().for_each(|function| unroll::limit_requests(ir, &loops::find(function)));
    machine.run(&ir.module, &format!("default<O{}>", level.min(3)))
}
