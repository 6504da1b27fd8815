//! Recognises initialisation that does nothing, which is all that a `__shared__` object may have.

use rcuda_frontend::stack::deeper;
use rustc_hash::FxHashMap;

use super::{Definitions, body_of};
use crate::tree::{Expr, ExprKind, FunctionId, Stmt};

/// Whether the prvalue `init` leaves its destination, and everything else, as it was.
pub fn is_empty_initializer<'a>(defs: &mut dyn Definitions<'a>, init: Expr<'a>) -> bool {
    Emptiness { defs, functions: FxHashMap::default() }.expr(init)
}

struct Emptiness<'d, 'a> {
    defs: &'d mut dyn Definitions<'a>,
    /// Whether each function met so far is empty. One that is being examined is not.
    functions: FxHashMap<FunctionId, bool>,
}

impl<'a> Emptiness<'_, 'a> {
    fn expr(&mut self, expr: Expr<'a>) -> bool {
        let program = self.defs.program();
        let has_no_data = expr.ty.is_void() || expr.ty.class().is_some_and(|id| program.classes[id].data_size == 0);
        deeper(|| match expr.kind {
            ExprKind::Uninit => true,
            ExprKind::Zero => has_no_data,
            ExprKind::Full(operand) => self.expr(operand),
            ExprKind::Initialize { place, value, .. } => has_no_effect(place) && self.expr(value),
            ExprKind::Aggregate(aggregate) => {
                (!aggregate.zero || has_no_data) && aggregate.pieces.iter().all(|piece| self.expr(piece.value))
            }
            ExprKind::Construct { constructor: function, args } | ExprKind::Call { function, args } => {
                args.iter().all(|arg| has_no_effect(arg)) && self.function(function, expr)
            }
            _ => false,
        })
    }

    fn function(&mut self, function: FunctionId, call: Expr<'a>) -> bool {
        if let Some(&is_empty) = self.functions.get(&function) {
            return is_empty;
        }
        self.functions.insert(function, false);
        let is_empty = body_of(self.defs, function, call.span).is_some_and(|body| self.stmt(body.stmt));
        self.functions.insert(function, is_empty);
        is_empty
    }

    fn stmt(&mut self, stmt: &Stmt<'a>) -> bool {
        deeper(|| match *stmt {
            Stmt::Block(stmts) => stmts.iter().all(|stmt| self.stmt(stmt)),
            Stmt::Expr(expr) | Stmt::Defer(expr) => self.expr(expr),
            Stmt::Return(None) => true,
            _ => false,
        })
    }
}

/// Whether this is a literal, or the address or value of part of a variable.
fn has_no_effect(mut expr: Expr) -> bool {
    loop {
        expr = match expr.kind {
            ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Zero | ExprKind::Local(_) => return true,
            ExprKind::Deref(operand)
            | ExprKind::Part { base: operand, .. }
            | ExprKind::Load(operand)
            | ExprKind::AddressOf(operand)
            | ExprKind::Convert(operand) => operand,
            _ => return false,
        };
    }
}
