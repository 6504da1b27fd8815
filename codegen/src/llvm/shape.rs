//! What the writers need to know of a function's blocks and of its address computations.

use inkwell::targets::TargetData;
use inkwell::values::InstructionOpcode;
use llvm_sys::LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;
use llvm_sys::prelude::LLVMValueRef;
use rustc_hash::FxHashSet;

use super::{Node, Type};

/// A part of an address that is not constant: `index` objects of type `element`, each of `size` bytes.
#[derive(Clone, Copy)]
pub struct Step<'c> {
    pub index: Node<'c>,
    pub element: Type<'c>,
    pub size: u64,
}

// See `analyses.cpp` and `outline.cpp`.
unsafe extern "C" {
    fn rcuda_count_tangles(function: LLVMValueRef) -> u32;
    fn rcuda_longest_ladder(function: LLVMValueRef) -> u32;
    fn rcuda_is_too_long(function: LLVMValueRef) -> bool;
    fn rcuda_known_low_bits(instruction: LLVMValueRef, bits: &mut u64) -> u32;
}

impl<'c> Node<'c> {
    /// How many loops of a function have a jump into their middle.
    pub fn tangles(self) -> u32 {
        self.measure(rcuda_count_tangles)
    }

    /// The most places of a function that follow one another and can each be jumped to, as cases that fall through can.
    pub fn longest_ladder(self) -> u32 {
        self.measure(rcuda_longest_ladder)
    }

    /// Whether the `outline` pass would cut a function.
    pub fn is_too_long(self) -> bool {
        self.measure(rcuda_is_too_long)
    }

    fn measure<T>(self, measure: unsafe extern "C" fn(LLVMValueRef) -> T) -> T {
        assert!(self.as_function().is_some() && !self.is_declaration());
        // SAFETY: each of these measures takes a live function with a body.
        unsafe { measure(self.0) }
    }

    /// The blocks of a function that can be reached, each before its successors but for those that close loops.
    pub fn reverse_post_order(self) -> Vec<Self> {
        let (mut order, mut seen) = (Vec::new(), FxHashSet::from_iter(self.blocks().next()));
        let mut path = Vec::from_iter(self.blocks().next().map(|entry| (entry, entry.terminator().successors())));
        while let Some((block, successors)) = path.last_mut() {
            match successors.rfind(|&next| seen.insert(next)) {
                Some(next) => path.push((next, next.terminator().successors())),
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }

    /// How many of an integer's low bits are known, up to 16, and what they are.
    pub fn known_low_bits(self) -> (u32, u64) {
        let (mut bits, is_asked) = (0, self.operation().is_some() && self.bits().is_some());
        // SAFETY: the value is a live instruction that yields an integer.
        (if is_asked { unsafe { rcuda_known_low_bits(self.0, &mut bits) } } else { 0 }, bits)
    }

    /// The pointer of a load or a store, and the value that it moves.
    pub fn access(self) -> Option<(Self, Self)> {
        match self.operation()? {
            InstructionOpcode::Load => Some((self.operand(0), self)),
            InstructionOpcode::Store => Some((self.operand(1), self.operand(0))),
            _ => None,
        }
    }

    /// Whether this is a load or a store that is neither volatile nor atomic.
    pub fn is_plain_access(self) -> bool {
        self.access().is_some() && !self.is_volatile() && self.ordering() == LLVMAtomicOrderingNotAtomic
    }

    /// The size of a stack slot in bytes; `None` for any other value.
    pub fn slot_size(self, layout: &TargetData) -> Option<u64> {
        let count = self.inputs().next().filter(|_| self.operation() == Some(InstructionOpcode::Alloca))?.integer()?;
        layout.get_abi_size(&self.allocated_type()?).checked_mul(count as u64)
    }

    /// What a `getelementptr` adds to its pointer: a constant number of bytes, and the steps.
    pub fn steps(self, layout: &TargetData) -> Option<(i64, Vec<Step<'c>>)> {
        let (mut element, mut offset, mut steps) = (self.indexed_type()?, 0i64, Vec::new());
        for (depth, index) in self.operands().skip(1).enumerate() {
            match (depth, element) {
                (0, _) => {}
                (_, Type::ArrayType(array)) => element = array.get_element_type(),
                (_, Type::VectorType(vector)) => element = vector.get_element_type(),
                (_, Type::StructType(record)) => {
                    let field = index.integer()? as u32;
                    offset = offset.wrapping_add(layout.offset_of_element(&record, field)? as i64);
                    element = record.get_field_type_at_index(field)?;
                    continue;
                }
                _ => return None,
            }
            let size = layout.get_abi_size(&element);
            match index.integer() {
                Some(count) => offset = offset.wrapping_add(count.wrapping_mul(size as i64)),
                None => steps.extend((size > 0).then_some(Step { index, element, size })),
            }
        }
        Some((offset, steps))
    }
}
