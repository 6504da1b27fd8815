//! The pipeline for AMDGCN. No other compiler optimises the code again, so this is LLVM's standard one.
//!
//! LLVM's time grows faster than a function's length, a block's length and the nesting of branches. All three are
//! bounded here, at sizes that few real kernels reach.

use inkwell::attributes::AttributeLoc;
use inkwell::values::InstructionOpcode as Op;

use super::{definitions, loops, unroll};
use crate::llvm::{Ir, Machine, Node, body};

/// The scheduler and the vectoriser see at most this many instructions at a time.
const LONGEST_RUN: usize = 1024;
/// Up to this many, a block is left whole.
const LONGEST_WHOLE_BLOCK: usize = 2 * LONGEST_RUN;
/// Shortening live ranges across `else` takes time that grows with the cube of a function's blocks.
const MOST_BLOCKS_TO_SHORTEN: u32 = 512;
/// Reusing earlier sums and products takes memory that grows with the square of a function's instructions.
const MOST_INSTRUCTIONS_TO_REUSE: usize = 12_000;
const UNVECTORISED: &str = "noimplicitfloat";
/// The value of a `memory` attribute for what touches no memory that the program can name.
const INACCESSIBLE_MEMORY: u64 = 0b1100;

pub fn optimise_for_amdgcn(ir: &Ir, machine: &Machine, level: u8) -> Result<(), String> {
    definitions(ir).for_each(|function| unroll::limit_requests(ir, &loops::find(function)));
    outline(ir, machine)?;
    machine.run(&ir.module, &format!("default<O{}>", level.min(3)))
}

/// Assembly text, or with `is_object` a relocatable object.
pub fn emit_amdgcn(ir: &Ir, machine: &Machine, is_object: bool) -> Result<Vec<u8>, String> {
    // Inlining and unrolling may have made other functions long.
    outline(ir, machine)?;
    follow_traps(ir);
    let mut omitted = Vec::new();
    if definitions(ir).any(|function| function.count_basic_blocks() > MOST_BLOCKS_TO_SHORTEN) {
        omitted.push("si-opt-vgpr-liverange");
    }
    let is_piece = |function| Node::of(function).attribute(AttributeLoc::Function, UNVECTORISED).is_some();
    if definitions(ir).any(|function| is_piece(function) || body(function).nth(MOST_INSTRUCTIONS_TO_REUSE).is_some()) {
        omitted.push("slsr nary-reassociate");
    }
    definitions(ir).flat_map(|function| Node::of(function).blocks()).for_each(|block| divide(ir, block));
    machine.emit(&ir.module, is_object, &omitted)
}

/// Cuts very long functions into pieces. Vectorising so many would take most of the time.
fn outline(ir: &Ir, machine: &Machine) -> Result<(), String> {
    let count = definitions(ir).count();
    machine.run(&ir.module, "outline")?;
    definitions(ir)
        .skip(count)
        .for_each(|piece| piece.add_attribute(AttributeLoc::Function, ir.attribute(UNVECTORISED, 0)));
    Ok(())
}

/// Puts an empty statement after each trap. After a trap that ends its block, LLVM 22 leaves the rest of the function's
/// pseudo-instructions unexpanded on gfx11.
fn follow_traps(ir: &Ir) {
    for trap in Vec::from_iter(ir.module.get_function("llvm.trap").into_iter().flat_map(|it| Node::of(it).users())) {
        ir.position_after(trap);
        ir.assembly("", "", true, None, &[]);
    }
}

/// Divides a long block into runs. The schedulers stop at a barrier, and the vectoriser at what might not return.
fn divide<'c>(ir: &Ir<'c>, block: Node<'c>) {
    let work = Vec::from_iter(block.instructions().skip_while(|it| it.operation() == Some(Op::Phi)));
    if work.len() > LONGEST_WHOLE_BLOCK {
        for run in work[..work.len() - 1].chunks_exact(LONGEST_RUN) {
            ir.position_after(run[LONGEST_RUN - 1]);
            ir.intrinsic("llvm.amdgcn.sched.barrier", &[], &[ir.i32(0)]);
            let pause = ir.assembly("", "", true, None, &[]);
            pause.add_attribute(AttributeLoc::Function, ir.attribute("memory", INACCESSIBLE_MEMORY));
        }
    }
}
