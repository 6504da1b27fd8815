//! The conditional operator.

use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::Span;

use super::Operand;
use crate::context::{R, Sema};
use crate::convert::bit_field_of;
use crate::init::Init;
use crate::tree::*;

type Arms<'a> = (Expr<'a>, Expr<'a>);

impl<'a> Sema<'a> {
    pub(super) fn conditional(
        &mut self,
        condition: &'a ast::Expr<'a>,
        then: Option<&'a ast::Expr<'a>>,
        otherwise: &'a ast::Expr<'a>,
        span: Span,
    ) -> R<Expr<'a>> {
        let (mut test, mut before) = (self.expr(condition)?, None);
        let then = match then {
            Some(then) => self.expr(then)?,
            None => {
                let (first, saved) = self.rvalue(test).map(|value| self.saved(value))?;
                (before, test) = (Some(first), saved);
                saved
            }
        };
        let otherwise = self.expr(otherwise)?;
        if self.is_opencl()
            && let Some(result) = self.opencl_conditional([test, then, otherwise], span)?
        {
            return Ok(before.map_or(result, |before| self.sequence(before, result)));
        }
        let condition = self.condition(test)?;
        let Some((then, otherwise)) = self.unify_arms(then, otherwise)? else {
            let (a, b) = (self.type_name(then.ty), self.type_name(otherwise.ty));
            return self.error(span, format!("the arms of '?:' have no one common type: they are '{a}' and '{b}'"));
        };
        let result = self.node(ExprKind::Conditional { condition, then, otherwise }, then.ty, then.category, span);
        Ok(before.map_or(result, |before| self.sequence(before, result)))
    }

    fn unify_arms(&mut self, a: Expr<'a>, b: Expr<'a>) -> R<Option<Arms<'a>>> {
        // `throw` takes the other arm's type.
        match (a.kind, b.kind) {
            (ExprKind::Refused(_), _) if a.ty.is_void() => {
                return Ok(Some((self.node(a.kind, b.ty, b.category, a.span), b)));
            }
            (_, ExprKind::Refused(_)) if b.ty.is_void() => {
                return Ok(Some((a, self.node(b.kind, a.ty, a.category, b.span))));
            }
            _ => {}
        }
        if a.ty.is_void() || b.ty.is_void() {
            let is_allowed = a.ty.is_void() == b.ty.is_void() || !self.is_cxx();
            return is_allowed.then(|| Ok((self.void_of(a)?, self.void_of(b)?))).transpose();
        }
        if let Some(places) = self.unify_places(a, b)? {
            return Ok(Some(places));
        }
        if a.ty.is_class() || b.ty.is_class() { self.unify_classes(a, b) } else { self.unify_values(a, b) }
    }

    pub(super) fn void_of(&mut self, expr: Expr<'a>) -> R<Expr<'a>> {
        self.discarded(expr).map(|expr| self.prvalue(ExprKind::Convert(expr), self.types.void, expr.span))
    }

    /// Two places of one category stay places, if their types differ only in qualifiers or by derivation.
    fn unify_places(&mut self, a: Expr<'a>, b: Expr<'a>) -> R<Option<Arms<'a>>> {
        if !self.is_cxx() || !a.is_place() || a.category != b.category || bit_field_of(a).or(bit_field_of(b)).is_some()
        {
            return Ok(None);
        }
        let ty = match (self.reference_distance(a, b.ty), self.reference_distance(b, a.ty)) {
            _ if a.ty.is_array() && !a.ty.same_unqualified(b.ty) => return Ok(None),
            (Some(_), _) => b.ty.qualified(a.ty.quals),
            (_, Some(_)) => a.ty.qualified(b.ty.quals),
            _ => return Ok(None),
        };
        let mut retyped = |place| self.place_as(place, ty).map(|place| self.alloc(ExprNode { ty, ..*place }));
        Ok(Some((retyped(a)?, retyped(b)?)))
    }

    fn unify_classes(&mut self, a: Expr<'a>, b: Expr<'a>) -> R<Option<Arms<'a>>> {
        let (x, y) = (self.types.decayed(a.ty), self.types.decayed(b.ty));
        let is_related = self.base_distance(x, y, a.span).or(self.base_distance(y, x, a.span)).is_some();
        let allows_user = self.is_cxx() && !is_related;
        let (to_second, to_first) =
            (self.conversion(Operand::Expr(a), y, allows_user), self.conversion(Operand::Expr(b), x, allows_user));
        let (x, y) = match (to_second, to_first) {
            _ if x == y => (x, x),
            (Some(_), None) => (y, y),
            (None, Some(_)) => (x, x),
            (Some(_), Some(_)) => return Ok(None),
            (None, None) => match (&self.built_in_types(a)[..], &self.built_in_types(b)[..]) {
                (&[x], &[y]) if !x.is_class() && !y.is_class() => (x, y),
                _ => return Ok(None),
            },
        };
        let arms = (
            self.initialize(x, Init::Copy(Operand::Expr(a)), a.span)?,
            self.initialize(y, Init::Copy(Operand::Expr(b)), b.span)?,
        );
        if x != y {
            return self.unify_values(arms.0, arms.1);
        }
        let is_const = self.is_cxx()
            && x.is_class()
            && [a, b].iter().any(|arm| arm.ty.quals.is_const && (is_related || arm.ty.same_unqualified(x)));
        let typed = |arm: Expr<'a>| self.alloc(ExprNode { ty: x.qualified(Quals { is_const, ..Quals::NONE }), ..*arm });
        Ok(Some((typed(arms.0), typed(arms.1))))
    }

    fn unify_values(&mut self, a: Expr<'a>, b: Expr<'a>) -> R<Option<Arms<'a>>> {
        if self.is_cxx() && self.types.decayed(a.ty) == self.types.decayed(b.ty) {
            return Ok(Some((self.rvalue(a)?, self.rvalue(b)?)));
        }
        let (a, b) = (self.promote(a)?, self.promote(b)?);
        match self.balance(a, b)? {
            None => self
                .composite_pointer(a, b)
                .map(|ty| Ok((self.convert_scalar(a, ty)?, self.convert_scalar(b, ty)?)))
                .transpose(),
            balanced => Ok(balanced),
        }
    }
}
