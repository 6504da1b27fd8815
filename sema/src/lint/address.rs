//! Pointers and references that outlive the variable they point to.

use rcuda_frontend::diagnostic::Warning;

use crate::context::Sema;
use crate::tree::{Expr, ExprKind, LocalId};

/// The variable that a pointer plainly points into.
fn variable_behind(mut expr: Expr) -> Option<LocalId> {
    loop {
        expr = match expr.kind {
            ExprKind::Local(local) => return Some(local),
            ExprKind::Convert(inner) | ExprKind::Offset { pointer: inner, .. } if expr.ty.is_pointer() => inner,
            ExprKind::AddressOf(inner) | ExprKind::Deref(inner) | ExprKind::Part { base: inner, .. } => inner,
            _ => return None,
        };
    }
}

impl<'a> Sema<'a> {
    pub(super) fn check_returned_address(&mut self, value: Expr<'a>) {
        if let Some(name) = variable_behind(value).and_then(|local| self.program.locals[local].name) {
            let message = format!("this returns the address of '{}', which ends with the function", self.text(name));
            self.warn(Warning::ReturnStackAddress, value.span, message);
        }
    }
}
