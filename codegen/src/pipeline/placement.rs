//! Moves instructions to where instruction selection and ptxas make the most of them.

use inkwell::values::{FunctionValue, InstructionOpcode as Op};

use crate::llvm::{Ir, Node, body};

const BLOCK_SIZES: [&str; 3] =
    ["llvm.nvvm.read.ptx.sreg.ntid.x", "llvm.nvvm.read.ptx.sreg.ntid.y", "llvm.nvvm.read.ptx.sreg.ntid.z"];

/// Repeats each constant offset in the block that accesses it. Only there can it become part of the instruction.
pub fn sink_offsets<'c>(ir: &Ir<'c>, function: FunctionValue<'c>) {
    let is_offset =
        |node: &Node| node.operation() == Some(Op::GetElementPtr) && node.inputs().skip(1).all(Node::is_constant);
    // From the end, so that an offset follows the copies of those that are added to it.
    for offset in Vec::from_iter(body(function).filter(is_offset)).into_iter().rev() {
        let is_access = |user: &Node| match user.operation() {
            Some(Op::Load | Op::AtomicRMW | Op::AtomicCmpXchg) => user.inputs().next() == Some(offset),
            Some(Op::Store) => user.inputs().nth(1) == Some(offset),
            _ => is_offset(user),
        };
        for user in Vec::from_iter(offset.users().filter(|user| user.block() != offset.block()).filter(is_access)) {
            user.replace_operand(offset, ir.copy_before(offset, user));
        }
        offset.erase_if_unused();
    }
}

/// Reads the block's size before its index. ptxas then keeps the size in a register that the whole warp shares, and
/// most kernels need two fewer for each thread.
pub fn read_block_size_first(ir: &Ir) {
    for register in BLOCK_SIZES.into_iter().filter_map(|name| ir.module.get_function(name)) {
        for read in Vec::from_iter(Node::of(register).users()) {
            let mut places = read.block().into_iter().flat_map(Node::instructions);
            if let Some(first) = places.find(|place| place.operation() == Some(Op::Call)).filter(|&it| it != read) {
                let early = ir.copy_before(read, first);
                Vec::from_iter(read.users()).into_iter().for_each(|user| user.replace_operand(read, early));
                read.erase_if_unused();
            }
        }
    }
}
