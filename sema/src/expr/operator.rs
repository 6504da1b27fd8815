//! The built-in operators, on operands that are not classes.

use rcuda_frontend::diagnostic::Warning;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::Op;
use rcuda_frontend::token::Span;

use super::Operand;
use crate::constant::wrap_int;
use crate::context::{R, Sema};
use crate::init::Init;
use crate::tree::*;

fn arithmetic_op(op: Op) -> Option<BinaryOp> {
    Some(match op {
        Op::Plus => BinaryOp::Add,
        Op::Minus => BinaryOp::Sub,
        Op::Star => BinaryOp::Mul,
        Op::Slash => BinaryOp::Div,
        Op::Percent => BinaryOp::Rem,
        Op::Shl => BinaryOp::Shl,
        Op::Shr => BinaryOp::Shr,
        Op::Amp => BinaryOp::And,
        Op::Pipe => BinaryOp::Or,
        Op::Caret => BinaryOp::Xor,
        _ => return None,
    })
}

pub(super) fn compare_op(op: Op) -> Option<CompareOp> {
    Some(match op {
        Op::EqEq => CompareOp::Eq,
        Op::BangEq => CompareOp::Ne,
        Op::Less => CompareOp::Lt,
        Op::LessEq => CompareOp::Le,
        Op::Greater => CompareOp::Gt,
        Op::GreaterEq => CompareOp::Ge,
        _ => return None,
    })
}

/// Whether the operator takes only integers.
pub(super) fn is_integer_op(op: Op) -> bool {
    matches!(op, Op::Percent | Op::Shl | Op::Shr | Op::Amp | Op::Pipe | Op::Caret | Op::Tilde)
}

