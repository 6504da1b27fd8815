//! Operators and builtins whose operands are types, or are not evaluated.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Arg, ExprKind as E, Op};
use rcuda_frontend::token::{Span, Symbol};

use super::Operand;
use crate::context::{R, Sema, Stop};
use crate::convert::bit_field_of;
use crate::names::{Entity, Key, Qualifier, Query};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub(super) fn intrinsic(&mut self, name: Symbol, args: &'a [Arg<'a>], span: Span) -> R<Operand<'a>> {
        let name = self.text(name).to_owned();
        let expr = match (name.as_str(), args) {
            ("__builtin_addressof", &[Arg::Expr(place)]) => {
                self.expr(place).and_then(|place| self.built_in_address(place, span))?
            }
            ("__builtin_bit_cast", &[Arg::Type(ty), Arg::Expr(value)]) => self.bit_cast(ty, value, span)?,
            ("__builtin_choose_expr", &[Arg::Expr(test), Arg::Expr(then), Arg::Expr(otherwise)]) => {
                let chosen = if self.bool_constant(test, "the condition")? { then } else { otherwise };
                return self.operand(chosen);
            }
            ("__builtin_constant_p", &[Arg::Expr(value)]) => {
                let value = self.unevaluated(|s| s.value(value))?;
                let is_constant = self.literal_of(value).is_some();
                self.int(is_constant.into(), self.types.int, span)
            }
            ("__builtin_convertvector", &[Arg::Expr(value), Arg::Type(ty)]) => {
                let (value, ty) = (self.value(value)?, self.concrete_type(ty)?);
                if !value.ty.is_vector() || !ty.is_vector() || value.ty.lanes() != ty.lanes() {
                    return self.error(span, format!("'{name}' takes a vector, and a vector type with as many lanes"));
                }
                self.prvalue(ExprKind::Convert(value), ty.unqualified(), span)
            }
            ("__builtin_vectorelements", &[arg]) => {
                let ty = match arg {
                    Arg::Expr(value) => self.unevaluated(|s| s.expr(value))?.ty,
                    _ => Some(self.type_argument(&arg)?).filter(|ty| !ty.is_dependent()).ok_or(Stop::Dependent)?,
                };
                self.int(ty.lanes().into(), self.types.size, span)
            }
            ("__builtin_offsetof", &[Arg::Type(ty), Arg::Expr(path)]) => {
                let ty = self.concrete_type(ty)?;
                let (_, offset) = self.offset_of(ty, path)?;
                self.int(offset.into(), self.types.size, span)
            }
            ("__builtin_types_compatible_p", &[Arg::Type(a), Arg::Type(b)]) => {
                let (a, b) = (self.concrete_type(a)?.unqualified(), self.concrete_type(b)?.unqualified());
                self.int(self.are_compatible(a, b).into(), self.types.int, span)
            }
            (name, _) if name.starts_with("__is_") || name.starts_with("__has_") => {
                self.type_trait(name, args, span)?
            }
            _ => return self.error(span, format!("'{name}' has the wrong arguments")),
        };
        Ok(Operand::Expr(expr))
    }

    fn bit_cast(&mut self, id: &'a ast::TypeId<'a>, value: &'a ast::Expr<'a>, span: Span) -> R<Expr<'a>> {
        let (ty, source) = (self.concrete_type(id)?.unqualified(), self.expr(value)?);
        self.require_complete(ty, span)?;
        self.require_complete(source.ty, span)?;
        if self.program.size_of(ty) != self.program.size_of(source.ty) {
            return self.error(
                span,
                format!("'{}' and '{}' have different sizes", self.type_name(source.ty), self.type_name(ty)),
            );
        }
        let value = if source.is_place() {
            self.prvalue(ExprKind::Load(source), source.ty.unqualified(), source.span)
        } else {
            source
        };
        Ok(self.prvalue(ExprKind::BitCast(value), ty, span))
    }

    /// The type and offset of `a.b[1]` within `ty`.
    fn offset_of(&mut self, ty: Ty<'a>, path: &'a ast::Expr<'a>) -> R<(Ty<'a>, u64)> {
        let ((ty, offset), name) = match path.kind {
            E::Name(name) => ((ty, 0), name),
            E::Member { object, arrow: false, name } => (deeper(|| self.offset_of(ty, object))?, name),
            E::Binary(Op::Index, array, index) => {
                let ((array, offset), (_, index)) =
                    (deeper(|| self.offset_of(ty, array))?, self.integer_constant(index, "an index in 'offsetof'")?);
                let stride = self.program.size_of(array.element());
                return Ok((array.element(), offset.wrapping_add(stride.wrapping_mul(index as u64))));
            }
            _ => return self.error(path.span, "expected a member"),
        };
        self.require_complete(ty, path.span)?;
        let (Some(class), key) = (ty.class(), self.key_of(&name.last)?) else {
            return self.error(path.span, format!("'{}' has no members", self.type_name(ty)));
        };
        match self.lookup_member(class, key, name.span)?.map(|found| found.entity) {
            Some(Entity::Field(owner, member)) if member.bits.is_none() => {
                Ok((member.ty, offset.wrapping_add(self.base_offset(class, owner, path.span)? + member.offset)))
            }
            Some(_) => self.error(name.span, "this member has no offset in bytes"),
            None => self.undeclared(Qualifier::Scope(self.classes[class].scope), Query::new(key, name.span), "member"),
        }
    }

    pub(super) fn size_or_alignment(&mut self, arg: &'a Arg<'a>, is_size: bool, span: Span) -> R<Expr<'a>> {
        let (ty, align) = match *arg {
            Arg::Type(id) => (self.concrete_type(id)?.referent(), self.inherited_alignment(id)),
            Arg::Expr(expr) => match self.unevaluated(|s| s.expr(expr))? {
                place @ ExprNode { kind: ExprKind::Part { .. }, .. } if bit_field_of(place).is_some() => {
                    return self.error(span, "a bit-field has no size in bytes");
                }
                &ExprNode { kind: ExprKind::Local(local), ty, .. } => (ty, Some(self.program.locals[local].align)),
                &ExprNode { kind: ExprKind::Global(global), ty, .. } => {
                    (ty, Some(self.program.globals[global].align.max(self.program.align_of(ty))))
                }
                other => (other.ty, None),
            },
            Arg::Expansion(_) => return Err(Stop::Dependent),
        };
        let ty = if ty.is_unbounded_array() && !is_size { ty.element() } else { ty };
        if self.is_cxx() || !ty.is_void() && !ty.is_function() {
            self.require_complete(ty, span)?;
        }
        let bytes = if is_size { self.program.size_of(ty) } else { align.unwrap_or(self.program.align_of(ty)) };
        Ok(self.named_constant(ExprKind::Int(bytes.into()), self.types.size, span))
    }

    pub(super) fn size_of_pack(&mut self, name: Symbol, span: Span) -> R<Expr<'a>> {
        let query = Query::new(Key::Name(name), span);
        let Some(found) = self.lookup(query)? else { return self.undeclared(Qualifier::None, query, "identifier") };
        let length = self.pack_length(found.entity, span)?;
        Ok(self.named_constant(ExprKind::Int(length as i128), self.types.size, span))
    }
}
