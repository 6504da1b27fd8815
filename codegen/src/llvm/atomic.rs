//! Atomic instructions with a synchronisation scope, and the metadata of memory accesses.

use inkwell::values::{AsValueRef, BasicMetadataValueEnum, BasicValue, InstructionValue};
use inkwell::{AtomicOrdering, AtomicRMWBinOp};
use llvm_sys::core;

use super::{Ir, Type, UNNAMED, Value};

/// A memory order, and the name that the target's back end has for a scope.
#[derive(Clone, Copy)]
pub struct Synchrony {
    pub order: AtomicOrdering,
    pub scope: &'static str,
}

impl<'c> Ir<'c> {
    pub fn scope_id(&self, name: &str) -> u32 {
        // SAFETY: the context is live, and the name comes with its length.
        unsafe { core::LLVMGetSyncScopeID(self.context.raw(), name.as_ptr().cast(), name.len()) }
    }

    fn synchronise(&self, access: &impl AsValueRef, how: Synchrony) {
        // SAFETY: the callers pass a load, a store or a fence.
        unsafe {
            core::LLVMSetOrdering(access.as_value_ref(), how.order.into());
            core::LLVMSetAtomicSyncScopeID(access.as_value_ref(), self.scope_id(how.scope));
        }
    }

    pub fn atomic_load(&self, ty: Type<'c>, pointer: Value<'c>, how: Synchrony) -> Value<'c> {
        let value = self.load(ty, pointer, self.bit_width(ty) / 8);
        self.synchronise(&value, how);
        value
    }

    pub fn atomic_store(&self, value: Value<'c>, pointer: Value<'c>, how: Synchrony) {
        self.synchronise(&self.store(value, pointer, self.bit_width(value.get_type()) / 8), how);
    }

    /// Returns the old value.
    pub fn atomic_update(&self, op: AtomicRMWBinOp, pointer: Value<'c>, value: Value<'c>, how: Synchrony) -> Value<'c> {
        let (builder, scope) = (self.builder.as_mut_ptr(), self.scope_id(how.scope));
        let (pointer, value) = (pointer.as_value_ref(), value.as_value_ref());
        // SAFETY: the builder and the operands are live.
        unsafe {
            Value::new(core::LLVMBuildAtomicRMWSyncScope(builder, op.into(), pointer, value, how.order.into(), scope))
        }
    }

    /// Returns the old value, and whether it was `expected` and so gave way to `new`.
    pub fn compare_and_swap(
        &self,
        pointer: Value<'c>,
        [expected, new]: [Value<'c>; 2],
        how: Synchrony,
    ) -> (Value<'c>, Value<'c>) {
        let failure = match how.order {
            AtomicOrdering::Release => AtomicOrdering::Monotonic,
            AtomicOrdering::AcquireRelease => AtomicOrdering::Acquire,
            order => order,
        };
        let (builder, scope) = (self.builder.as_mut_ptr(), self.scope_id(how.scope));
        let [pointer, expected, new] = [pointer, expected, new].map(|value| value.as_value_ref());
        let (success, failure) = (how.order.into(), failure.into());
        // SAFETY: the builder and the operands are live.
        let pair = unsafe {
            Value::new(core::LLVMBuildAtomicCmpXchgSyncScope(builder, pointer, expected, new, success, failure, scope))
        };
        (self.extract(pair, 0), self.extract(pair, 1))
    }

    pub fn fence(&self, how: Synchrony) -> InstructionValue<'c> {
        let (builder, scope) = (self.builder.as_mut_ptr(), self.scope_id(how.scope));
        // SAFETY: the builder is live, and a fence is an instruction.
        unsafe { InstructionValue::new(core::LLVMBuildFenceSyncScope(builder, how.order.into(), scope, UNNAMED)) }
    }

    /// Attaches a node of these members to an instruction, as its metadata of this kind.
    pub fn annotate(&self, instruction: InstructionValue<'c>, kind: &str, members: &[BasicMetadataValueEnum<'c>]) {
        instruction.set_metadata(self.context.metadata_node(members), self.context.get_kind_id(kind)).ok();
    }

    /// [`Self::annotate`], for the instruction that made a value.
    pub fn annotated(&self, value: Value<'c>, kind: &str, members: &[BasicMetadataValueEnum<'c>]) -> Value<'c> {
        if let Some(instruction) = value.as_instruction_value() {
            self.annotate(instruction, kind, members);
        }
        value
    }

    /// Loads memory that nothing writes while the kernel runs.
    pub fn load_invariant(&self, ty: Type<'c>, pointer: Value<'c>, align: u64) -> Value<'c> {
        self.as_invariant(self.load(ty, pointer, align))
    }

    /// Says the same of an existing load.
    pub fn as_invariant(&self, load: Value<'c>) -> Value<'c> {
        self.annotated(load, "invariant.load", &[])
    }
}
