//! Narrowing conversions. nvcc only warns of them, so they are errors only in a [`Trial`](crate::context::Trial).

use crate::constant::{round_float, wrap_int};
use crate::context::{R, Sema};
use crate::expr::Operand;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Checks an item of a braced list, or a template argument, that initialises a `to`.
    pub fn check_narrowing(&mut self, from: Operand<'a>, to: Ty<'a>) -> R<()> {
        let (Some(_), Operand::Expr(mut value), to) = (self.cx.trial, from, to.referent().unqualified()) else {
            return Ok(());
        };
        if !self.is_arithmetic(to) && !to.is_enum() {
            return Ok(());
        }
        if value.ty.is_class() {
            // Any failure here is the initialisation's own.
            let Ok(converted) = self.apply_user_conversion(value, to, false) else { return Ok(()) };
            value = converted;
        }
        let value = self.rvalue(value)?;
        if !self.narrows(value, to) {
            return Ok(());
        }
        self.error(value.span, format!("'{}' is narrowed to '{}'", self.type_name(value.ty), self.type_name(to)))
    }

    fn narrows(&mut self, value: Expr<'a>, to: Ty<'a>) -> bool {
        let width = |repr| match repr {
            Repr::Bool => Some((1, false)),
            Repr::Int { bits, signed } => Some((bits, signed)),
            _ => None,
        };
        let (from, target) = (self.program.repr(value.ty), self.program.repr(to));
        if !self.is_arithmetic(value.ty) {
            return to.is_bool() && !value.ty.is_enum();
        }
        let holds_all = match (from, target, width(from).zip(width(target))) {
            (Repr::Float(a), Repr::Float(b), _) => a <= b,
            (.., Some(((a, is_signed), (b, holds_sign)))) => {
                self.promoted_type(value) == to || if is_signed == holds_sign { a <= b } else { holds_sign && a < b }
            }
            _ => false,
        };
        !holds_all
            && match (self.literal_of(value).map(|literal| literal.kind), target) {
                (Some(ExprKind::Float(number)), Repr::Float(kind)) => {
                    number.is_finite() && round_float(number, kind).is_infinite()
                }
                (Some(ExprKind::Int(number)), Repr::Float(kind)) => round_float(number as f64, kind) as i128 != number,
                (Some(ExprKind::Int(number)), _) => {
                    width(target).is_none_or(|(bits, signed)| wrap_int(number, bits, signed) != number)
                }
                _ => true,
            }
    }
}
