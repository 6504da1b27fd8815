//! Operators, where OpenCL C departs from C with GNU's vectors.

use rcuda_frontend::syntax::Op;
use rcuda_frontend::token::Span;
use rcuda_targets::AddressSpace;

use super::{Bindings, Handle};
use crate::context::{R, Sema};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// The result, if it is not C's.
    pub fn opencl_unary(&mut self, op: Op, operand: Expr<'a>, span: Span) -> R<Option<Expr<'a>>> {
        match (op, operand.kind) {
            (Op::Amp, _) if Handle::of(operand.ty) == Some(Handle::Event) => Ok(None),
            _ if Handle::of(operand.ty).is_some() => self.invalid_operands(op, &[operand], span),
            (Op::PlusPlus | Op::MinusMinus, _) if operand.ty.is_vector() && operand.ty.element().is_float() => {
                self.invalid_operands(op, &[operand], span)
            }
            (Op::Bang, _) if operand.ty.is_vector() => self.against_zero(CompareOp::Eq, operand).map(Some),
            // A local constant has become read-only data, but its address is a private one.
            (Op::Amp, ExprKind::Global(_)) if operand.ty.quals.space == AddressSpace::Generic => {
                let copy = self.rvalue(operand).and_then(|value| self.materialize(value))?;
                Ok(Some(self.prvalue(
                    ExprKind::AddressOf(copy),
                    self.types.pointer(copy.ty.qualified(Quals::CONST)),
                    span,
                )))
            }
            _ => Ok(None),
        }
    }

    /// Checks the operands of a binary or compound operator, and gives the result if it is not C's.
    pub fn opencl_binary(&mut self, op: Op, left: Expr<'a>, right: Expr<'a>, span: Span) -> R<Option<Expr<'a>>> {
        let plain = op.compounded().unwrap_or(op);
        let has_handle = Handle::of(left.ty).or(Handle::of(right.ty)).is_some();
        match (plain, left.ty.is_vector(), right.ty.is_vector()) {
            (Op::Comma, ..) => Ok(None),
            (Op::Shl | Op::Shr, false, true) => self.invalid_operands(op, &[left, right], span),
            _ if has_handle => self.invalid_operands(op, &[left, right], span),
            (Op::Index | Op::Shl | Op::Shr, ..) | (Op::AmpAmp | Op::PipePipe, false, false) => Ok(None),
            (_, false, false) => self.check_shared_space(left, right, span).map(|()| None),
            (Op::AmpAmp | Op::PipePipe, ..) => {
                let Some((a, b)) = self.balanced_vectors(left, right)? else {
                    return self.invalid_operands(op, &[left, right], span);
                };
                let (a, b) = (self.against_zero(CompareOp::Ne, a)?, self.against_zero(CompareOp::Ne, b)?);
                Ok(Some(self.combined(if op == Op::AmpAmp { BinaryOp::And } else { BinaryOp::Or }, a, b)))
            }
            _ => self.check_scalar_operand(left, right).map(|()| None),
        }
    }

    /// A count has as many bits as it takes to name a bit of the value. `None` if it has the wrong type.
    pub fn shift_count(&mut self, value: Ty<'a>, count: Expr<'a>) -> R<Option<Expr<'a>>> {
        let mask = i128::from(self.program.size_of(value.element())) * 8 - 1;
        Ok(match count.kind {
            ExprKind::Int(number) => {
                Some(self.convert_scalar(self.int(number & mask, self.types.int, count.span), value)?)
            }
            _ if count.ty.is_vector() && count.ty.lanes() != value.lanes() => None,
            _ => {
                let mask = self.convert_scalar(self.int(mask, self.types.int, count.span), value)?;
                Some(self.convert_scalar(count, value).map(|count| self.combined(BinaryOp::And, count, mask))?)
            }
        })
    }

    /// A scalar beside a vector may not lose its value to the vector's lanes. A constant is taken as it is meant.
    fn check_scalar_operand(&mut self, left: Expr<'a>, right: Expr<'a>) -> R<()> {
        let (vector, scalar) = if left.ty.is_vector() { (left.ty, right) } else { (right.ty, left) };
        let (lane, ty) = (vector.element(), scalar.ty);
        let is_wider = ty.is_float() == lane.is_float() && self.program.size_of(ty) > self.program.size_of(lane);
        if !self.is_arithmetic(ty) || !is_wider && ty.is_float() <= lane.is_float() {
            return Ok(());
        }
        if is_wider && self.rvalue(scalar).map(|value| self.literal_of(value))?.is_some() {
            return Ok(());
        }
        let (ty, vector) = (self.type_name(ty.unqualified()), self.type_name(vector.unqualified()));
        self.error(scalar.span, format!("'{ty}' has a greater rank than the lanes of '{vector}'; cast it"))
    }

    /// Two pointers can be compared, subtracted or chosen between only if one's space holds the other's.
    fn check_shared_space(&mut self, a: Expr<'a>, b: Expr<'a>, span: Span) -> R<()> {
        let (first, second) = (self.types.decayed(a.ty), self.types.decayed(b.ty));
        let Some((x, y)) = first.pointee().zip(second.pointee()) else { return Ok(()) };
        let (x, y) = (x.quals.space, y.quals.space);
        if self.space_converts(x, y, false)
            || self.space_converts(y, x, false)
            || self.is_null_constant(a)
            || self.is_null_constant(b)
        {
            return Ok(());
        }
        let (first, second) = (self.type_name(first), self.type_name(second));
        self.error(span, format!("'{first}' and '{second}' point into different address spaces"))
    }

    fn balanced_vectors(&mut self, a: Expr<'a>, b: Expr<'a>) -> R<Option<(Expr<'a>, Expr<'a>)>> {
        self.check_scalar_operand(a, b)?;
        let (a, b) = (self.rvalue(a)?, self.rvalue(b)?);
        self.balance(a, b)
    }

    /// Compares each lane of a vector with zero.
    pub(super) fn against_zero(&mut self, op: CompareOp, vector: Expr<'a>) -> R<Expr<'a>> {
        let (value, zero) = (self.rvalue(vector)?, self.zero(vector.ty, vector.span));
        Ok(self.prvalue(ExprKind::Compare(op, value, zero), self.mask_type(value.ty), vector.span))
    }

    /// Checks the operands of `?:`. With a vector for a condition, it chooses lane by lane and evaluates both arms.
    pub fn opencl_conditional(&mut self, [test, then, otherwise]: [Expr<'a>; 3], span: Span) -> R<Option<Expr<'a>>> {
        if let Some(handle) = [test, then, otherwise]
            .into_iter()
            .find(|operand| Handle::of(operand.ty).is_some_and(|it| it != Handle::Event))
        {
            return self.error(handle.span, format!("'?:' cannot be applied to '{}'", self.type_name(handle.ty)));
        }
        if !test.ty.is_vector() {
            return self.check_shared_space(then, otherwise, span).map(|()| None);
        }
        let mask = self.mask_type(test.ty);
        let arms = match self.is_arithmetic(then.ty) && self.is_arithmetic(otherwise.ty) {
            true => Some(self.spread_arms([then, otherwise], test.ty)?),
            false => self.balanced_vectors(then, otherwise)?,
        };
        let Some((a, b)) = arms.filter(|arms| test.ty.element().is_integral() && self.mask_type(arms.0.ty) == mask)
        else {
            let [test, a, b] = [test, then, otherwise].map(|operand| self.type_name(operand.ty.unqualified()));
            return self.error(span, format!("a condition of type '{test}' cannot choose between '{a}' and '{b}'"));
        };
        let mut bindings = Bindings::default();
        let chosen = self.top_bits(test).map(|chosen| self.bind_value(&mut bindings, chosen))?;
        let others = self.prvalue(ExprKind::Unary(UnaryOp::Not, chosen), mask, span);
        let [from_a, from_b] = [(a, chosen), (b, others)]
            .map(|(arm, kept)| self.combined(BinaryOp::And, self.prvalue(ExprKind::BitCast(arm), mask, span), kept));
        let bits = self.combined(BinaryOp::Or, from_a, from_b);
        Ok(Some(self.after(bindings, self.prvalue(ExprKind::BitCast(bits), a.ty, span))))
    }

    /// Two scalar arms as vectors with the condition's lanes. Nothing is promoted.
    fn spread_arms(&mut self, arms: [Expr<'a>; 2], condition: Ty<'a>) -> R<(Expr<'a>, Expr<'a>)> {
        let (a, b) = (self.rvalue(arms[0])?, self.rvalue(arms[1])?);
        let element = if a.ty == b.ty { a.ty } else { self.common_arithmetic(a.ty, b.ty) };
        let ty = self.types.lanes(element, condition.lanes());
        Ok((self.convert_scalar(a, ty)?, self.convert_scalar(b, ty)?))
    }

    /// All ones in each lane whose top bit is set.
    pub(super) fn top_bits(&mut self, vector: Expr<'a>) -> R<Expr<'a>> {
        let signed = self.rvalue(vector).map(|value| self.convert(value, self.mask_type(value.ty)))?;
        self.against_zero(CompareOp::Lt, signed)
    }
}
