//! Moves instructions to where instruction selection and ptxas make the most of them.

use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rustc_hash::FxHashMap;

use super::loops;
use crate::llvm::{Ir, Node, body};

/// In instructions.
const LONG_LOOP: usize = 400;
/// At most this many instructions go back into a loop for one operand.
const LONGEST_SUNK_CHAIN: u32 = 5;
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

/// Takes back into long loops what is cheap to compute from one register. Registers are scarce there, and ptxas can move
/// an instruction out of a loop more readily than into one.
pub fn sink_into_long_loops<'c>(ir: &Ir<'c>, function: FunctionValue<'c>) {
    if body(function).nth(LONG_LOOP).is_none() {
        return;
    }
    // Inner loops come first, and keep their blocks.
    let (loops, mut homes) = (loops::find(function), FxHashMap::default());
    for found in &loops {
        let long = found.instructions().nth(LONG_LOOP).map(|_| found);
        found.blocks.iter().for_each(|&block| _ = homes.entry(block).or_insert(long));
    }
    if homes.values().all(Option::is_none) {
        return;
    }
    let is_free = |value: &Node| value.operation().is_none_or(|it| it == Op::AddrSpaceCast);
    let is_cheap = |it: &Node| {
        use Op::*;
        matches!(it.operation(), Some(GetElementPtr | SExt | ZExt | Add | Sub | Shl | LShr | And | Or | Xor | ICmp))
            && it.inputs().filter(|input| !is_free(input)).count() <= 1
    };
    // From the end, so that an instruction follows the copies of those that use it.
    let mut depths = FxHashMap::<Node, u32>::default();
    for value in Vec::from_iter(body(function).filter(is_cheap)).into_iter().rev() {
        let is_far = |user: &Node| {
            let home = user.block().and_then(|block| *homes.get(&block)?);
            user.operation() != Some(Op::Phi) && home.is_some_and(|it| !it.contains(value))
        };
        for user in Vec::from_iter(value.users().filter(is_far)) {
            let depth = depths.get(&user).map_or(1, |depth| depth + 1);
            if depth <= LONGEST_SUNK_CHAIN {
                let copy = ir.copy_before(value, user);
                user.replace_operand(value, copy);
                depths.insert(copy, depth);
            }
        }
        value.erase_if_unused();
    }
}

/// Reads the block's size before its index. ptxas then keeps the size in a register that the whole warp shares, and
/// most kernels need two fewer for each thread.
pub fn read_block_size_first(ir: &Ir) {
    for register in BLOCK_SIZES.into_iter().filter_map(|name| ir.module.get_function(name)) {
        for read in Vec::from_iter(Node::of(register).users()) {
            let mut places = read.block().into_iter().flat_map(Node::instructions);
            if let Some(first) = places.find(|place| place.operation() == Some(Op::Call)).filter(|&it| it != read) {
                move_before(ir, read, first);
            }
        }
    }
}

/// Most kernels start by sending surplus threads away. Those are spared what only the others need.
pub fn sink_past_guard<'c>(ir: &Ir<'c>, function: FunctionValue<'c>) -> Option<()> {
    let entry = Node::of(function).blocks().next()?;
    let [first, second] = Vec::from_iter(entry.terminator().successors())[..] else { return None };
    let is_exit = |block: Node| {
        block.instructions().next().is_some_and(|it| it.operation() == Some(Op::Return) && it.inputs().count() == 0)
    };
    let (rest, _) =
        [(first, second), (second, first)].into_iter().find(|pair| is_exit(pair.1) && pair.0.has_one_use())?;
    let mut place = rest.instructions().next().filter(|it| it.operation() != Some(Op::Phi))?;
    for instruction in Vec::from_iter(entry.instructions()).into_iter().rev() {
        let is_address =
            matches!(instruction.operation(), Some(Op::AddrSpaceCast | Op::GetElementPtr | Op::Shl | Op::Mul));
        if is_address && instruction.users().all(|user| user.block() != Some(entry)) {
            place = move_before(ir, instruction, place);
        }
    }
    Some(())
}

/// Gives the instruction in its new place.
fn move_before<'c>(ir: &Ir<'c>, instruction: Node<'c>, place: Node<'c>) -> Node<'c> {
    let moved = ir.copy_before(instruction, place);
    instruction.replace_with(moved);
    instruction.erase_if_unused();
    moved
}
