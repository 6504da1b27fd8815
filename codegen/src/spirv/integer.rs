//! Arithmetic on integers of any width. SPIR-V's opcodes name the operations, and Rust's operators the unsigned ones.

use std::ops;

use rspirv::spirv::Op;

use super::types::{Lane, Ty};
use super::value::Val;
use super::wide;

/// Each operation that reads its operands as signed, and the one that does not.
const SIGNED: [(Op, Op); 7] = [
    (Op::SDiv, Op::UDiv),
    (Op::SRem, Op::UMod),
    (Op::ShiftRightArithmetic, Op::ShiftRightLogical),
    (Op::SLessThan, Op::ULessThan),
    (Op::SLessThanEqual, Op::ULessThanEqual),
    (Op::SGreaterThan, Op::UGreaterThan),
    (Op::SGreaterThanEqual, Op::UGreaterThanEqual),
];

pub fn unsigned(op: Op) -> Op {
    SIGNED.iter().find(|pair| pair.0 == op).map_or(op, |pair| pair.1)
}

/// A second operand: a value, or a constant of the first one's type.
pub trait Second<'m> {
    fn beside(self, first: Val<'m>) -> Val<'m>;
}

impl<'m> Second<'m> for Val<'m> {
    fn beside(self, _: Val<'m>) -> Val<'m> {
        self
    }
}

impl<'m> Second<'m> for i128 {
    fn beside(self, first: Val<'m>) -> Val<'m> {
        first.like(self)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident,)*) => {$(
        impl<'m, S: Second<'m>> ops::$name<S> for Val<'m> {
            type Output = Self;

            fn $method(self, other: S) -> Self {
                self.arithmetic(Op::$op, other)
            }
        }
    )*};
}

operators! {
    Add add IAdd,
    Sub sub ISub,
    Mul mul IMul,
    Rem rem UMod,
    BitAnd bitand BitwiseAnd,
    BitOr bitor BitwiseOr,
    BitXor bitxor BitwiseXor,
    Shl shl ShiftLeftLogical,
    Shr shr ShiftRightLogical,
}

impl ops::Not for Val<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}

impl<'m> Val<'m> {
    pub fn arithmetic(self, op: Op, other: impl Second<'m>) -> Self {
        let (other, is_signed) = (other.beside(self), unsigned(op) != op);
        let emit = |op| self.module.emit(op, self.ty, &[self.id, other.id]);
        match (self.ty.bits(), op) {
            (1, Op::BitwiseAnd | Op::IMul) => emit(Op::LogicalAnd),
            (1, Op::BitwiseOr) => emit(Op::LogicalOr),
            (1, Op::BitwiseXor | Op::IAdd | Op::ISub) => emit(Op::LogicalNotEqual),
            (8 | 16 | 32 | 64, _) => emit(op),
            _ if self.ty == self.ty.container() => wide::arithmetic(op, self, other),
            (bits, _) => {
                let other = other.filled(is_signed && op != Op::ShiftRightArithmetic);
                self.filled(is_signed).arithmetic(op, other).trimmed(bits)
            }
        }
    }

    pub fn compare(self, op: Op, other: impl Second<'m>) -> Self {
        let [left, right] = [self, other.beside(self)].map(|value| value.filled(unsigned(op) != op));
        match left.ty.is_split() {
            true => wide::compare(op, left, right),
            false => self.module.emit(op, self.ty.of(Lane::Int(1)), &[left.id, right.id]),
        }
    }

    pub fn equals(self, other: impl Second<'m>) -> Self {
        self.compare(Op::IEqual, other)
    }

    pub fn differs(self, other: impl Second<'m>) -> Self {
        self.compare(Op::INotEqual, other)
    }

    /// Unsigned `<`.
    pub fn is_below(self, other: impl Second<'m>) -> Self {
        self.compare(Op::ULessThan, other)
    }

    pub fn is_negative(self) -> Self {
        self.compare(Op::SLessThan, 0)
    }

    /// Every bit as the sign is.
    pub fn signs(self) -> Self {
        self.arithmetic(Op::ShiftRightArithmetic, i128::from(self.ty.bits() - 1))
    }

    pub fn negated_if(self, condition: Self) -> Self {
        condition.select(self.like(0) - self, self)
    }

    /// This where it compares so with `other`, and `other` elsewhere: a minimum or a maximum.
    pub fn preferred(self, comparison: Op, other: impl Second<'m>) -> Self {
        let other = other.beside(self);
        self.compare(comparison, other).select(self, other)
    }

    /// Extends or truncates each lane.
    pub fn resize(self, bits: u32, is_signed: bool) -> Self {
        let (module, ty) = (self.module, self.ty.of(Lane::Int(bits)));
        if ty == self.ty {
            return self;
        }
        let (full, container) = (self.filled(is_signed), ty.container());
        let resized = if full.ty == container {
            full
        } else if container.is_split() {
            let mut limbs = if full.ty.is_split() { full.parts() } else { vec![full.resize(64, is_signed)] };
            let above = if is_signed { limbs[limbs.len() - 1].signs() } else { module.zero(Ty::LONG) };
            limbs.resize(container.bits() as usize / 64, above);
            module.assemble(container, &limbs)
        } else if full.ty.is_split() {
            full.parts()[0].resize(container.bits(), false)
        } else {
            full.apply(if is_signed { Op::SConvert } else { Op::UConvert }, container)
        };
        resized.trimmed(bits)
    }

    /// The number in all the bits of its container.
    pub fn filled(self, is_signed: bool) -> Self {
        let container = self.ty.container();
        match container.bits() - self.ty.bits() {
            _ if self.ty.bits() == 1 => {
                self.select(self.module.int(container, if is_signed { -1 } else { 1 }), self.module.zero(container))
            }
            spare @ 1.. if is_signed => {
                (self.viewed(container) << i128::from(spare)).arithmetic(Op::ShiftRightArithmetic, i128::from(spare))
            }
            _ => self.viewed(container),
        }
    }

    /// The low bits of a number that fills their container.
    fn trimmed(self, bits: u32) -> Self {
        let ty = self.ty.of(Lane::Int(bits));
        match bits {
            1 => (self & 1).differs(0),
            _ if ty == self.ty => self,
            _ => (self & self.module.int(ty, -1).viewed(self.ty)).viewed(ty),
        }
    }
}
