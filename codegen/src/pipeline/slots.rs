//! Frees arrays of one element from the stack. Templates make them, and index them with values that can only be zero.

use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};

use crate::llvm::Node;

/// Points each load and store that is as large as its stack slot at the slot itself, and says whether there were any.
pub fn drop_needless_indices(layout: &TargetData, function: FunctionValue) -> bool {
    let mut has_changed = false;
    for slot in Vec::from_iter(Node::of(function).blocks().take(1).flat_map(Node::instructions)) {
        let Some(size) = slot.slot_size(layout) else { continue };
        let is_whole = |value: Node| value.ty().is_some_and(|ty| layout.get_store_size(&ty) == size);
        let mut addresses = Vec::from_iter(elements_of(slot));
        while let Some(address) = addresses.pop() {
            addresses.extend(elements_of(address));
            for access in Vec::from_iter(address.users()) {
                let value = match access.operation() {
                    Some(Op::Load) => Some(access),
                    Some(Op::Store) => access.inputs().next().filter(|&stored| stored != address),
                    _ => None,
                };
                if value.is_some_and(is_whole) {
                    access.replace_operand(address, slot);
                    has_changed = true;
                }
            }
        }
    }
    has_changed
}

fn elements_of(address: Node) -> impl Iterator<Item = Node> {
    address.users().filter(|user| user.operation() == Some(Op::GetElementPtr))
}
