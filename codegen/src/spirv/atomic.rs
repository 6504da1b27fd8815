//! Atomic operations. SPIR-V has them for integers of 32 and 64 bits; the others are loops over a whole word.

use llvm_sys::{LLVMAtomicOrdering as Order, LLVMAtomicRMWBinOp as Update};
use rspirv::spirv::{Capability, MemorySemantics as Semantics, Op, OpenclStd100Op as Std, Scope, Word};

use super::float;
use super::module::Module;
use super::types::Ty;
use super::value::Val;

/// Which threads an operation is atomic for, and how it orders their other accesses to global and shared memory.
#[derive(Clone, Copy)]
pub struct Ordering {
    scope: Scope,
    order: Semantics,
}

impl Ordering {
    pub fn new(scope: Scope, order: Order) -> Self {
        let order = match order {
            Order::LLVMAtomicOrderingAcquire => Semantics::ACQUIRE,
            Order::LLVMAtomicOrderingRelease => Semantics::RELEASE,
            Order::LLVMAtomicOrderingAcquireRelease => Semantics::ACQUIRE_RELEASE,
            Order::LLVMAtomicOrderingSequentiallyConsistent => Semantics::SEQUENTIALLY_CONSISTENT,
            _ => Semantics::RELAXED,
        };
        Self { scope, order }
    }

    /// What remains for an operation that stores nothing.
    fn reading(self) -> Self {
        let order = match self.order {
            Semantics::RELEASE => Semantics::RELAXED,
            Semantics::ACQUIRE_RELEASE => Semantics::ACQUIRE,
            order => order,
        };
        Self { order, ..self }
    }

    /// The ids of the scope and the semantics.
    pub fn operands(self, module: &Module) -> [Word; 2] {
        let memories = Semantics::WORKGROUP_MEMORY | Semantics::CROSS_WORKGROUP_MEMORY;
        let semantics = if self.order == Semantics::RELAXED { self.order } else { self.order | memories };
        [self.scope as Word, semantics.bits()].map(|number| module.int(Ty::WORD, number.into()).id)
    }
}

/// An object that is accessed atomically, as the bits of the word that holds it.
pub struct Atomic<'m> {
    word: Val<'m>,
    word_type: Ty,
    /// Where in the word an object that is narrower starts.
    shift: Option<Val<'m>>,
    ty: Ty,
    ordering: Ordering,
}

impl<'m> Atomic<'m> {
    /// `None` if a number of type `ty` is too wide.
    pub fn new(pointer: Val<'m>, ty: Ty, ordering: Ordering) -> Option<Self> {
        let module = pointer.module;
        let (word, word_type, shift) = match ty.bits() * ty.lanes {
            8 | 16 => {
                let excess = pointer.address() & 3;
                let word = pointer.step(module.type_id(Ty::BYTE), excess.like(0) - excess, false);
                (word, Ty::WORD, Some(excess.resize(32, false) << 3))
            }
            32 => (pointer, Ty::WORD, None),
            64 => {
                module.require(Capability::Int64Atomics);
                (pointer, Ty::LONG, None)
            }
            _ => return None,
        };
        Some(Self { word: word.pointing_to(module.type_id(word_type)), word_type, shift, ty, ordering })
    }

