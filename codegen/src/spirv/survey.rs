//! What each function does, itself or through those that it calls, that its callers must provide for.

use llvm_sys::LLVMValueKind::LLVMInstructionValueKind;
use llvm_sys::{LLVMFastMathAllowContract, LLVMOpcode};
use rcuda_targets::{AddressSpace, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::SUBGROUP_SIZE;
use super::spaces::space_of;
use crate::llvm::Node;

pub struct Survey<'m> {
    /// The variables whose size the launch gives, all of which start at one address.
    pub dynamic_shared: Vec<Node<'m>>,
    /// Those variables, and the functions that need their address.
    pub sharing: FxHashSet<Node<'m>>,
    pub trapping: FxHashSet<Node<'m>>,
    /// The functions with a product that must not be fused with a sum.
    pub unfused: FxHashSet<Node<'m>>,
    pub subgroup_sizes: FxHashMap<Node<'m>, u32>,
}

impl<'m> Survey<'m> {
    pub fn new(functions: &[Node<'m>], variables: &[Node<'m>], target: &Target) -> Self {
        // AMD's run time gives such a variable its address, and has a trap.
        let is_plain = target.triple().vendor().is_none();
        let is_dynamic =
            |it: &Node| is_plain && it.is_declaration() && space_of(*it, target) == Some(AddressSpace::Shared);
        let dynamic_shared = Vec::from_iter(variables.iter().copied().filter(is_dynamic));
        let is_unfused = |it: &Node| {
            it.opcode() == Some(LLVMOpcode::LLVMFMul) && it.fast_math_flags() & LLVMFastMathAllowContract == 0
        };
        let instructions = functions.iter().flat_map(|function| function.blocks()).flat_map(Node::instructions);
        let sized = |&function: &Node<'m>| {
            let size: u32 = function.property(SUBGROUP_SIZE)?.parse().ok()?;
            Some(dependents([function]).into_iter().map(move |dependent| (dependent, size)))
        };
        Survey {
            sharing: dependents(dynamic_shared.iter().copied()),
            dynamic_shared,
            trapping: dependents(
                functions.iter().copied().filter(|function| is_plain && function.name() == "llvm.trap"),
            ),
            unfused: dependents(instructions.filter(is_unfused)),
            subgroup_sizes: functions.iter().filter_map(sized).flatten().collect(),
        }
    }
}

/// These values, the functions that hold or use them, and so on up to the kernels.
fn dependents<'m>(seeds: impl IntoIterator<Item = Node<'m>>) -> FxHashSet<Node<'m>> {
    let (mut found, mut waiting) = (FxHashSet::default(), Vec::from_iter(seeds));
    while let Some(node) = waiting.pop() {
        if node.kind() == LLVMInstructionValueKind {
            waiting.push(node.function());
        } else if found.insert(node) {
            waiting.extend(node.users());
        }
    }
    found
}

/// The functions that only calls by name reach, so that their parameters and results are the module's own affair.
pub fn only_called<'m>(functions: &[Node<'m>]) -> FxHashSet<Node<'m>> {
    let is_own = |&function: &Node<'m>| {
        let is_call = |user: Node| user.direct_callee() == Some(function) && user.arguments().all(|it| it != function);
        !function.is_declaration() && !super::is_exported(function) && function.users().all(is_call)
    };
    functions.iter().copied().filter(is_own).collect()
}
