//! Casts, `T(args)` and compound literals.

use rcuda_frontend::syntax::{self as ast, CastKind};
use rcuda_frontend::token::Span;

use super::Operand;
use crate::context::{R, Sema, Stop};
use crate::convert::bit_field_of;
use crate::init::Init;
use crate::tree::*;

impl<'a> Sema<'a> {
    pub(super) fn cast(
        &mut self,
        kind: CastKind,
        id: &'a ast::TypeId<'a>,
        operand: &'a ast::Expr<'a>,
        span: Span,
    ) -> R<Expr<'a>> {
        let ty = self.concrete_type(id)?;
        if let Some(literal) = self.vector_literal(ty, id, operand, span)? {
            return Ok(literal);
        }
        let operand = self.argument_operand(operand)?;
        self.cast_as(kind, ty, operand, span)
    }

    /// A C-style cast.
    pub fn cast_value(&mut self, ty: Ty<'a>, operand: Operand<'a>, span: Span) -> R<Expr<'a>> {
        self.cast_as(CastKind::C, ty, operand, span)
    }

    fn cast_as(&mut self, kind: CastKind, ty: Ty<'a>, operand: Operand<'a>, span: Span) -> R<Expr<'a>> {
        let direct = Init::Direct(self.slice(&[operand]));
        let may_convert = matches!(kind, CastKind::C | CastKind::Static);
        let result = match operand {
            _ if ty.referent().opaque().is_some() => {
                self.initialize(ty, direct, span).map(|value| self.result_of(value, ty))?
            }
            Operand::Expr(source) if source.ty.opaque().is_some() && !ty.is_void() => {
                self.initialize(ty, direct, span).map(|value| self.result_of(value, ty))?
            }
            Operand::Expr(source) if ty.is_void() => self.void_of(source)?,
            _ if ty.is_void() => self.plain(operand).and_then(|source| self.void_of(source))?,
            _ if kind == CastKind::Dynamic => return self.unsupported(span, "'dynamic_cast' is"),
            _ if ty.is_class() && may_convert => {
                self.initialize(ty, if self.is_cxx() { direct } else { Init::Copy(operand) }, span)?
            }
            _ => {
                let source = self.plain_for(operand, Some(ty))?;
                self.fail_trial_if(self.oversteps(kind, ty, source), span, "this cast")?;
                let result = match ty.is_reference() {
                    true => self.cast_to_reference(kind, ty, source)?,
                    false if source.ty.is_class() && may_convert && self.is_cxx() => {
                        Some(self.initialize(ty, direct, span)?)
                    }
                    false if source.ty.is_class() => None,
                    false => self.cast_scalar(kind, ty.unqualified(), source)?,
                };
                let Some(result) = result else {
                    return self.error(
                        span,
                        format!("cannot cast '{}' to '{}'", self.type_name(source.ty), self.type_name(ty)),
                    );
                };
                result
            }
        };
        Ok(self.written_as(result, ty, span))
    }

    /// A class value keeps the qualifiers that it is written with.
    fn written_as(&self, value: Expr<'a>, ty: Ty<'a>, span: Span) -> Expr<'a> {
        self.alloc(ExprNode { span, ty: if ty.is_class() && self.is_cxx() { ty } else { value.ty }, ..*value })
    }

    /// Whether a cast does what only another kind of cast may, or loses part of an address.
    fn oversteps(&self, kind: CastKind, to: Ty<'a>, source: Expr<'a>) -> bool {
        let from = self.types.decayed(source.ty);
        let targets =
            if to.is_reference() { Some((source.ty, to.referent())) } else { from.pointee().zip(to.pointee()) };
        let innermost = |ty: Ty<'a>| std::iter::successors(Some(ty), |ty| ty.pointee()).last().map(Ty::unqualified);
        match (kind, targets) {
            (CastKind::Const, Some((a, b))) => innermost(a) != innermost(b),
            (CastKind::Static, Some((a, b)))
                if to.is_reference()
                    && !a.same_unqualified(b)
                    && !a
                        .class()
                        .zip(b.class())
                        .is_some_and(|(a, b)| self.derives_from(a, b) || self.derives_from(b, a)) =>
            {
                false
            }
            (CastKind::Static | CastKind::Reinterpret, Some((a, b))) => !b.quals.includes(a.quals),
            _ => from.is_pointer() && matches!(to.kind(), TypeKind::Int(int) if int.bits() < 64),
        }
    }

    fn cast_to_reference(&mut self, kind: CastKind, reference: Ty<'a>, source: Expr<'a>) -> R<Option<Expr<'a>>> {
        let (to, span) = (reference.referent(), source.span);
        let pointer = self.types.pointer(to);
        let is_related =
            self.reference_distance(source, to).is_some() || self.base_distance(to, source.ty, span).is_some();
        let has_address = source.is_place() && bit_field_of(source).is_none();
        if let (CastKind::Static, Some(a), Some(b)) = (kind, source.ty.class(), to.class()) {
            self.check_base_access(a, b, span)?;
        }
        let address = match kind {
            CastKind::C | CastKind::Static if is_related && has_address => match (source.ty.class(), to.class()) {
                (Some(base), Some(derived)) if !self.derives_from(base, derived) => {
                    let offset = self.base_offset(derived, base, span)?;
                    self.moved_pointer(self.address_of(source), -(offset as i64), pointer)
                }
                (_, base) => base
                    .map_or(Ok(source), |base| self.base_part(source, base))
                    .map(|place| self.prvalue(ExprKind::AddressOf(place), pointer, span))?,
            },
            CastKind::Static => self.initialize(reference, Init::Direct(self.slice(&[Operand::Expr(source)])), span)?,
            CastKind::C if self.conversion(Operand::Expr(source), reference, true).is_some() => {
                self.initialize(reference, Init::Copy(Operand::Expr(source)), span)?
            }
            _ if has_address || reference.ref_kind() == Some(RefKind::RValue) && bit_field_of(source).is_none() => {
                self.materialize(source).map(|place| self.convert(self.address_of(place), pointer))?
            }
            _ => return Ok(None),
        };
        Ok(Some(self.result_of(address, reference)))
    }

    fn cast_scalar(&mut self, kind: CastKind, to: Ty<'a>, source: Expr<'a>) -> R<Option<Expr<'a>>> {
        if self.is_opencl()
            && let Some(value) = self.opencl_conversion(source, to, true)?
        {
            return Ok(Some(value));
        }
        let is_implicit = self.conversion(Operand::Expr(source), to, false).is_some();
        let value = self.rvalue(source)?;
        let from = value.ty;
        let is_integer = |ty: Ty| ty.is_integral() || ty.is_enum();
        let is_number = |ty: Ty| is_integer(ty) || ty.is_float();
        let is_downcast = match (*from.kind(), *to.kind()) {
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                a.is_void() || self.base_distance(b, a, value.span).is_some()
            }
            (TypeKind::MemberPointer { class: a, member: x }, TypeKind::MemberPointer { class: b, member: y }) => {
                x.same_unqualified(y) && self.base_distance(a, b, value.span).is_some()
            }
            _ => false,
        };
        let is_upcast = kind == CastKind::C
            && from.pointee().zip(to.pointee()).is_some_and(|(a, b)| self.base_distance(a, b, value.span).is_some());
        let is_static = is_implicit
            || is_number(from) && is_number(to)
            || is_downcast
            || is_upcast
            || from.is_nullptr() && to.is_bool();
        let is_address = |ty: Ty| ty.is_pointer() || ty.is_nullptr();
        let is_reinterpreted =
            is_address(from) && (to.is_pointer() || to.is_integral()) || is_integer(from) && to.is_pointer();
        let is_same_size = self.program.size_of(from) == self.program.size_of(to);
        Ok(Some(match kind {
            // The value of a cast has its type's promotions, not a bit-field's.
            _ if from == to && bit_field_of(value).is_some() => self.prvalue(ExprKind::Convert(value), to, value.span),
            _ if from == to => value,
            CastKind::Static if is_static => self.convert_scalar(value, to)?,
            // It may reach a private base.
            CastKind::C if is_static => self.with_trial(None, |s| s.convert_scalar(value, to))?,
            CastKind::C | CastKind::Reinterpret if is_reinterpreted => self.convert(value, to),
            CastKind::Const if from.is_pointer() && to.is_pointer() => self.convert(value, to),
            _ if (from.is_vector() || to.is_vector()) && is_same_size => {
                self.prvalue(ExprKind::BitCast(value), to, value.span)
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn construction(
        &mut self,
        id: &'a ast::TypeId<'a>,
        initializer: ast::Initializer<'a>,
        span: Span,
    ) -> R<Expr<'a>> {
        let template = self.undeduced_template(&id.specifiers);
        let ty = if template.is_none() { Some(self.concrete_type(id)?) } else { None };
        let init = self.init_of(initializer)?;
        let ty = match (ty, template) {
            (Some(ty), _) => ty,
            (None, template) => {
                template.map_or(Err(Stop::Dependent), |template| self.deduce_class(template, init, span))?
            }
        };
        match init {
            Init::Direct(&[only]) if !matches!(only, Operand::List(_)) => self.cast_value(ty, only, span),
            _ if ty.is_void() => Ok(self.zero(ty, span)),
            _ => self.initialize(ty, init, span).map(|value| self.result_of(self.written_as(value, ty, span), ty)),
        }
    }

    /// In C a compound literal is an object of its own, and static outside a function.
    pub(super) fn compound_literal(
        &mut self,
        id: &'a ast::TypeId<'a>,
        list: &'a ast::Expr<'a>,
        span: Span,
    ) -> R<Expr<'a>> {
        let (ty, list) = (self.concrete_type(id)?, self.operand(list)?);
        let value = self.initialize(ty, Init::Copy(list), span)?;
        let ty = value.ty.qualified(ty.quals);
        if self.is_cxx() || self.is_opencl() && ty.is_vector() {
            return Ok(value);
        }
        if self.cx.body.function.is_some() || self.cx.is_unevaluated {
            return self
                .materialize(value)
                .map(|place| self.node(place.kind, self.automatic(ty), Category::LValue, span));
        }
        let global = self.new_global(ty, span);
        self.program.globals[global].memory = Memory::Device;
        self.store_value(global, value)?;
        Ok(self.node(ExprKind::Global(global), ty, Category::LValue, span))
    }
}
