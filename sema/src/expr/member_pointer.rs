//! Pointers to members: their use, comparison and conversion. [`TypeKind::MemberPointer`] gives their layout.

use rcuda_frontend::syntax::Op;
use rcuda_frontend::token::Span;

use crate::class::Synthesized;
use crate::constant::Value;
use crate::context::{R, Sema};
use crate::names::Member;
use crate::tree::*;

/// Where a pointer to a member function holds its adjustment of `this`.
const ADJUSTMENT: u64 = 8;

impl<'a> Sema<'a> {
    /// `&Class::function`, as a `ty`.
    pub(super) fn member_function_pointer(&mut self, function: FunctionId, ty: Ty<'a>, span: Span) -> Expr<'a> {
        let target = self.pointer_target(function);
        let value = self.address_of(self.function_place(target, span));
        self.aggregate(ty, true, None, &[Piece::at(0, value)], span)
    }

    /// The template argument for a constant pointer to a member function.
    pub fn member_function_argument(&mut self, pointer: Expr<'a>) -> R<TemplateArg<'a>> {
        let (address, _) = self.split_member_pointer(pointer, self.types.pointer(self.types.void))?;
        let Value::Address { target: Linked::Function(target), .. } = self.evaluate(address, "a template argument")?
        else {
            return Ok(TemplateArg::Value(pointer.ty, 0));
        };
        let function = if let Some(Synthesized::Dispatcher(function)) = self.functions[target].synthesized {
            function
        } else {
            target
        };
        Ok(TemplateArg::Address(pointer.ty, Linked::Function(function)))
    }

    /// The address of the object of `.*` or `->*`, as a pointer to the class that `pointer` points into.
    pub(super) fn member_pointer_object(
        &mut self,
        op: Op,
        object: Expr<'a>,
        pointer: Expr<'a>,
    ) -> R<(Expr<'a>, Ty<'a>)> {
        let object = if op == Op::ArrowStar {
            self.rvalue(object).map(|pointer| self.deref(pointer))?
        } else {
            self.materialize(object)?
        };
        match *pointer.ty.kind() {
            TypeKind::MemberPointer { class, member }
                if self.base_distance(object.ty, class, object.span).is_some() =>
            {
                self.place_as(object, class).map(|object| (self.address_of(object), member.qualified(object.ty.quals)))
            }
            _ => self.error(
                pointer.span,
                format!("'{}' does not point into '{}'", self.type_name(pointer.ty), self.type_name(object.ty)),
            ),
        }
    }

    pub(super) fn data_through_pointer(
        &mut self,
        op: Op,
        object: Expr<'a>,
        pointer: Expr<'a>,
        span: Span,
    ) -> R<Expr<'a>> {
        let (address, member) = self.member_pointer_object(op, object, pointer)?;
        if member.is_function() {
            return self.error(span, "a pointer to a member function must be called");
        }
        let offset = self.rvalue(pointer).map(|offset| self.convert(offset, self.types.long))?;
        let place = self.deref(self.offset_in_bytes(address, offset, self.types.pointer(member)));
        Ok(if op == Op::DotStar && object.category != Category::LValue {
            self.with_category(place, Category::XValue)
        } else {
            place
        })
    }

    /// The function, as a `ty`, and the adjustment in a pointer to a member function. The first evaluates the pointer.
    pub(super) fn split_member_pointer(&mut self, pointer: Expr<'a>, ty: Ty<'a>) -> R<(Expr<'a>, Expr<'a>)> {
        let place = self.materialize(pointer)?;
        let (first, address) = self.saved(self.address_of(place));
        let [function, adjustment] = [(ty, 0), (self.types.long, ADJUSTMENT)].map(|(ty, offset)| {
            let part = self.part_of(self.deref(address), Member { ty, offset, bits: None, is_mutable: false });
            self.prvalue(ExprKind::Load(part), ty, pointer.span)
        });
        Ok((self.sequence(first, function), adjustment))
    }

    pub fn compare_member_pointers(&mut self, op: CompareOp, left: Expr<'a>, right: Expr<'a>) -> R<Expr<'a>> {
        let (span, address) = (left.span.to(right.span), self.types.pointer(self.types.void));
        if self.program.repr(left.ty) != Repr::Memory {
            return Ok(self.truth(ExprKind::Compare(op, left, right), span));
        }
        let (left, right) = (self.split_member_pointer(left, address)?, self.split_member_pointer(right, address)?);
        let [functions, adjustments] =
            [(left.0, right.0), (left.1, right.1)].map(|(a, b)| self.truth(ExprKind::Compare(op, a, b), span));
        let both = if op == CompareOp::Eq { ExprKind::And } else { ExprKind::Or };
        Ok(self.truth(both(functions, adjustments), span))
    }

    /// A pointer to a member of a class that lies `offset` bytes into the class of `to`. A null one stays as it is.
    pub fn moved_member_pointer(&mut self, pointer: Expr<'a>, offset: i64, to: Ty<'a>) -> R<Expr<'a>> {
        let (span, long) = (pointer.span, self.types.long);
        let moved = |s: &Self, condition, otherwise| {
            let then =
                s.prvalue(ExprKind::Binary(BinaryOp::Add, otherwise, s.int(offset.into(), long, span)), long, span);
            s.prvalue(ExprKind::Conditional { condition, then, otherwise }, long, span)
        };
        if self.program.repr(to) != Repr::Memory {
            return Ok(self.with_value(self.convert(pointer, long), |s, old| {
                let is_set = s.truth(ExprKind::Compare(CompareOp::Ne, old, s.int(-1, long, span)), span);
                s.convert(moved(s, is_set, old), to)
            }));
        }
        let (function, adjustment) = self.split_member_pointer(pointer, self.types.pointer(self.types.void))?;
        Ok(self.with_value(function, |s, function| {
            let pieces = [(0, function), (ADJUSTMENT, moved(s, s.convert(function, s.types.bool), adjustment))]
                .map(|(offset, value)| Piece::at(offset, value));
            s.aggregate(to, false, None, &pieces, span)
        }))
    }
}
