//! Atomic operations and fences. Lowering has made every update relaxed, with fences round it for any stronger order.

use llvm_sys::LLVMAtomicOrdering::*;
use llvm_sys::LLVMAtomicRMWBinOp::*;

use super::Writer;
use super::code::{Class, Operand, define, emit};
use super::memory::{Address, GENERIC, GLOBAL, SHARED};
use super::value::{Kind, Shape, Value};
use crate::llvm::Node;

impl<'m> Writer<'_, 'm> {
    fn scope(&self, node: Node<'m>) -> Option<&'static str> {
        self.module.scopes.into_iter().find(|scope| scope.0 == node.scope()).map(|scope| scope.1)
    }

    /// The order and the scope of an atomic load or store.
    pub(super) fn consistency(&self, node: Node<'m>) -> Option<&'m str> {
        let order = match node.ordering() {
            LLVMAtomicOrderingMonotonic => "relaxed",
            LLVMAtomicOrderingAcquire => "acquire",
            LLVMAtomicOrderingRelease => "release",
            _ => return None,
        };
        Some(self.module.arena.alloc_str(&format!(".{order}.{}", self.scope(node)?)))
    }

    pub(super) fn fence(&mut self, node: Node<'m>) -> Option<()> {
        let order = if node.ordering() == LLVMAtomicOrderingSequentiallyConsistent { "sc" } else { "acq_rel" };
        let scope = self.scope(node)?;
        emit!(self, "fence.{order}.{scope}");
        Some(())
    }

    fn atomic_address(&mut self, node: Node<'m>) -> Option<Address<'m>> {
        self.reachable_address(node.operand(0)).filter(|address| matches!(address.space, GENERIC | GLOBAL | SHARED))
    }

    pub(super) fn update(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        let kind = Shape::of(node)?.scalar().filter(|_| node.ordering() == LLVMAtomicOrderingMonotonic)?;
        let (address, mut operand, bits) = (self.atomic_address(node)?, self.operand(node.operand(1))?, kind.bits());
        let name = match (node.update(), kind) {
            (LLVMAtomicRMWBinOpFAdd, Kind::Float | Kind::Double) => "add.f",
            (LLVMAtomicRMWBinOpFAdd, Kind::Half) if self.has("ptx63") => "add.noftz.f",
            (LLVMAtomicRMWBinOpFAdd, Kind::Brain) if self.has_arithmetic(kind) => "add.noftz.bf",
            (LLVMAtomicRMWBinOpUIncWrap, Kind::WORD) => "inc.u",
            (LLVMAtomicRMWBinOpUDecWrap, Kind::WORD) => "dec.u",
            (update, Kind::WORD | Kind::LONG) => match update {
                LLVMAtomicRMWBinOpXchg => "exch.b",
                LLVMAtomicRMWBinOpAdd => "add.u",
                LLVMAtomicRMWBinOpSub => {
                    operand = define!(self, kind.class(), "neg.s{bits} {}, {operand}");
                    "add.u"
                }
                LLVMAtomicRMWBinOpAnd => "and.b",
                LLVMAtomicRMWBinOpOr => "or.b",
                LLVMAtomicRMWBinOpXor => "xor.b",
                LLVMAtomicRMWBinOpMin => "min.s",
                LLVMAtomicRMWBinOpMax => "max.s",
                LLVMAtomicRMWBinOpUMin => "min.u",
                LLVMAtomicRMWBinOpUMax => "max.u",
                _ => return None,
            },
            _ => return None,
        };
        let old = self.code.register(kind.class());
        emit!(self, "atom{}.{name}{bits} {old}, {address}, {operand}", address.space_name());
        Some(self.one(Operand::Register(old)))
    }

    /// Gives the old value, and whether it was the expected one.
    pub(super) fn compare_and_swap(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        let kind = match Shape::of(node.operand(1))?.scalar()? {
            Kind::Int(16) if self.has("ptx63") => Kind::Half,
            kind @ (Kind::WORD | Kind::LONG) => kind,
            _ => return None,
        };
        let scope = self.scope(node).filter(|_| node.success_ordering() == LLVMAtomicOrderingMonotonic)?;
        let (address, lanes) = (self.atomic_address(node)?, [self.lane(node.operand(1))?, self.lane(node.operand(2))?]);
        let [expected, new] = lanes.map(|lane| self.natural(lane, kind));
        let (old, bits) = (self.code.register(kind.class()), kind.bits());
        emit!(self, "atom.relaxed.{scope}{}.cas.b{bits} {old}, {address}, {expected}, {new}", address.space_name());
        let is_stored = define!(self, Class::Predicate, "setp.eq.b{bits} {}, {old}, {expected}");
        Some(self.module.arena.alloc([Operand::Register(old).into(), is_stored.into()]))
    }
}
