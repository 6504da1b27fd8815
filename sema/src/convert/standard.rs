//! Conversions between types that are not classes.

use rcuda_frontend::diagnostic::Warning;
use rcuda_targets::AddressSpace;

use super::{Conversion, Rank};
use crate::constant::{round_float, wrap_int};
use crate::context::{R, Sema};
use crate::tree::*;

/// Whether a pointer to `from` becomes a pointer to `to` by adding qualifiers alone, or by dropping `noexcept`.
fn adds_qualifiers<'a>(mut from: Ty<'a>, mut to: Ty<'a>) -> bool {
    if from.adds_noexcept_to(to) {
        return true;
    }
    let mut is_all_const = true;
    loop {
        if !to.quals.includes(from.quals) || !is_all_const && !from.quals.includes(to.quals) {
            return false;
        }
        is_all_const &= to.quals.is_const;
        match (from.pointee(), to.pointee()) {
            (Some(a), Some(b)) if a.quals.space == b.quals.space => (from, to) = (a, b),
            _ => return from.same_unqualified(to),
        }
    }
}

impl<'a> Sema<'a> {
    /// In C++ a literal zero or `nullptr`. In C any constant zero, also when cast to `void *`.
    pub fn is_null_constant(&mut self, expr: Expr<'a>) -> bool {
        match expr.kind {
            _ if expr.ty.is_nullptr() => true,
            ExprKind::Int(0) => matches!(expr.ty.kind(), TypeKind::Int(_)),
            _ if self.is_cxx() || expr.is_place() => false,
            ExprKind::Zero => expr.ty == self.declared_pointer(self.types.void),
            _ => {
                expr.ty.is_integral() && matches!(self.literal_of(expr), Some(ExprNode { kind: ExprKind::Int(0), .. }))
            }
        }
    }

