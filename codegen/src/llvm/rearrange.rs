//! What the pipeline asks of any value, and the changes that it makes to the instructions of a finished function.
//!
//! A node must not be used once its value is erased.

use std::{ptr, slice};

use inkwell::attributes::Attribute;
use inkwell::values::{AsValueRef, BasicMetadataValueEnum, FunctionValue, InstructionOpcode as Op, InstructionValue};
use llvm_sys::prelude::LLVMValueRef;
use llvm_sys::{LLVMAttributeFunctionIndex, core, debuginfo};
use rustc_hash::FxHashSet;

use super::read::{node, optional};
use super::{Ir, Node, Type, Value};

const LOOP: &str = "llvm.loop";

/// A property of a loop, such as `llvm.loop.unroll.count`, and its number if it has one.
pub type LoopProperty<'a> = (&'a str, Option<u32>);

/// The instructions of a function, block by block.
pub fn body<'c>(function: FunctionValue<'c>) -> impl Iterator<Item = Node<'c>> {
    Node::of(function).blocks().flat_map(Node::instructions)
}

impl<'c> Node<'c> {
    pub fn of(value: impl AsValueRef + 'c) -> Self {
        node(value.as_value_ref())
    }

    /// The same value, as an operand for the builder.
    pub fn value(self) -> Value<'c> {
        // SAFETY: the value is live, and inkwell checks that its type is a basic one.
        unsafe { Value::new(self.0) }
    }

    /// Applies one of LLVM's `IsA` functions.
    fn is(self, kind: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> bool {
        // SAFETY: these functions take any live value.
        unsafe { !kind(self.0).is_null() }
    }

    /// `None` for what is not an instruction.
    pub fn operation(self) -> Option<Op> {
        self.opcode().filter(|_| self.is(core::LLVMIsAInstruction)).map(Op::from)
    }

    /// `None` for what is not an instruction.
    pub fn block(self) -> Option<Self> {
        // SAFETY: only an instruction is asked, and its block is live.
        self.operation().map(|_| node(unsafe { core::LLVMBasicBlockAsValue(core::LLVMGetInstructionParent(self.0)) }))
    }

    /// The width of an integer value.
    pub fn bits(self) -> Option<u32> {
        self.ty().filter(|ty| ty.is_int_type()).map(Type::into_int_type).map(|ty| ty.get_bit_width())
    }

    /// An instruction's operands. Other values have none.
    pub fn inputs(self) -> impl Iterator<Item = Self> {
        self.operation().into_iter().flat_map(move |_| self.operands())
    }

    /// Whether this is a sum, a difference, a product or a left shift that is known not to overflow.
    pub fn never_wraps(self, is_signed: bool) -> bool {
        let flag = if is_signed { core::LLVMGetNSW } else { core::LLVMGetNUW };
        // SAFETY: these operations have both flags.
        matches!(self.operation(), Some(Op::Add | Op::Sub | Op::Mul | Op::Shl)) && unsafe { flag(self.0) != 0 }
    }

    /// Takes back what a `getelementptr` promises about its result.
    pub fn allow_any_address(self) {
        assert!(self.operation() == Some(Op::GetElementPtr));
        // SAFETY: the instruction is live, and has these flags.
        unsafe { core::LLVMGEPSetNoWrapFlags(self.0, 0) }
    }

    /// Whether this calls anything but an intrinsic that each thread runs by itself.
    pub fn is_opaque_call(self) -> bool {
        let convergent = Attribute::get_named_enum_kind_id("convergent");
        // SAFETY: only a call is asked for its callee, which for an intrinsic is a function.
        self.operation() == Some(Op::Call)
            && (!self.is(core::LLVMIsAIntrinsicInst)
                || unsafe {
                    let callee = core::LLVMGetCalledValue(self.0);
                    !core::LLVMGetEnumAttributeAtIndex(callee, LLVMAttributeFunctionIndex, convergent).is_null()
                })
    }

    /// Makes an instruction use `new` wherever it uses `old`, which has the same type.
    pub fn replace_operand(self, old: Self, new: Self) {
        for (index, _) in (0..).zip(self.inputs()).filter(|&(_, operand)| operand == old) {
            // SAFETY: the instruction has this operand.
            unsafe { core::LLVMSetOperand(self.0, index, new.0) }
        }
    }

    /// Exchanges the operands of a binary operation.
    pub fn swap_operands(self) {
        assert!(self.is(core::LLVMIsABinaryOperator));
        for (index, operand) in [(0, self.operand(1)), (1, self.operand(0))] {
            // SAFETY: the instruction has two operands of one type.
            unsafe { core::LLVMSetOperand(self.0, index, operand.0) }
        }
    }

    /// Makes every user of this use `new`, which has the same type.
    pub fn replace_with(self, new: Self) {
        assert!(self.ty() == new.ty());
        // SAFETY: both values are live.
        unsafe { core::LLVMReplaceAllUsesWith(self.0, new.0) }
    }

    /// Erases an instruction if nothing uses it.
    pub fn erase_if_unused(self) {
        if self.operation().is_some() && self.users().next().is_none() {
            // SAFETY: nothing refers to the instruction.
            unsafe { core::LLVMInstructionEraseFromParent(self.0) }
        }
    }

    /// Erases an unused address or integer, and then what only served to compute it.
    pub fn erase_with_inputs(self) {
        let mut pending = vec![self];
        while let Some(next) = pending.pop() {
            use Op::*;
            let is_pure = matches!(next.operation(), Some(GetElementPtr | SExt | ZExt | Add | Sub | Or | Mul | Shl));
            if is_pure && next.users().next().is_none() {
                let inputs = Vec::from_iter(next.inputs());
                next.erase_if_unused();
                pending.retain(|it| !inputs.contains(it));
                pending.extend(FxHashSet::from_iter(inputs));
            }
        }
    }

    /// The properties of the loop that this branch closes.
    pub fn loop_properties(self) -> Vec<LoopProperty<'c>> {
        let read = |property: Self| {
            let parts = property.parts();
            Some((parts.first()?.text()?, parts.get(1).and_then(|number| number.integer()).map(|it| it as u32)))
        };
        self.metadata(LOOP).map(Node::parts).unwrap_or_default().into_iter().filter_map(read).collect()
    }

    /// The operands of metadata that stands as a value.
    fn parts(self) -> Vec<Self> {
        if !self.is(core::LLVMIsAMDNode) {
            return Vec::new();
        }
        // SAFETY: the value is a metadata node, and the buffer has room for all its operands.
        unsafe {
            let mut parts = vec![ptr::null_mut(); core::LLVMGetMDNodeNumOperands(self.0) as usize];
            core::LLVMGetMDNodeOperands(self.0, parts.as_mut_ptr());
            parts.into_iter().filter_map(optional).collect()
        }
    }

    /// The text of a metadata string, which lives as long as its context.
    fn text(self) -> Option<&'c str> {
        let mut length = 0;
        // SAFETY: LLVM gives the extent of a string, and null for any other value.
        unsafe {
            let start = core::LLVMGetMDString(self.0, &mut length);
            (!start.is_null()).then(|| str::from_utf8(slice::from_raw_parts(start.cast(), length as usize)).ok())?
        }
    }
}

