//! Warnings about a finished body, for mistakes that compile and then misbehave on the device.

mod address;
mod barrier;
mod format;
mod operands;

use crate::context::Sema;
use crate::tree::{ExprKind, ExprNode, Node, Stmt};

impl<'a> Sema<'a> {
    pub fn lint(&mut self, body: &'a Stmt<'a>) {
        let (mut pending, mut has_barrier) = (vec![Node::Stmt(body)], false);
        while let Some(node) = pending.pop() {
            if let Node::Expr(expr) = node {
                has_barrier |= self.is_barrier(expr);
                if let &ExprNode { kind: ExprKind::Builtin { builtin, args }, .. } = expr
                    && builtin.name() == "__builtin_printf"
                {
                    self.check_format(args);
                }
            }
            if let Node::Stmt(&Stmt::Return(Some(value))) = node {
                self.check_returned_address(value);
            }
            self.program.for_each_child(node, |child| pending.push(child));
        }
        if has_barrier {
            self.check_barriers(body);
        }
        self.confirm_suspects(body);
    }
}
