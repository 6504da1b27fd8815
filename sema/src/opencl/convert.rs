//! Conversions: the rules for address spaces and handles, vector literals, and the `convert_` and `as_` functions.

use rcuda_builtins::opencl::{Conversion, Rounding};
use rcuda_frontend::syntax::{self as ast, CastKind, ExprKind as E, Op};
use rcuda_frontend::token::Span;
use rcuda_targets::AddressSpace;

use super::Handle;
use super::lanes::Bindings;
use super::types::{GENERIC_SPACE, scalar_of, space_name};
use crate::context::{R, Sema};
use crate::expr::Operand;
use crate::init::Init;
use crate::template::Given;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Whether a pointer into `from` may become one into `to`.
    pub(super) fn space_converts(&self, from: AddressSpace, to: AddressSpace, is_cast: bool) -> bool {
        let is_named = |space| space != AddressSpace::Constant;
        match (from, to) {
            _ if from == to => true,
            // Only a target's builtin gives such a pointer.
            (AddressSpace::Generic, AddressSpace::Private) if !self.has_feature(GENERIC_SPACE) => true,
            (_, AddressSpace::Generic) => is_named(from) && self.has_feature(GENERIC_SPACE),
            (AddressSpace::Generic, _) => is_named(to) && self.has_feature(GENERIC_SPACE) && is_cast,
            _ => false,
        }
    }

    /// Refuses the conversions that C allows and OpenCL C does not. Gives the value if only OpenCL C has it.
    pub fn opencl_conversion(&mut self, value: Expr<'a>, to: Ty<'a>, is_cast: bool) -> R<Option<Expr<'a>>> {
        let (from, to) = (self.types.decayed(value.ty), to.unqualified());
        let reason = match (Handle::of(from), Handle::of(to)) {
            _ if from == to => return Ok(None),
            (None, Some(Handle::Sampler)) if from.is_integral() => return self.constant_sampler(value).map(Some),
            (None, Some(Handle::Event)) if self.is_null_constant(value) => return Ok(None),
            (Some(_), _) | (_, Some(_)) => String::new(),
            _ if from.is_bool() && to.is_vector() && to.element().is_integral() => {
                let lane = self.rvalue(value).map(|truth| self.negated(self.convert(truth, to.element())))?;
                return self.convert_scalar(lane, to).map(Some);
            }
            _ if from.is_vector()
                && to.is_vector()
                && (scalar_of(from), from.lanes()) == (scalar_of(to), to.lanes()) =>
            {
                return self.rvalue(value).map(|value| Some(self.convert(value, to)));
            }
            _ if from.is_vector() => format!("; use convert_{0} or as_{0}", self.type_name(to)),
            _ => match from.pointee().zip(to.pointee()).map(|(a, b)| (a.quals.space, b.quals.space)) {
                Some((a, b)) if !self.space_converts(a, b, is_cast) && !self.is_null_constant(value) => {
                    format!(
                        ": a pointer into the {} space cannot point into the {} space",
                        self.shown(a),
                        self.shown(b)
                    )
                }
                _ => return Ok(None),
            },
        };
        let reason = if from.is_vector() && !to.is_vector() { "" } else { &reason };
        let verb = if is_cast { "cast" } else { "convert" };
        self.error(value.span, format!("cannot {verb} '{}' to '{}'{reason}", self.type_name(from), self.type_name(to)))
    }

    fn shown(&self, space: AddressSpace) -> &'static str {
        space_name(if space == self.private_space() { AddressSpace::Private } else { space })
    }

    /// The sampler that an integer constant describes.
    fn constant_sampler(&mut self, value: Expr<'a>) -> R<Expr<'a>> {
        let bits = self.rvalue(value).and_then(|value| self.integer_of(value, "a sampler"))?;
        let (addressing, filter) = (bits & 0xe, bits >> 4);
        if addressing > 8 || !(0..=2).contains(&filter) {
            return self.error(value.span, "a sampler has one addressing mode and one filter mode");
        }
        let bits = self.int(if filter == 0 { bits | 0x10 } else { bits }, self.types.int, value.span);
        Ok(self.prvalue(ExprKind::Convert(bits), self.handle_type(Handle::Sampler), value.span))
    }

    /// `(float4)(a, b)`, and whatever selects from it. `None` if the cast is no vector literal.
    pub fn vector_literal(
        &mut self,
        ty: Ty<'a>,
        id: &'a ast::TypeId<'a>,
        operand: &'a ast::Expr<'a>,
        span: Span,
    ) -> R<Option<Expr<'a>>> {
        match operand.kind {
            _ if !self.is_opencl() || !ty.is_vector() => Ok(None),
            E::Paren(list) => self.vector_of_list(ty.unqualified(), list, span).map(Some),
            _ => self.with_cast_inside(id, operand, span).map(|expr| self.expr(expr)).transpose(),
        }
    }

    /// The parser took `(float4)(a, b).x` for a cast of `(a, b).x`. This moves the cast to the parentheses.
    fn with_cast_inside(
        &self,
        id: &'a ast::TypeId<'a>,
        expr: &'a ast::Expr<'a>,
        span: Span,
    ) -> Option<&'a ast::Expr<'a>> {
        let inside = |expr| rcuda_frontend::stack::deeper(|| self.with_cast_inside(id, expr, span));
        let kind = match expr.kind {
            E::Paren(_) => E::Cast(CastKind::C, id, expr),
            E::Member { object, arrow: false, name } => E::Member { object: inside(object)?, arrow: false, name },
            E::Binary(Op::Index, vector, index) => E::Binary(Op::Index, inside(vector)?, index),
            _ => return None,
        };
        Some(self.alloc(ast::Expr { kind, span }))
    }

    fn vector_of_list(&mut self, ty: Ty<'a>, mut list: &'a ast::Expr<'a>, span: Span) -> R<Expr<'a>> {
        let mut items = Vec::new();
        while let E::Binary(Op::Comma, earlier, last) = list.kind {
            items.push(last);
            list = earlier;
        }
        let parts = items.into_iter().chain([list]).rev().map(|item| self.value(item)).collect::<R<Vec<_>>>()?;
        match parts[..] {
            [only] => self.cast_value(ty, Operand::Expr(only), span),
            _ => self.vector_of_parts(ty, &parts, span),
        }
    }

    /// A vector of scalars and of the lanes of smaller vectors.
    pub fn vector_of_parts(&mut self, ty: Ty<'a>, parts: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let (mut bindings, mut lanes) = (Bindings::default(), Vec::new());
        let is_mixed = parts.iter().any(|part| part.ty.is_vector());
        for &part in parts {
            let part_type = self.types.lanes(ty.element(), part.ty.lanes());
            let part = self.initialize(part_type, Init::Copy(Operand::Expr(part)), span)?;
            let part = if is_mixed { self.bind_value(&mut bindings, part) } else { part };
            lanes.extend((0..part.ty.lanes()).map(|lane| self.lane(part, lane)));
        }
        if lanes.len() != ty.lanes() as usize {
            let (name, count) = (self.type_name(ty), lanes.len());
            return self.error(span, format!("'{name}' has {} lanes, and this gives {count}", ty.lanes()));
        }
        Ok(self.after(bindings, self.assembled(ty, &lanes, span)))
    }

    pub(super) fn conversion_call(
        &mut self,
        name: &str,
        how: Conversion,
        args: &[Expr<'a>],
        span: Span,
    ) -> R<Expr<'a>> {
        let to = self.numbers(how.element, how.lanes);
        let &[value] = args else { return self.error(span, format!("'{name}' takes one argument")) };
        let value = if value.ty.is_bool() || value.ty.is_enum() { self.promote(value)? } else { value };
        let (from, size) = (value.ty, self.program.size_of(to));
        match (how.keeps_bits, scalar_of(from)) {
            (true, _) if size != self.program.size_of(from) => {
                let message = format!("'{name}' takes {size} bytes, and '{}' has another size", self.type_name(from));
                return self.error(value.span, message);
            }
            (true, Some(_)) => return Ok(self.prvalue(ExprKind::BitCast(value), to, span)),
            (true, None) if from.is_pointer() && Handle::of(from).is_none() => {
                return Ok(self.prvalue(ExprKind::BitCast(self.convert(value, self.types.size)), to, span));
            }
            (false, Some(_)) if from.lanes() == how.lanes => {}
            _ => return self.error(value.span, format!("'{name}' cannot take '{}'", self.type_name(from))),
        }
        let default = if to.element().is_float() { Rounding::Even } else { Rounding::Zero };
        let is_exact = from.element().is_integral() && to.element().is_integral() || from == to;
        let mode = how.rounding.filter(|_| !is_exact).unwrap_or(default);
        if mode == default && !how.saturates {
            return Ok(self.prvalue(ExprKind::Convert(value), to, span));
        }
        let saturates = Given::Value(Operand::Expr(self.int(how.saturates.into(), self.types.bool, span)));
        let given = [Given::Arg(TemplateArg::Type(to.element())), self.given_number(mode as u32, span), saturates];
        let mut bindings = Bindings::default();
        let value = self.bind_value(&mut bindings, value);
        let function = self.library_function("convert", &given, &[self.lane(value, 0)], span)?;
        let lanes = (0..how.lanes).map(|lane| self.call_in_library(function, &[self.lane(value, lane)], span));
        let lanes = lanes.collect::<R<Vec<_>>>()?;
        Ok(self.after(bindings, self.assembled(to, &lanes, span)))
    }
}
