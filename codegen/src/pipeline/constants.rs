//! Refuses the writes to constant memory that show once pointers are followed. No device has an instruction for them.

use inkwell::values::InstructionOpcode as Op;

use super::definitions;
use crate::llvm::{Ir, Node, body, space_number};
use crate::ptx::CONSTANT;

/// NVPTX and AMDGCN give the constant space the same number.
pub fn refuse_writes(ir: &Ir) -> Result<(), String> {
    let is_constant = |pointer: Node| pointer.ty().and_then(space_number) == Some(CONSTANT);
    let is_write = |instruction: &Node| match instruction.operation() {
        Some(Op::Store) => is_constant(instruction.operand(1)),
        Some(Op::AtomicRMW | Op::AtomicCmpXchg) => is_constant(instruction.operand(0)),
        _ => false,
    };
    match ir.variables().any(is_constant).then(|| definitions(ir).flat_map(body).find(is_write)).flatten() {
        Some(write) => Err(format!("in '{}': this function writes to constant memory", write.function().name())),
        None => Ok(()),
    }
}