    pub fn load(&self) -> Val<'m> {
        self.object_in(self.instruction(Op::AtomicLoad, self.ordering, &[]))
    }

    pub fn store(&self, value: Val<'m>) {
        if self.shift.is_some() {
            self.modify(|_| value);
        } else {
            let [scope, semantics] = self.ordering.operands(value.module);
            value.module.perform(Op::AtomicStore, &[self.word.id, scope, semantics, self.bits_of(value).id]);
        }
    }

    /// Returns the old value, and whether it was `expected` and so gave way to `new`.
    pub fn compare_and_swap(&self, expected: Val<'m>, new: Val<'m>) -> [Val<'m>; 2] {
        let old = match self.shift {
            Some(_) => self.modify(|old| old.equals(expected).select(new, old)),
            None => self.swap_word(expected, new),
        };
        [old, old.equals(expected)]
    }

    /// Returns the old value, or `None` for an update that is not known.
    pub fn update(&self, update: Update, value: Val<'m>) -> Option<Val<'m>> {
        use Update::*;
        let (instruction, apply): (_, fn(Val<'m>, Val<'m>) -> Val<'m>) = match update {
            LLVMAtomicRMWBinOpXchg => (Some(Op::AtomicExchange), |_, b| b),
            LLVMAtomicRMWBinOpAdd => (Some(Op::AtomicIAdd), |a, b| a + b),
            LLVMAtomicRMWBinOpSub => (Some(Op::AtomicISub), |a, b| a - b),
            LLVMAtomicRMWBinOpAnd => (Some(Op::AtomicAnd), |a, b| a & b),
            LLVMAtomicRMWBinOpOr => (Some(Op::AtomicOr), |a, b| a | b),
            LLVMAtomicRMWBinOpXor => (Some(Op::AtomicXor), |a, b| a ^ b),
            LLVMAtomicRMWBinOpMax => (Some(Op::AtomicSMax), |a, b| a.preferred(Op::SGreaterThan, b)),
            LLVMAtomicRMWBinOpMin => (Some(Op::AtomicSMin), |a, b| a.preferred(Op::SLessThan, b)),
            LLVMAtomicRMWBinOpUMax => (Some(Op::AtomicUMax), |a, b| a.preferred(Op::UGreaterThan, b)),
            LLVMAtomicRMWBinOpUMin => (Some(Op::AtomicUMin), |a, b| a.preferred(Op::ULessThan, b)),
            LLVMAtomicRMWBinOpNand => (None, |a, b| !(a & b)),
            LLVMAtomicRMWBinOpUIncWrap => (None, |a, b| a.is_below(b).select(a + 1, a.like(0))),
            // Zero wraps to the largest number, which is no less than any limit.
            LLVMAtomicRMWBinOpUDecWrap => (None, |a, b| (a - 1).preferred(Op::ULessThan, b)),
            LLVMAtomicRMWBinOpFAdd => (None, |a, b| float::arithmetic(Op::FAdd, &[a, b])),
            LLVMAtomicRMWBinOpFSub => (None, |a, b| float::arithmetic(Op::FSub, &[a, b])),
            LLVMAtomicRMWBinOpFMax => (None, |a, b| float::library(Std::fmax, &[a, b])),
            LLVMAtomicRMWBinOpFMin => (None, |a, b| float::library(Std::fmin, &[a, b])),
            _ => return None,
        };
        Some(match instruction.filter(|_| self.shift.is_none()) {
            Some(op) => self.object_in(self.instruction(op, self.ordering, &[self.bits_of(value).id])),
            None => self.modify(|old| apply(old, value)),
        })
    }

    /// Replaces the object with a function of its old value, and returns that.
    fn modify(&self, function: impl FnOnce(Val<'m>) -> Val<'m>) -> Val<'m> {
        let first = self.instruction(Op::AtomicLoad, Ordering { order: Semantics::RELAXED, ..self.ordering }, &[]);
        let [old] = self.word.module.repeat([first], |[seen]| {
            let old = self.object_in(seen);
            let new = self.bits_of(function(old));
            let new = self.shift.map_or(new, |shift| seen ^ (self.bits_of(old) ^ new) << shift);
            let found = self.swap_word(seen, new);
            ([found], found.equals(seen))
        });
        self.object_in(old)
    }

    fn swap_word(&self, expected: Val<'m>, new: Val<'m>) -> Val<'m> {
        let [_, on_failure] = self.ordering.reading().operands(new.module);
        self.instruction(Op::AtomicCompareExchange, self.ordering, &[on_failure, new.id, expected.id])
    }

    fn instruction(&self, op: Op, ordering: Ordering, rest: &[Word]) -> Val<'m> {
        let module = self.word.module;
        module.emit(op, self.word_type, &[&[self.word.id], &ordering.operands(module)[..], rest].concat())
    }

    fn object_in(&self, word: Val<'m>) -> Val<'m> {
        self.shift.map_or(word, |shift| word >> shift).resize(self.ty.bits() * self.ty.lanes, false).bitcast(self.ty)
    }

    /// A value as the low bits of a word.
    fn bits_of(&self, value: Val<'m>) -> Val<'m> {
        value.bitcast(Ty::int(self.ty.bits() * self.ty.lanes)).resize(self.word_type.bits(), false)
    }
}