    pub(super) fn standard_conversion(&mut self, expr: Expr<'a>, to: Ty<'a>) -> Option<Conversion<'a>> {
        let from = self.types.decayed(expr.ty);
        let rank = match (*from.kind(), *to.kind()) {
            _ if from == to => Rank::Exact,
            (TypeKind::Pointer(_) | TypeKind::MemberPointer { .. }, TypeKind::Bool) => Rank::PointerToBool,
            (TypeKind::Enum(id), _)
                if self.enums[id].is_fixed && !self.enums[id].is_scoped && self.program.enums[id].underlying == to =>
            {
                Rank::ToUnderlying
            }
            (TypeKind::Float(FloatKind::Float), TypeKind::Float(FloatKind::Double)) => Rank::Promotion,
            (_, TypeKind::Int(_)) if self.is_integer_like(from) && self.promoted_type(expr) == to => Rank::Promotion,
            (_, TypeKind::Bool | TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Vector { .. })
                if self.is_arithmetic(from) =>
            {
                Rank::Conversion
            }
            (_, TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::NullPtr)
                if self.is_null_constant(expr) =>
            {
                Rank::Conversion
            }
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => return self.pointer_conversion(expr, a, b, to),
            (TypeKind::MemberPointer { class: x, member: a }, TypeKind::MemberPointer { class: y, member: b })
                if adds_qualifiers(a, b) =>
            {
                if x == y {
                    Rank::Exact
                } else {
                    self.base_distance(y, x, expr.span).map(|_| Rank::Conversion)?
                }
            }
            _ => return None,
        };
        Some(Conversion::ranked(rank, to))
    }

    fn pointer_conversion(
        &mut self,
        expr: Expr<'a>,
        from: Ty<'a>,
        pointee: Ty<'a>,
        to: Ty<'a>,
    ) -> Option<Conversion<'a>> {
        if from.quals.space != pointee.quals.space && pointee.quals.space != AddressSpace::Generic {
            return None;
        }
        if adds_qualifiers(from, pointee) {
            return Some(Conversion::ranked(Rank::Exact, to));
        }
        // Old code passes literals as `char *`, and nvcc only warns.
        if self.is_string_literal(expr) && from.same_unqualified(pointee) {
            return Some(Conversion::ranked(Rank::Conversion, to));
        }
        let distance = if pointee.is_void() && !from.is_function() {
            Some(u32::MAX)
        } else {
            self.base_distance(from, pointee, expr.span)
        };
        distance.filter(|_| pointee.quals.includes(from.quals)).map(|distance| Conversion::to_base(distance, to))
    }

    /// Converts an expression that is not of class type, as an assignment would. `None` if it cannot be.
    pub fn convert_implicitly(&mut self, expr: Expr<'a>, to: Ty<'a>) -> R<Option<Expr<'a>>> {
        let to = to.unqualified();
        if self.is_opencl()
            && let Some(value) = self.opencl_conversion(expr, to, false)?
        {
            return Ok(Some(value));
        }
        if self.standard_conversion(expr, to).is_none() && (self.is_cxx() || !self.c_allows(expr, to)) {
            return Ok(None);
        }
        let value = self.rvalue(expr)?;
        self.convert_scalar(value, to).map(Some)
    }

    /// The conversions that C has and C++ lacks.
    fn c_allows(&mut self, expr: Expr<'a>, to: Ty<'a>) -> bool {
        let from = self.types.decayed(expr.ty);
        let warning = match (from.pointee(), to.pointee()) {
            (Some(a), Some(b))
                if a.is_void() || b.is_void() || self.are_compatible(a.unqualified(), b.unqualified()) =>
            {
                return true;
            }
            (Some(_), Some(_)) => Warning::IncompatiblePointerTypes,
            (Some(_), None) if to.is_integral() => Warning::IntConversion,
            (None, Some(_)) if from.is_integral() => Warning::IntConversion,
            _ => return false,
        };
        self.warn(
            warning,
            expr.span,
            format!("'{}' is converted to '{}' with no cast", self.type_name(from), self.type_name(to)),
        );
        true
    }

    /// Converts a prvalue to another scalar or vector type, moving a pointer between a class and its base.
    pub fn convert_scalar(&mut self, value: Expr<'a>, to: Ty<'a>) -> R<Expr<'a>> {
        let span = value.span;
        let class = |ty: Ty<'a>| match *ty.kind() {
            TypeKind::Pointer(class) | TypeKind::MemberPointer { class, .. } => class.class(),
            _ => None,
        };
        if let (Some(a), Some(b)) = (class(value.ty), class(to)) {
            self.check_base_access(a, b, span)?;
            let offset = match (self.derives_from(a, b), self.derives_from(b, a)) {
                (true, _) => self.base_offset(a, b, span)? as i64,
                (_, true) => -(self.base_offset(b, a, span)? as i64),
                _ => 0,
            };
            if offset != 0 && to.is_member_pointer() {
                return self.moved_member_pointer(value, -offset, to);
            }
            if offset != 0 {
                return Ok(self.with_value(value, |s, pointer| {
                    let (condition, then) = (s.convert(pointer, s.types.bool), s.moved_pointer(pointer, offset, to));
                    s.prvalue(ExprKind::Conditional { condition, then, otherwise: s.zero(to, span) }, to, span)
                }));
            }
        }
        let is_nullable = to.is_pointer() || to.is_member_pointer() || to.is_nullptr();
        Ok(match (value.kind, to.kind()) {
            (ExprKind::Int(0) | ExprKind::Zero, _) if is_nullable && !value.ty.is_member_pointer() => {
                self.zero(to, span)
            }
            _ if is_nullable && value.ty.is_nullptr() && !to.is_nullptr() => {
                self.prvalue(ExprKind::Comma(value, self.zero(to, span)), to, span)
            }
            (_, TypeKind::Bool) if value.ty.is_member_pointer() => {
                self.compare_member_pointers(CompareOp::Ne, value, self.zero(value.ty, span))?
            }
            (_, &TypeKind::Vector { element, .. }) if !value.ty.is_vector() => {
                self.prvalue(ExprKind::Vector(self.slice(&[self.convert(value, element)])), to, span)
            }
            _ => self.convert(value, to),
        })
    }

    /// The conversion that the representations dictate, folded for a literal.
    pub fn convert(&self, value: Expr<'a>, to: Ty<'a>) -> Expr<'a> {
        let to = to.unqualified();
        let kind = match (value.kind, self.program.repr(to)) {
            _ if value.ty == to => return value,
            (ExprKind::Int(number), Repr::Bool) => ExprKind::Int((number != 0).into()),
            (ExprKind::Int(number), Repr::Int { bits, signed }) => ExprKind::Int(wrap_int(number, bits, signed)),
            (ExprKind::Int(number), Repr::Float(kind))
                if number.unsigned_abs() < 1 << f64::MANTISSA_DIGITS && self.program.size_of(value.ty) <= 8 =>
            {
                ExprKind::Float(round_float(number as f64, kind))
            }
            (ExprKind::Float(number), Repr::Float(kind)) => ExprKind::Float(round_float(number, kind)),
            (kind, Repr::Memory) => kind,
            _ => ExprKind::Convert(value),
        };
        self.prvalue(kind, to, value.span)
    }

    /// The type that the integral promotions give an expression. A bit-field goes by its width.
    pub fn promoted_type(&self, expr: Expr<'a>) -> Ty<'a> {
        let Repr::Int { signed, .. } = self.program.repr(expr.ty) else { return self.promoted(expr.ty) };
        match bit_field_of(expr).filter(|_| !expr.ty.is_enum()).map(|bits| bits.width) {
            Some(..32) => self.types.int,
            Some(32) => self.types.integer(if signed { IntKind::Int } else { IntKind::UInt }),
            _ => self.promoted(expr.ty),
        }
    }
}

/// The bit-field that an expression is, or has the value of.
pub(crate) fn bit_field_of(mut expr: Expr) -> Option<Bits> {
    loop {
        expr = match expr.kind {
            ExprKind::Part { bits, .. } => return bits,
            ExprKind::Load(inner) | ExprKind::Comma(_, inner) => inner,
            ExprKind::Assign { place, .. } | ExprKind::Update { place, .. } => place,
            _ => return None,
        };
    }
}