impl<'a> Sema<'a> {
    pub fn invalid_operands<V>(&mut self, op: Op, operands: &[Expr<'a>], span: Span) -> R<V> {
        let types: Vec<_> = operands.iter().map(|operand| format!("'{}'", self.type_name(operand.ty))).collect();
        self.error(span, format!("'{}' cannot be applied to {}", op.spelling(), types.join(" and ")))
    }

    pub(super) fn built_in_unary(&mut self, op: Op, operand: Expr<'a>, is_postfix: bool, span: Span) -> R<Expr<'a>> {
        if self.is_opencl()
            && let Some(result) = self.opencl_unary(op, operand, span)?
        {
            return Ok(result);
        }
        let decayed = self.types.decayed(operand.ty);
        let lane = decayed.element();
        match op {
            Op::Amp => self.built_in_address(operand, span),
            Op::Bang => self.condition(operand).map(|value| self.truth(ExprKind::Unary(UnaryOp::Not, value), span)),
            Op::Star if let Some(pointee) = decayed.pointee() => {
                self.fail_trial_if(pointee.is_void(), span, "'*' on a pointer to 'void'")?;
                self.rvalue(operand).map(|pointer| self.alloc(ExprNode { span, ..*self.deref(pointer) }))
            }
            Op::PlusPlus | Op::MinusMinus => {
                self.fail_trial_if(decayed.is_bool(), span, "stepping a 'bool'")?;
                let one = self.int(1, self.types.int, span);
                self.update(if op == Op::PlusPlus { Op::Plus } else { Op::Minus }, operand, one, is_postfix, span)
            }
            Op::Plus if decayed.is_pointer() => self.rvalue(operand),
            Op::Plus | Op::Minus | Op::Tilde if self.is_integer_like(lane) || lane.is_float() && op != Op::Tilde => {
                let value = self.promote(operand)?;
                let kind = match (op, value.kind, self.program.repr(value.ty)) {
                    (Op::Plus, ExprKind::Load(_), _) => ExprKind::Convert(value),
                    (Op::Plus, kind, _) => kind,
                    (Op::Minus, ExprKind::Float(number), _) => ExprKind::Float(-number),
                    (Op::Minus, ExprKind::Int(number @ 1..), Repr::Int { bits, signed }) => {
                        ExprKind::Int(wrap_int(-number, bits, signed))
                    }
                    _ => ExprKind::Unary(if op == Op::Minus { UnaryOp::Negate } else { UnaryOp::Not }, value),
                };
                Ok(self.prvalue(kind, value.ty, span))
            }
            _ => self.invalid_operands(op, &[operand], span),
        }
    }

    /// The value of an expression after the integral promotions.
    pub fn promote(&mut self, expr: Expr<'a>) -> R<Expr<'a>> {
        let ty = self.types.decayed(if expr.ty.is_array() { expr.ty } else { self.promoted_type(expr) });
        self.rvalue(expr).map(|value| self.convert(value, ty))
    }

    pub(super) fn built_in_binary(&mut self, op: Op, left: Expr<'a>, right: Expr<'a>, span: Span) -> R<Expr<'a>> {
        if self.is_opencl()
            && let Some(result) = self.opencl_binary(op, left, right, span)?
        {
            return Ok(result);
        }
        match op {
            Op::Comma => {
                let (left, right) = (self.discarded(left)?, if self.is_cxx() { right } else { self.rvalue(right)? });
                Ok(self.sequence(left, right))
            }
            Op::AmpAmp | Op::PipePipe => {
                let (left, right) = (self.condition(left)?, self.condition(right)?);
                Ok(self
                    .truth(if op == Op::AmpAmp { ExprKind::And(left, right) } else { ExprKind::Or(left, right) }, span))
            }
            Op::Index => self.subscript(left, right, span),
            Op::DotStar | Op::ArrowStar => self.data_through_pointer(op, left, right, span),
            _ if left.ty.is_class() || right.ty.is_class() => self.invalid_operands(op, &[left, right], span),
            _ if let Some(op) = op.compounded() => self.update(op, left, right, false, span),
            _ => {
                let (a, b) = (self.promote(left)?, self.promote(right)?);
                let result = match compare_op(op) {
                    Some(compare) => self.comparison(compare, a, b, span)?,
                    None => self.arithmetic(op, a, b, span)?,
                };
                result.map_or_else(|| self.invalid_operands(op, &[left, right], span), Ok)
            }
        }
    }

    /// Brings two promoted numbers, or a vector and a number, to one type.
    pub fn balance(&mut self, a: Expr<'a>, b: Expr<'a>) -> R<Option<(Expr<'a>, Expr<'a>)>> {
        let ty = match (self.is_arithmetic(a.ty), self.is_arithmetic(b.ty)) {
            (true, true) => self.common_arithmetic(a.ty, b.ty),
            (_, is_number) if a.ty.is_vector() && (is_number || a.ty == b.ty) => a.ty,
            (true, _) if b.ty.is_vector() => b.ty,
            _ => return Ok(None),
        };
        Ok(Some((self.convert_scalar(a, ty)?, self.convert_scalar(b, ty)?)))
    }

    fn arithmetic(&mut self, op: Op, a: Expr<'a>, b: Expr<'a>, span: Span) -> R<Option<Expr<'a>>> {
        match (op, a.ty.pointee(), b.ty.pointee()) {
            (Op::Plus | Op::Minus, Some(_), None) if b.ty.is_integral() => {
                return self.offset(a, b, op == Op::Minus, span).map(Some);
            }
            (Op::Plus, None, Some(_)) if a.ty.is_integral() => return self.offset(b, a, false, span).map(Some),
            (Op::Minus, Some(x), Some(y)) if self.are_compatible(x.unqualified(), y.unqualified()) => {
                self.require_step(x, span)?;
                return Ok(Some(self.prvalue(ExprKind::Distance(a, self.convert(b, a.ty)), self.types.long, span)));
            }
            _ => {}
        }
        if is_integer_op(op) && !(a.ty.element().is_integral() && b.ty.element().is_integral()) {
            return Ok(None);
        }
        let is_scalar_shift = matches!(op, Op::Shl | Op::Shr) && a.ty.is_integral() && b.ty.is_integral();
        let operands = match op {
            Op::Shl | Op::Shr if self.is_opencl() => self.shift_count(a.ty, b)?.map(|count| (a, count)),
            _ if is_scalar_shift => Some((a, self.convert(b, a.ty))),
            _ => self.balance(a, b)?,
        };
        Ok(arithmetic_op(op).zip(operands).map(|(op, (a, b))| self.prvalue(ExprKind::Binary(op, a, b), a.ty, span)))
    }

    /// Arithmetic needs the pointee's size; GNU C gives `void` one.
    fn require_step(&mut self, pointee: Ty<'a>, span: Span) -> R<()> {
        if pointee.is_void() || pointee.is_function() {
            self.fail_trial_if(true, span, "arithmetic on this pointer")
        } else {
            self.require_complete(pointee, span)
        }
    }

    fn offset(&mut self, pointer: Expr<'a>, index: Expr<'a>, is_backwards: bool, span: Span) -> R<Expr<'a>> {
        self.require_step(pointer.ty.pointee().unwrap_or(pointer.ty), span)?;
        let index = self.convert(index, self.types.long);
        let index = if is_backwards {
            self.prvalue(ExprKind::Unary(UnaryOp::Negate, index), index.ty, index.span)
        } else {
            index
        };
        Ok(self.prvalue(ExprKind::Offset { pointer, index }, pointer.ty, span))
    }

