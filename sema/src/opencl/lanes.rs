//! The means to take values apart and use each piece, with no storage.

use rcuda_frontend::token::Span;

use crate::context::Sema;
use crate::tree::*;

/// What is evaluated, in order, before an expression that uses the results.
#[derive(Default)]
pub(crate) struct Bindings<'a>(Vec<Stmt<'a>>);

impl<'a> Bindings<'a> {
    pub fn evaluate(&mut self, effect: Expr<'a>) {
        self.0.push(Stmt::Expr(effect));
    }
}

impl<'a> Sema<'a> {
    /// Evaluates a scalar or vector prvalue once, and gives an expression for its value.
    pub fn bind_value(&mut self, bindings: &mut Bindings<'a>, value: Expr<'a>) -> Expr<'a> {
        if matches!(value.kind, ExprKind::Int(_) | ExprKind::Float(_)) {
            return value;
        }
        let place = self.bind_place(bindings, value);
        self.prvalue(ExprKind::Load(place), value.ty, value.span)
    }

    /// A new variable that starts as `init`.
    pub fn bind_place(&mut self, bindings: &mut Bindings<'a>, init: Expr<'a>) -> Expr<'a> {
        let local = self.new_local(None, init.ty, init.span);
        bindings.0.push(Stmt::Let { local, init });
        self.node(ExprKind::Local(local), self.automatic(init.ty), Category::LValue, init.span)
    }

    pub fn after(&self, bindings: Bindings<'a>, result: Expr<'a>) -> Expr<'a> {
        match &bindings.0[..] {
            [] => result,
            stmts => {
                self.prvalue(ExprKind::Block { stmts: self.slice(stmts), result: Some(result) }, result.ty, result.span)
            }
        }
    }

    /// One lane of a vector prvalue. A scalar is all of its lanes.
    pub fn lane(&self, value: Expr<'a>, lane: u32) -> Expr<'a> {
        if !value.ty.is_vector() {
            return value;
        }
        self.prvalue(ExprKind::Swizzle { vector: value, lanes: self.slice(&[lane]) }, value.ty.element(), value.span)
    }

    /// A vector of these lanes, or a scalar that is the only one.
    pub(super) fn assembled(&self, ty: Ty<'a>, lanes: &[Expr<'a>], span: Span) -> Expr<'a> {
        let lanes: Vec<_> = lanes.iter().map(|lane| self.convert(lane, ty.element())).collect();
        if ty.is_vector() { self.prvalue(ExprKind::Vector(self.slice(&lanes)), ty, span) } else { lanes[0] }
    }

    pub(super) fn negated(&self, value: Expr<'a>) -> Expr<'a> {
        self.prvalue(ExprKind::Unary(UnaryOp::Negate, value), value.ty, value.span)
    }

    pub(super) fn combined(&self, op: BinaryOp, left: Expr<'a>, right: Expr<'a>) -> Expr<'a> {
        self.prvalue(ExprKind::Binary(op, left, right), left.ty, left.span.to(right.span))
    }
}
