//! Finds where each generic pointer really points, so that only code that mixes address spaces needs the generic one.
//!
//! Knowledge flows through address arithmetic, phis and selections, and into and out of the module's own functions.

use llvm_sys::LLVMOpcode::*;
use rcuda_targets::{AddressSpace, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::survey::only_called;
use crate::llvm::{Node, Type, space_number};

pub struct Spaces<'m> {
    /// The space of each generic pointer, and of each function's result. One that is always null has no entry.
    found: FxHashMap<Key<'m>, AddressSpace>,
    /// The functions whose callers are all known.
    pub own: FxHashSet<Node<'m>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key<'m> {
    Value(Node<'m>),
    Result(Node<'m>),
}

/// The space that a pointer's type names.
pub fn space_of(pointer: Node, target: &Target) -> Option<AddressSpace> {
    type_space(pointer.ty()?, target)
}

pub fn type_space(ty: Type, target: &Target) -> Option<AddressSpace> {
    Some(target.address_space(space_number(ty)?.try_into().ok()?))
}

struct Inference<'m, 't> {
    target: &'t Target,
    /// Where each pointer flows to.
    edges: FxHashMap<Key<'m>, Vec<Key<'m>>>,
    /// Spaces that a pointer has been found to point into, and that are yet to be passed on.
    findings: Vec<(Key<'m>, AddressSpace)>,
}

impl<'m> Spaces<'m> {
    pub fn infer(functions: &[Node<'m>], target: &Target) -> Self {
        let own = only_called(functions);
        let mut inference = Inference { target, edges: FxHashMap::default(), findings: Vec::new() };
        for &function in functions {
            if !own.contains(&function) {
                let keys = function.parameters().map(Key::Value).chain([Key::Result(function)]);
                inference.findings.extend(keys.map(|key| (key, AddressSpace::Generic)));
            }
            function.blocks().flat_map(Node::instructions).for_each(|it| inference.visit(it, function, &own));
        }
        let mut found = FxHashMap::default();
        while let Some((key, space)) = inference.findings.pop() {
            let space = if found.get(&key).is_none_or(|&known| known == space) { space } else { AddressSpace::Generic };
            if found.insert(key, space) != Some(space) {
                inference.findings.extend(inference.edges.get(&key).into_iter().flatten().map(|&next| (next, space)));
            }
        }
        Spaces { found, own }
    }

    /// The space of a generic pointer that is a parameter, a result or the value of an instruction.
    pub fn get(&self, key: Key<'m>) -> AddressSpace {
        self.found.get(&key).copied().unwrap_or(AddressSpace::Global)
    }
}

impl<'m> Inference<'m, '_> {
    fn visit(&mut self, instruction: Node<'m>, function: Node<'m>, own: &FxHashSet<Node<'m>>) {
        let key = Key::Value(instruction);
        if let Some(callee) = instruction.direct_callee().filter(|callee| own.contains(callee)) {
            for (argument, parameter) in instruction.arguments().zip(callee.parameters()) {
                self.flow(argument, Key::Value(parameter));
            }
            return self.edges.entry(Key::Result(callee)).or_default().push(key);
        }
        match instruction.opcode() {
            Some(LLVMRet) => instruction.operands().for_each(|result| self.flow(result, Key::Result(function))),
            _ if space_of(instruction, self.target) != Some(AddressSpace::Generic) => {}
            Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMFreeze | LLVMPHI | LLVMSelect) => {
                instruction.operands().for_each(|source| self.flow(source, key));
            }
            _ => self.findings.push((key, AddressSpace::Generic)),
        }
    }

    fn flow(&mut self, source: Node<'m>, to: Key<'m>) {
        match space_of(source, self.target) {
            None => {}
            Some(_) if source.is_blank() => {}
            Some(AddressSpace::Generic) if !source.is_constant() => {
                self.edges.entry(Key::Value(source)).or_default().push(to);
            }
            Some(AddressSpace::Generic) if matches!(source.opcode(), Some(LLVMGetElementPtr | LLVMAddrSpaceCast)) => {
                self.flow(source.operand(0), to);
            }
            Some(space) => self.findings.push((to, space)),
        }
    }
}