    fn subscript(&mut self, left: Expr<'a>, right: Expr<'a>, span: Span) -> R<Expr<'a>> {
        let (base, index) = if self.is_integer_like(left.ty) { (right, left) } else { (left, right) };
        if !self.types.decayed(base.ty).is_pointer() && !base.ty.is_vector() {
            return self.error(left.span, format!("'{}' is not an array or a pointer", self.type_name(left.ty)));
        }
        if !self.is_integer_like(index.ty) {
            return self
                .error(index.span, format!("a subscript must be an integer, not '{}'", self.type_name(index.ty)));
        }
        let pointer = match base.ty.is_vector() {
            true => self.materialize(base).map(|place| {
                self.prvalue(ExprKind::AddressOf(place), self.types.pointer(base.ty.element()), base.span)
            })?,
            false => self.rvalue(base)?,
        };
        let index = self.promote(index)?;
        // In `i[p]` the index is evaluated first.
        let (first, index) = if std::ptr::eq(base, left) {
            (None, index)
        } else {
            let (first, saved) = self.saved(index);
            (Some(first), saved)
        };
        let address = self.offset(pointer, index, false, span)?;
        let element = self.deref(first.map_or(address, |first| self.sequence(first, address)));
        Ok(if base.ty.is_array() && base.category != Category::LValue {
            self.with_category(element, Category::XValue)
        } else {
            element
        })
    }

    fn comparison(&mut self, op: CompareOp, a: Expr<'a>, b: Expr<'a>, span: Span) -> R<Option<Expr<'a>>> {
        let operands = match self.balance(a, b)? {
            Some(operands) => operands,
            None if a.ty == b.ty && a.ty.is_enum() => (a, b),
            None => match self.composite_pointer(a, b) {
                Some(ty) => (self.convert_scalar(a, ty)?, self.convert_scalar(b, ty)?),
                None => return Ok(None),
            },
        };
        let is_unordered = [a.ty, b.ty].iter().any(|ty| ty.is_nullptr() || ty.is_member_pointer());
        self.fail_trial_if(is_unordered && !matches!(op, CompareOp::Eq | CompareOp::Ne), span, "ordering these")?;
        Ok(Some(match (operands, *operands.0.ty.kind()) {
            ((a, b), TypeKind::MemberPointer { .. }) => self.compare_member_pointers(op, a, b)?,
            ((a, b), TypeKind::Vector { .. }) => self.prvalue(ExprKind::Compare(op, a, b), self.mask_type(a.ty), span),
            ((a, b), _) => self.truth(ExprKind::Compare(op, a, b), span),
        }))
    }

    /// The type that comparing two vectors of type `ty` gives.
    pub fn mask_type(&self, ty: Ty<'a>) -> Ty<'a> {
        let byte = if self.is_opencl_unit() { IntKind::Char } else { IntKind::SChar };
        let kinds = [byte, IntKind::Short, IntKind::Int, IntKind::Long, IntKind::Int128];
        let element = self.types.integer(kinds[self.program.size_of(ty.element()).ilog2() as usize]);
        self.types.get(TypeKind::Vector { element, lanes: ty.lanes() })
    }

    /// The type that two pointers, or a pointer and a null, are compared or chosen in.
    pub(super) fn composite_pointer(&mut self, a: Expr<'a>, b: Expr<'a>) -> Option<Ty<'a>> {
        let is_nullable = |ty: Ty| ty.is_pointer() || ty.is_member_pointer() || ty.is_nullptr();
        for (one, other) in [(a, b), (b, a)] {
            if is_nullable(one.ty) && (one.ty == other.ty || self.is_null_constant(other) && !one.ty.is_nullptr()) {
                return Some(one.ty);
            }
        }
        if a.ty.is_member_pointer() && b.ty.is_member_pointer() {
            let mut converts =
                |(from, to): (Expr<'a>, Expr<'a>)| self.conversion(Operand::Expr(from), to.ty, false).map(|_| to.ty);
            return converts((a, b)).or_else(|| converts((b, a)));
        }
        let pointees = a.ty.pointee().zip(b.ty.pointee());
        if let Some((x, y)) = pointees {
            let space = if x.quals.space == y.quals.space { x.quals.space } else { Default::default() };
            let quals = Quals { space, ..x.quals.union(y.quals) };
            let is_second = y.is_void()
                || self.base_distance(x, y, a.span).is_some()
                || self.conversion(Operand::Expr(a), b.ty, false).is_some();
            let is_first = x.is_void()
                || self.base_distance(y, x, a.span).is_some()
                || self.conversion(Operand::Expr(b), a.ty, false).is_some();
            if is_first || is_second || self.are_compatible(x.unqualified(), y.unqualified()) {
                return Some(self.types.pointer(if is_second { y } else { x }.unqualified().qualified(quals)));
            }
            if let Some(pointee) = self.combined_qualifiers(x, y).filter(|_| self.is_cxx()) {
                return Some(self.types.pointer(pointee));
            }
        }
        let pointer = [a.ty, b.ty].into_iter().find(|&ty| is_nullable(ty))?;
        if self.is_null_constant(a) && self.is_null_constant(b) {
            return Some(pointer);
        }
        (!self.is_cxx() && [a.ty, b.ty].iter().all(|ty| ty.is_pointer() || ty.is_integral())).then(|| {
            let warning = if pointees.is_some() { Warning::IncompatiblePointerTypes } else { Warning::IntConversion };
            self.warn(
                warning,
                a.span.to(b.span),
                format!("'{}' and '{}' are mixed with no cast", self.type_name(a.ty), self.type_name(b.ty)),
            );
            if pointees.is_some() { self.types.pointer(self.types.void) } else { pointer }
        })
    }

    /// The pointee that those of two pointers both convert to, if they differ only in the qualifiers at each level.
    fn combined_qualifiers(&self, x: Ty<'a>, y: Ty<'a>) -> Option<Ty<'a>> {
        let quals = x.quals.union(y.quals);
        if x.same_unqualified(y) {
            return Some(x.qualified(quals));
        }
        let inner = deeper(|| self.combined_qualifiers(x.pointee()?, y.pointee()?))?;
        Some(self.types.pointer(inner).qualified(quals.union(Quals::CONST)))
    }

    /// Whether a place is plainly a `__constant__` variable, or a part of one, in code that only the device runs.
    fn is_in_constant_memory(&self, mut place: Expr<'a>) -> bool {
        loop {
            place = match place.kind {
                ExprKind::Global(id) => {
                    return self.program.globals[id].memory == Memory::Constant && self.is_device_only();
                }
                ExprKind::Part { base, .. } | ExprKind::Offset { pointer: base, .. } => base,
                ExprKind::Deref(inner) | ExprKind::AddressOf(inner) => inner,
                _ => return false,
            };
        }
    }

    fn is_copy_in_const_closure(&self, place: Expr<'a>) -> bool {
        let ExprKind::Part { base, .. } = place.kind else { return false };
        base.ty.quals.is_const && base.ty.class().is_some_and(|class| self.program.classes[class].closure.is_some())
    }

    pub(super) fn require_modifiable(&mut self, place: Expr<'a>) -> R<()> {
        let has_const_part = |class| self.classes[class].specials.has_const_field;
        match place.ty {
            ty if ty.is_void() && place.is_place() => {
                self.error(place.span, "'void' cannot be assigned to; cast the pointer to the type of its data")
            }
            ty if ty.is_array() || ty.is_function() || ty.is_void() => {
                self.error(place.span, format!("'{}' cannot be assigned to", self.type_name(ty)))
            }
            _ if place.category != Category::LValue => {
                self.error(place.span, "this is not an lvalue, so it cannot be assigned to")
            }
            _ if self.is_in_constant_memory(place) => self.error(
                place.span,
                "device code cannot write to a '__constant__' variable; the host sets it before the launch",
            ),
            ty if ty.quals.is_const && self.is_copy_in_const_closure(place) => self.error(
                place.span,
                "cannot assign to a variable that is captured by copy; capture it with '&', or make the lambda 'mutable'",
            ),
            ty if ty.quals.is_const || ty.class().is_some_and(has_const_part) => {
                self.error(place.span, format!("cannot assign to a read-only '{}'", self.type_name(ty)))
            }
            _ => Ok(()),
        }
    }

    /// An assignment gives its place in C++, and its value in C.
    fn stored(&self, kind: ExprKind<'a>, place: Expr<'a>, span: Span) -> Expr<'a> {
        if self.is_cxx() {
            self.node(kind, place.ty, Category::LValue, span)
        } else {
            self.prvalue(kind, place.ty.unqualified(), span)
        }
    }

    pub(super) fn built_in_assignment(&mut self, place: Expr<'a>, value: Operand<'a>, span: Span) -> R<Expr<'a>> {
        if let (ExprKind::Swizzle { .. }, Operand::Expr(value)) = (place.kind, value) {
            return self
                .assign_lanes(place, value, |s, copy, value| s.built_in_assignment(copy, Operand::Expr(value), span));
        }
        self.require_modifiable(place)?;
        let value = self.initialize(place.ty, Init::Copy(value), span)?;
        Ok(self.stored(ExprKind::Assign { value, place }, place, span))
    }

    /// The trivial assignment of a class.
    pub(super) fn bytewise_assignment(&self, place: Expr<'a>, source: Expr<'a>, span: Span) -> Expr<'a> {
        let value = match source.kind {
            ExprKind::Temporary { init, cleanup: None, .. } => init,
            _ if source.is_place() => self.prvalue(ExprKind::Load(source), place.ty.unqualified(), source.span),
            _ => source,
        };
        self.stored(ExprKind::Assign { value, place }, place, span)
    }

    fn update(&mut self, op: Op, place: Expr<'a>, right: Expr<'a>, yields_old: bool, span: Span) -> R<Expr<'a>> {
        if let ExprKind::Swizzle { .. } = place.kind {
            return self.assign_lanes(place, right, |s, copy, right| s.update(op, copy, right, yields_old, span));
        }
        self.require_modifiable(place)?;
        self.fail_trial_if(place.ty.is_enum(), span, "arithmetic that changes an enumeration")?;
        let (ty, operand) = (place.ty.unqualified(), self.promote(right)?);
        let old = self.convert(self.prvalue(ExprKind::Old, ty, place.span), self.promoted_type(place));
        let stand_in = self.prvalue(ExprKind::Operand, operand.ty, operand.span);
        let Some(result) = self
            .arithmetic(op, old, stand_in, span)?
            .filter(|result| result.ty.is_pointer() == ty.is_pointer() && result.ty.is_vector() == ty.is_vector())
        else {
            return self.invalid_operands(op, &[place, right], span);
        };
        let kind = ExprKind::Update { operand, place, value: self.convert(result, ty), yields_old };
        Ok(if yields_old { self.prvalue(kind, ty, span) } else { self.stored(kind, place, span) })
    }
}
