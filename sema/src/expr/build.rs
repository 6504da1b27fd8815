//! Small constructors of typed nodes, and the conversions between value categories.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;

use super::Operand;
use crate::context::{R, Sema, Stop};
use crate::init::Init;
use crate::names::{Accessed, Member};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn node(&self, kind: ExprKind<'a>, ty: Ty<'a>, category: Category, span: Span) -> Expr<'a> {
        self.alloc(ExprNode { kind, ty, category, span })
    }

    pub fn prvalue(&self, kind: ExprKind<'a>, ty: Ty<'a>, span: Span) -> Expr<'a> {
        self.node(kind, ty, Category::PRValue, span)
    }

    pub fn int(&self, value: i128, ty: Ty<'a>, span: Span) -> Expr<'a> {
        self.prvalue(ExprKind::Int(value), ty.unqualified(), span)
    }

    /// The zero or null of a type.
    pub fn zero(&self, ty: Ty<'a>, span: Span) -> Expr<'a> {
        let kind = match self.program.repr(ty) {
            Repr::Int { .. } if ty.is_member_pointer() => ExprKind::Int(-1),
            Repr::Bool | Repr::Int { .. } => ExprKind::Int(0),
            Repr::Float(_) => ExprKind::Float(0.0),
            _ => ExprKind::Zero,
        };
        self.prvalue(kind, ty.unqualified(), span)
    }

    pub fn aggregate(
        &self,
        ty: Ty<'a>,
        zero: bool,
        this: Option<LocalId>,
        pieces: &[Piece<'a>],
        span: Span,
    ) -> Expr<'a> {
        self.prvalue(
            ExprKind::Aggregate(self.alloc(Aggregate { zero, this, pieces: self.slice(pieces) })),
            ty.unqualified(),
            span,
        )
    }

    /// An expression like a call of a function that returns `ty`, for where nothing is evaluated.
    pub fn placeholder_expr(&self, ty: Ty<'a>, span: Span) -> Expr<'a> {
        self.result_of(self.prvalue(ExprKind::Uninit, self.types.storage(ty), span), ty)
    }

    /// What a call or cast of type `ty` is, given the value that holds its result.
    pub fn result_of(&self, value: Expr<'a>, ty: Ty<'a>) -> Expr<'a> {
        match ty.ref_kind() {
            Some(RefKind::RValue) if !ty.referent().is_function() => {
                self.with_category(self.deref(value), Category::XValue)
            }
            Some(_) => self.deref(value),
            None => value,
        }
    }

    pub fn with_category(&self, place: Expr<'a>, category: Category) -> Expr<'a> {
        self.alloc(ExprNode { category, ..*place })
    }

    pub fn address_of(&self, place: Expr<'a>) -> Expr<'a> {
        self.prvalue(ExprKind::AddressOf(place), self.types.pointer(place.ty), place.span)
    }

    pub fn deref(&self, pointer: Expr<'a>) -> Expr<'a> {
        let ty = pointer.ty.pointee().unwrap_or(self.types.void);
        match pointer.kind {
            // Keeping the place keeps what is known of its alignment.
            ExprKind::AddressOf(place) if place.ty.same_unqualified(ty) => {
                self.node(place.kind, ty, Category::LValue, pointer.span)
            }
            _ => self.node(ExprKind::Deref(pointer), ty, Category::LValue, pointer.span),
        }
    }

    /// What a local pointer of the current function points to.
    pub fn pointee_of(&self, pointer: LocalId, span: Span) -> Expr<'a> {
        let ty = self.program.locals[pointer].ty;
        self.deref(self.prvalue(
            ExprKind::Load(self.node(ExprKind::Local(pointer), ty, Category::LValue, span)),
            ty,
            span,
        ))
    }

    /// The object that a variable or field of type `ty` names, given its own storage.
    pub fn through_reference(&self, storage: ExprKind<'a>, ty: Ty<'a>, span: Span) -> Expr<'a> {
        let place = self.node(storage, self.types.storage(ty), Category::LValue, span);
        if ty.is_reference() { self.deref(self.prvalue(ExprKind::Load(place), place.ty, span)) } else { place }
    }

    /// A member of a place.
    pub fn part_of(&self, object: Expr<'a>, member: Member<'a>) -> Expr<'a> {
        let quals =
            Quals { is_const: object.ty.quals.is_const && !member.is_mutable, is_restrict: false, ..object.ty.quals };
        let kind = ExprKind::Part { base: object, offset: member.offset, bits: member.bits };
        match member.ty.is_reference() {
            true => self.through_reference(kind, member.ty, object.span),
            false => self.node(kind, member.ty.qualified(quals), object.category, object.span),
        }
    }

    /// The `base` within a place of that class or one derived from it.
    pub fn base_part(&mut self, object: Expr<'a>, base: ClassId) -> R<Expr<'a>> {
        let Some(class) = object.ty.class().filter(|&class| class != base) else { return Ok(object) };
        let offset = self.base_offset(class, base, object.span)?;
        Ok(self.part_of(object, Member { ty: self.classes[base].ty, offset, bits: None, is_mutable: false }))
    }

    /// A place as an object of its own type or of a base, by an implicit conversion.
    pub fn place_as(&mut self, place: Expr<'a>, to: Ty<'a>) -> R<Expr<'a>> {
        let Some(base) = to.class() else { return Ok(place) };
        self.check_access(place.ty.class(), Accessed::Base(base), place.span)?;
        self.base_part(place, base)
    }

    /// `pointer` moved by a number of bytes, as a `to`.
    pub fn moved_pointer(&self, pointer: Expr<'a>, bytes: i64, to: Ty<'a>) -> Expr<'a> {
        self.offset_in_bytes(pointer, self.int(bytes.into(), self.types.long, pointer.span), to)
    }

    pub fn offset_in_bytes(&self, pointer: Expr<'a>, index: Expr<'a>, to: Ty<'a>) -> Expr<'a> {
        let bytes = self.types.pointer(self.types.integer(IntKind::Char));
        self.convert(
            self.prvalue(ExprKind::Offset { pointer: self.convert(pointer, bytes), index }, bytes, pointer.span),
            to,
        )
    }

    /// Evaluates a scalar prvalue once, and lets `build` use it any number of times.
    pub fn with_value(&mut self, value: Expr<'a>, build: impl FnOnce(&mut Self, Expr<'a>) -> Expr<'a>) -> Expr<'a> {
        let (first, saved) = self.saved(value);
        let result = build(self, saved);
        self.sequence(first, result)
    }

    /// An expression that evaluates a scalar prvalue, and one that gives that value afterwards.
    pub fn saved(&mut self, value: Expr<'a>) -> (Expr<'a>, Expr<'a>) {
        let (ty, span) = (value.ty, value.span);
        let local = self.new_local(None, ty, span);
        let place = self.node(ExprKind::Local(local), ty, Category::LValue, span);
        (
            self.node(ExprKind::Temporary { local, init: value, cleanup: None }, ty, Category::XValue, span),
            self.prvalue(ExprKind::Load(place), ty, span),
        )
    }

    pub fn sequence(&self, first: Expr<'a>, last: Expr<'a>) -> Expr<'a> {
        self.node(ExprKind::Comma(first, last), last.ty, last.category, first.span.to(last.span))
    }

    /// The value of an expression, with arrays and functions decayed to pointers.
    pub fn rvalue(&mut self, expr: Expr<'a>) -> R<Expr<'a>> {
        let (ty, span) = (self.types.decayed(expr.ty), expr.span);
        match (expr.kind, *expr.ty.kind()) {
            (_, TypeKind::Opaque(id)) => Err(Stop::Error(id)),
            (_, TypeKind::Array(..) | TypeKind::Function(_)) => {
                self.materialize(expr).map(|place| self.prvalue(ExprKind::AddressOf(place), ty, span))
            }
            _ if !expr.is_place() => Ok(expr),
            (_, TypeKind::Void) => Ok(self.prvalue(ExprKind::Convert(expr), ty, span)),
            (_, TypeKind::Class(_)) => self.initialize(ty, Init::Copy(Operand::Expr(expr)), span),
            (ExprKind::Global(global), _) if let Some(literal) = self.globals[global].literal => {
                Ok(self.named_constant(literal.kind, ty, span))
            }
            // Loading in each arm keeps both variables in registers.
            (ExprKind::Conditional { condition, then, otherwise }, _) => {
                let (then, otherwise) = deeper(|| Ok((self.rvalue(then)?, self.rvalue(otherwise)?)))?;
                Ok(self.prvalue(ExprKind::Conditional { condition, then, otherwise }, ty, span))
            }
            (ExprKind::Assign { .. } | ExprKind::Update { .. }, _) => Ok(self.prvalue(expr.kind, ty, span)),
            _ => Ok(self.prvalue(ExprKind::Load(expr), ty, span)),
        }
    }

    /// The value of a named constant. Only a literal zero is a null pointer, so this one must not look like it.
    pub fn named_constant(&self, kind: ExprKind<'a>, ty: Ty<'a>, span: Span) -> Expr<'a> {
        let value = self.prvalue(kind, ty, span);
        if matches!(kind, ExprKind::Int(0)) && ty.is_integral() && !ty.is_bool() {
            self.prvalue(ExprKind::Convert(value), ty, span)
        } else {
            value
        }
    }

    /// A place for an expression: itself, or a temporary that lasts until the end of the full-expression.
    pub fn materialize(&mut self, expr: Expr<'a>) -> R<Expr<'a>> {
        if expr.is_place() {
            return Ok(expr);
        }
        self.require_usable(expr.ty, expr.span)?;
        let local = self.new_local(None, expr.ty, expr.span);
        let cleanup = self.destruction(self.node(ExprKind::Local(local), expr.ty, Category::LValue, expr.span))?;
        self.cx.has_cleanups |= cleanup.is_some();
        Ok(self.node(
            ExprKind::Temporary { local, init: expr, cleanup },
            self.automatic(expr.ty),
            Category::XValue,
            expr.span,
        ))
    }

    /// An expression whose value is not used.
    pub fn discarded(&mut self, expr: Expr<'a>) -> R<Expr<'a>> {
        let is_access =
            matches!(expr.kind, ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Deref(_) | ExprKind::Part { .. });
        match self.program.repr(expr.ty) {
            Repr::Memory => self.materialize(expr),
            Repr::Void => Ok(expr),
            _ if is_access && expr.ty.quals.is_volatile => self.rvalue(expr),
            _ => Ok(expr),
        }
    }

    /// Ends a full-expression.
    pub fn full(&mut self, expr: Expr<'a>) -> Expr<'a> {
        self.capture_used_constants(expr);
        if std::mem::take(&mut self.cx.has_cleanups) {
            self.alloc(ExprNode { kind: ExprKind::Full(expr), ..*expr })
        } else {
            expr
        }
    }

    /// An expression as a condition.
    pub fn condition(&mut self, expr: Expr<'a>) -> R<Expr<'a>> {
        if expr.ty.is_vector() {
            return self.error(expr.span, "a vector cannot be a condition");
        }
        match expr.kind {
            ExprKind::Convert(inner) if inner.ty.is_bool() && expr.ty.is_integral() => Ok(inner),
            _ if expr.ty.is_bool() => self.rvalue(expr),
            _ => self.initialize(self.types.bool, Init::Direct(self.slice(&[Operand::Expr(expr)])), expr.span),
        }
    }

    /// The result of a comparison or logical operator, which in C is an `int`.
    pub fn truth(&self, kind: ExprKind<'a>, span: Span) -> Expr<'a> {
        let value = self.prvalue(kind, self.types.bool, span);
        if self.is_cxx() { value } else { self.convert(value, self.types.int) }
    }
}
