//! Constant operands that cannot be right: a divisor of zero, and a subscript outside its array.
//!
//! Each is noted as it is built, and gets its warning if the finished body can run it. In a template, any constant or
//! length may follow from the arguments, with a guard that only shows at run time, so only a literal divisor counts.

use rcuda_frontend::diagnostic::{Diagnostic, Warning};
use rcuda_frontend::syntax as ast;
use rustc_hash::FxHashSet;

use crate::constant::number::IntFormat;
use crate::context::Sema;
use crate::reach::for_each_live;
use crate::tree::*;

/// How deep an operand is folded.
const DEPTH: u32 = 8;

/// The divisor, if `expr` divides integers.
fn divisor_of(expr: Expr) -> Option<Expr> {
    match expr.kind {
        ExprKind::Binary(BinaryOp::Div | BinaryOp::Rem, _, divisor) if expr.ty.is_integral() => Some(divisor),
        ExprKind::Update { operand, value, .. } => {
            divisor_of(if let ExprKind::Convert(result) = value.kind { result } else { value }).map(|_| operand)
        }
        _ => None,
    }
}

/// The array and the subscript, if `place` is an element.
fn element_of(place: Expr) -> Option<(Expr, Expr)> {
    let ExprKind::Deref(&ExprNode { kind: ExprKind::Offset { pointer, index }, .. }) = place.kind else { return None };
    if let ExprKind::AddressOf(array) = pointer.kind { Some((array, index)) } else { None }
}

/// The place that `expr` reads or writes and each that holds it. Only taking an element's address is no access.
fn accessed_places<'a>(expr: Expr<'a>) -> impl Iterator<Item = Expr<'a>> {
    let innermost = match expr.kind {
        ExprKind::Load(place) | ExprKind::Assign { place, .. } | ExprKind::Update { place, .. } => Some(place),
        _ => None,
    };
    std::iter::successors(innermost, |place| match place.kind {
        ExprKind::Part { base, .. } => Some(base),
        _ => element_of(place).map(|(array, _)| array),
    })
}

impl<'a> Sema<'a> {
    /// The value of integer arithmetic on constants. Unlike the evaluator, this costs next to nothing where it fails.
    fn folded(&self, expr: Expr<'a>, depth: u32) -> Option<i128> {
        let format = || IntFormat::of(self.program.repr(expr.ty));
        let fold = |operand| self.folded(operand, depth.checked_sub(1)?);
        match expr.kind {
            ExprKind::Int(value) => Some(value),
            ExprKind::Convert(operand) => fold(operand).and_then(|value| Some(format()?.convert(value))),
            ExprKind::Unary(op, operand) => fold(operand).and_then(|value| Some(format()?.unary(op, value))),
            ExprKind::Binary(op, left, right) => fold(left).and_then(|left| format()?.binary(op, left, fold(right)?)),
            _ => None,
        }
    }

    pub fn suspect_division(&mut self, expr: Expr<'a>, divisor: &'a ast::Expr<'a>) {
        if divisor_of(expr).and_then(|divisor| self.folded(divisor, DEPTH)) == Some(0)
            && (matches!(divisor.without_parens().kind, ast::ExprKind::Number(_)) || !self.is_in_template_scope())
        {
            let message = "this divides an integer by zero";
            self.cx.body.suspects.push(Diagnostic::warning(Warning::DivisionByZero, expr.span, message));
        }
    }

    pub fn suspect_subscript(&mut self, place: Expr<'a>) {
        let Some((array, index)) = element_of(place) else { return };
        let TypeKind::Array(_, Some(length)) = *array.ty.kind() else { return };
        let Some(index) = self.folded(index, DEPTH).filter(|index| !(0..length.into()).contains(index)) else { return };
        // Such a length only marks where more elements start: at the end of a class, or in dynamic shared memory.
        let is_open = match array.kind {
            ExprKind::Local(_) => false,
            ExprKind::Global(id) => length <= 1 && !self.program.globals[id].is_defined,
            _ => length <= 1,
        };
        if !is_open && !self.is_in_template_scope() {
            let ty = self.type_name(array.ty);
            let message = format!("the subscript {index} is outside the array, whose type is '{ty}'");
            self.cx.body.suspects.push(Diagnostic::warning(Warning::ArrayBounds, place.span, message));
        }
    }

    pub(super) fn confirm_suspects(&mut self, body: &'a Stmt<'a>) {
        let suspects = std::mem::take(&mut self.cx.body.suspects);
        if suspects.is_empty() {
            return;
        }
        let mut live = FxHashSet::default();
        for_each_live(&self.program, body, |expr| {
            live.extend(divisor_of(expr).map(|_| expr.span));
            live.extend(accessed_places(expr).filter(|place| element_of(place).is_some()).map(|place| place.span));
        });
        self.diagnostics.extend(suspects.into_iter().filter(|it| it.span.is_some_and(|span| live.contains(&span))));
    }
}
