//! Lowers calls to builtins.

use rcuda_builtins::table::Builtin;
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{Expr, Ty};

use crate::llvm::Value;
use crate::lower::Body;

/// A call to a builtin, with its arguments evaluated.
pub struct Call<'a, 'c> {
    pub builtin: &'static Builtin,
    pub result: Ty<'a>,
    pub args: &'a [Expr<'a>],
    /// The value of each argument; for a class, its address. A `bool` is an `i1`.
    pub values: Vec<Value<'c>>,
    pub span: Span,
}

/// Emits the call and returns its value, unless that is `void`.
pub fn lower<'a, 'c>(_body: &mut Body<'_, 'a, 'c>, _call: &Call<'a, 'c>) -> Option<Value<'c>> {
    todo!()
}

/// Whether the target has this builtin. A call to one that it lacks is in dead code, and is not lowered.
pub fn is_available(_builtin: &Builtin, _target: &rcuda_targets::Target) -> bool {
    todo!()
}