impl<'c> Ir<'c> {
    pub fn position_before(&self, instruction: Node<'c>) {
        assert!(instruction.operation().is_some());
        // SAFETY: the instruction is live.
        self.builder.position_before(&unsafe { InstructionValue::new(instruction.0) });
    }

    /// Makes the builder insert after an instruction that does not end its block.
    pub fn position_after(&self, instruction: Node<'c>) {
        assert!(instruction.block().is_some_and(|block| block.terminator() != instruction));
        // SAFETY: the instruction is live, and has a next.
        self.builder.position_before(&unsafe { InstructionValue::new(core::LLVMGetNextInstruction(instruction.0)) });
    }

    /// Puts a copy of one instruction before another.
    pub fn copy_before(&self, instruction: Node<'c>, place: Node<'c>) -> Node<'c> {
        assert!(instruction.operation().is_some() && place.operation().is_some());
        let builder = self.builder.as_mut_ptr();
        // SAFETY: both are live instructions, and the block takes the copy.
        unsafe {
            let copy = core::LLVMInstructionClone(instruction.0);
            core::LLVMPositionBuilderBefore(builder, place.0);
            core::LLVMInsertIntoBuilder(builder, copy);
            node(copy)
        }
    }

    /// Replaces the properties of the loop that the branch `latch` closes.
    pub fn annotate_loop(&self, latch: Node<'c>, properties: &[LoopProperty]) {
        assert!(latch.operation().is_some());
        let describe = |&(name, number): &LoopProperty| {
            let mut parts: Vec<BasicMetadataValueEnum> = vec![self.context.metadata_string(name).into()];
            parts.extend(number.map(|number| BasicMetadataValueEnum::from(self.i32(number.into()))));
            self.context.metadata_node(&parts).as_value_ref()
        };
        let context = self.context.raw();
        // SAFETY: a loop's node starts with itself. The temporary stands in for it, and replacing that frees it.
        unsafe {
            let itself = debuginfo::LLVMTemporaryMDNode(context, ptr::null_mut(), 0);
            let mut operands = vec![itself];
            operands.extend(properties.iter().map(|property| core::LLVMValueAsMetadata(describe(property))));
            let node = core::LLVMMDNodeInContext2(context, operands.as_mut_ptr(), operands.len());
            debuginfo::LLVMMetadataReplaceAllUsesWith(itself, node);
            core::LLVMSetMetadata(latch.0, self.context.get_kind_id(LOOP), core::LLVMMetadataAsValue(context, node));
        }
    }
}
