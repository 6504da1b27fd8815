//! Operators on scalars and, lane by lane, on vectors.

use inkwell::values::{BasicValue, FastMathFlags, InstructionOpcode as Op};
use inkwell::{FloatPredicate, IntPredicate};
use rcuda_sema::tree::{BinaryOp, CompareOp, Expr, FloatKind, Repr, Ty, UnaryOp};

use super::Body;
use crate::llvm::{Value, built, constant};

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// The flags that the options allow on floating-point arithmetic.
    pub fn float_flags(&self) -> FastMathFlags {
        if self.options.float.contract { FastMathFlags::AllowContract } else { FastMathFlags::empty() }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Expr<'a>) -> Value<'c> {
        let value = self.value(operand);
        match (op, self.lane_repr(operand.ty)) {
            (UnaryOp::Not, _) => self.ir.not(value),
            (UnaryOp::Negate, Repr::Float(_)) => self.ir.with_flags(self.ir.negate_float(value), self.float_flags()),
            (UnaryOp::Negate, _) => self.binary(BinaryOp::Sub, operand.ty, self.zero(operand.ty), value),
        }
    }

    pub(super) fn binary(&self, op: BinaryOp, ty: Ty<'a>, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        if let Repr::Float(kind) = self.lane_repr(ty) {
            return self.float_binary(op, kind, left, right);
        }
        let by_sign = |signed, unsigned| if self.is_signed(ty) { signed } else { unsigned };
        let opcode = match op {
            BinaryOp::Add => Op::Add,
            BinaryOp::Sub => Op::Sub,
            BinaryOp::Mul => Op::Mul,
            BinaryOp::Div => by_sign(Op::SDiv, Op::UDiv),
            BinaryOp::Rem => by_sign(Op::SRem, Op::URem),
            BinaryOp::Shl => return self.shift(Op::Shl, left, right),
            BinaryOp::Shr => return self.shift(by_sign(Op::AShr, Op::LShr), left, right),
            BinaryOp::And => Op::And,
            BinaryOp::Or => Op::Or,
            BinaryOp::Xor => Op::Xor,
        };
        let result = self.ir.binary(opcode, left, right);
        if matches!(opcode, Op::Add | Op::Sub | Op::Mul)
            && matches!(self.program.repr(ty), Repr::Int { bits: 32.., signed: true })
            && let Some(instruction) = result.as_instruction_value()
        {
            instruction.set_no_signed_wrap_flag(true).ok();
        }
        result
    }

    /// A count that is known to be too large shifts every bit out, as the hardware does with one that is not known.
    fn shift(&self, op: Op, value: Value<'c>, count: Value<'c>) -> Value<'c> {
        let ty = value.get_type();
        let width = self.ir.bit_width(ty);
        match (constant(count).is_some_and(|count| count >= width), op) {
            (false, _) => self.ir.binary(op, value, count),
            (true, Op::AShr) => self.ir.binary(op, value, self.ir.int(ty, (width - 1).into())),
            (true, _) => ty.const_zero(),
        }
    }

    fn float_binary(&self, op: BinaryOp, kind: FloatKind, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let (ir, modes) = (self.ir, self.options.float);
        let result = match op {
            BinaryOp::Add => ir.binary(Op::FAdd, left, right),
            BinaryOp::Sub => ir.binary(Op::FSub, left, right),
            BinaryOp::Mul => ir.binary(Op::FMul, left, right),
            BinaryOp::Div if kind == FloatKind::Float && !modes.precise_division => {
                self.backend.approximate_quotient(ir, left, right, modes)
            }
            BinaryOp::Div => ir.binary(Op::FDiv, left, right),
            _ => unreachable!("{op:?} takes integers"),
        };
        ir.with_flags(result, self.float_flags())
    }

    /// An `i1`, or a vector of them.
    pub(super) fn compare(&self, op: CompareOp, ty: Ty<'a>, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        use {FloatPredicate as F, IntPredicate as I};
        let (signed, unsigned, float) = match op {
            CompareOp::Eq => (I::EQ, I::EQ, F::OEQ),
            CompareOp::Ne => (I::NE, I::NE, F::UNE),
            CompareOp::Lt => (I::SLT, I::ULT, F::OLT),
            CompareOp::Le => (I::SLE, I::ULE, F::OLE),
            CompareOp::Gt => (I::SGT, I::UGT, F::OGT),
            CompareOp::Ge => (I::SGE, I::UGE, F::OGE),
        };
        match self.lane_repr(ty) {
            Repr::Float(_) => self.ir.compare_floats(float, left, right),
            Repr::Int { signed: true, .. } => self.ir.compare(signed, left, right),
            _ => self.ir.compare(unsigned, left, right),
        }
    }

    pub(super) fn distance(&mut self, end: Expr<'a>, start: Expr<'a>) -> Value<'c> {
        let ir = self.ir;
        let size = end.ty.pointee().map_or(1, |element| self.program.size_of(element));
        let [end, start] = [end, start].map(|pointer| ir.cast(Op::PtrToInt, self.value(pointer), ir.int_type(64)));
        let bytes = ir.binary(Op::Sub, end, start);
        if size <= 1 {
            return bytes;
        }
        let size = ir.i64(size as i64).into_int_value();
        built(ir.builder.build_int_exact_signed_div(bytes.into_int_value(), size, "")).into()
    }
}
