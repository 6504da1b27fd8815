//! The children of each node, for passes that care about only a few kinds.

use super::{Expr, ExprKind, Program, Stmt};

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Expr(Expr<'a>),
    Stmt(&'a Stmt<'a>),
}

impl<'a> Program<'a> {
    /// The text of a string literal, or of a constant array, that has decayed to a pointer.
    pub fn literal_text(&self, mut pointer: Expr<'a>) -> Option<&'a [u8]> {
        while let ExprKind::Convert(operand) | ExprKind::AddressOf(operand) = pointer.kind {
            pointer = operand;
        }
        let ExprKind::Global(id) = pointer.kind else { return None };
        let global = Some(&self.globals[id])
            .filter(|it| it.is_constant && it.ty.is_array() && self.size_of(it.ty.element()) == 1)?;
        global.value?.bytes.split(|&byte| byte == 0).next()
    }

    /// Calls `visit` on each direct child of `node`, in the order of their fields.
    pub fn for_each_child(&self, node: Node<'a>, mut visit: impl FnMut(Node<'a>)) {
        match node {
            Node::Expr(expr) => expr_children(expr, &mut visit),
            Node::Stmt(stmt) => self.stmt_children(stmt, &mut visit),
        }
    }

    fn stmt_children(&self, stmt: &'a Stmt<'a>, visit: &mut impl FnMut(Node<'a>)) {
        match *stmt {
            Stmt::Expr(expr) | Stmt::Let { init: expr, .. } | Stmt::Defer(expr) | Stmt::Return(Some(expr)) => {
                visit(Node::Expr(expr));
            }
            Stmt::Block(stmts) => stmts.iter().map(Node::Stmt).for_each(visit),
            Stmt::If { condition, then, otherwise } => {
                visit(Node::Expr(condition));
                [then].into_iter().chain(otherwise).map(Node::Stmt).for_each(visit);
            }
            Stmt::Loop(repeat) => {
                let parts = [repeat.condition.map(Node::Expr), Some(Node::Stmt(&repeat.body))];
                parts.into_iter().flatten().chain(repeat.step.map(Node::Expr)).for_each(visit);
            }
            Stmt::Switch(switch) => [Node::Expr(switch.value), Node::Stmt(&switch.body)].into_iter().for_each(visit),
            Stmt::Asm(id) => {
                let asm = &self.asms[id];
                asm.outputs.iter().chain(&asm.inputs).map(|operand| Node::Expr(operand.value)).for_each(visit);
            }
            Stmt::Label(_) | Stmt::Goto(_) | Stmt::Break | Stmt::Continue | Stmt::Return(None) => {}
        }
    }
}

fn expr_children<'a>(expr: Expr<'a>, visit: &mut impl FnMut(Node<'a>)) {
    use ExprKind::*;
    let mut all = |exprs: &[Expr<'a>]| exprs.iter().for_each(|&child| visit(Node::Expr(child)));
    match expr.kind {
        Int(_) | Float(_) | Zero | Uninit | Local(_) | Global(_) | Function(_) | Old | Operand | Refused(_) => {}
        Deref(a)
        | Part { base: a, .. }
        | Full(a)
        | Load(a)
        | AddressOf(a)
        | Convert(a)
        | BitCast(a)
        | Swizzle { vector: a, .. }
        | Unary(_, a) => {
            all(&[a]);
        }
        Binary(_, a, b)
        | Compare(_, a, b)
        | Offset { pointer: a, index: b }
        | Distance(a, b)
        | And(a, b)
        | Or(a, b)
        | Comma(a, b)
        | Assign { value: a, place: b }
        | Initialize { place: a, value: b, .. } => all(&[a, b]),
        Conditional { condition: a, then: b, otherwise: c } | Update { operand: a, place: b, value: c, .. } => {
            all(&[a, b, c]);
        }
        Temporary { init, cleanup, .. } => {
            all(&[init]);
            all(cleanup.as_slice());
        }
        Vector(args) | Call { args, .. } | Builtin { args, .. } | Construct { args, .. } => all(args),
        CallIndirect { pointer, args } => {
            all(&[pointer]);
            all(args);
        }
        Aggregate(aggregate) => aggregate.pieces.iter().for_each(|piece| all(&[piece.value])),
        Block { stmts, result } => stmts.iter().map(Node::Stmt).chain(result.map(Node::Expr)).for_each(visit),
    }
}
