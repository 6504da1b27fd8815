//! Constant evaluation of the typed tree: C++17's `constexpr` and C's address constants.
//!
//! Objects are bytes, and a pointer remembers the object that it was derived from. Arithmetic gives what the GPU
//! gives at run time, so signed overflow wraps and an over-wide shift moves every bit out. Integer division by zero,
//! an access outside an object and the use of an object whose function has returned are not constant.

mod access;
mod builtin;
mod empty;
mod export;
mod expr;
mod machine;
mod memory;
pub(crate) mod number;
mod operate;
mod stmt;

use std::borrow::Cow;

use bumpalo::Bump;
use rcuda_frontend::token::Span;

pub use empty::is_empty_initializer;
pub use number::{round_float, wrap_int};

use crate::tree::{Body, Data, Expr, ExprKind, FunctionId, GlobalId, Linked, Program, RefusalId};
use machine::Machine;

/// The program, and the means to complete what it has only declared. Calls may add to its tables.
pub trait Definitions<'a> {
    fn arena(&self) -> &'a Bump;
    fn program(&self) -> &Program<'a>;
    fn program_mut(&mut self) -> &mut Program<'a>;
    /// Fills [`crate::tree::Function::body`] if it can.
    fn define_function(&mut self, function: FunctionId, used_at: Span);
    /// Fills [`crate::tree::Global::value`] if it can.
    fn define_global(&mut self, global: GlobalId, used_at: Span);
    fn function_name(&self, function: FunctionId) -> String;
    fn global_name(&self, global: GlobalId) -> String;
}

/// A scalar constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// As in [`ExprKind::Int`]; also a pointer made from an integer other than zero.
    Int(i128),
    Float(f64),
    Null,
    /// Only for an expression of pointer type.
    Address {
        target: Linked,
        addend: i64,
    },
}

/// Where evaluation stopped, and why.
#[derive(Clone, Debug)]
pub struct NotConstant {
    pub span: Span,
    pub reason: Cow<'static, str>,
    /// Set if evaluation met [`ExprKind::Refused`].
    pub refusal: Option<RefusalId>,
}

/// The value of a scalar prvalue. Only `constexpr` functions are called.
pub fn scalar<'a>(defs: &mut dyn Definitions<'a>, expr: Expr<'a>) -> Result<Value, NotConstant> {
    match expr.kind {
        ExprKind::Int(value) if !expr.ty.is_pointer() => Ok(Value::Int(value)),
        ExprKind::Float(value) => Ok(Value::Float(value)),
        _ => Machine::new(defs, expr.span).export_scalar(expr).map_err(|failure| *failure),
    }
}

/// The contents that the prvalue `init` gives to `global`.
///
/// Bytes that nothing wrote are zero. A temporary that the contents point to becomes a new, unnamed global.
pub fn initialize<'a>(
    defs: &mut dyn Definitions<'a>,
    global: GlobalId,
    init: Expr<'a>,
) -> Result<Data<'a>, NotConstant> {
    Machine::new(defs, init.span).export_global(global, init).map_err(|failure| *failure)
}

/// The same for an initialiser that could as well run on the device, if it plainly gives the same there.
pub fn precompute<'a>(defs: &mut dyn Definitions<'a>, global: GlobalId, init: Expr<'a>) -> Option<Data<'a>> {
    let size = defs.program().size_of(init.ty);
    Machine::optional(defs, init.span, size).export_global(global, init).ok()
}

/// A function's body, which is analysed now if it has not been yet.
pub(crate) fn body_of<'a>(defs: &mut dyn Definitions<'a>, function: FunctionId, used_at: Span) -> Option<Body<'a>> {
    if defs.program().functions[function].body.is_none() {
        defs.define_function(function, used_at);
    }
    defs.program().functions[function].body
}

/// A global's initial contents, which are evaluated now if they have not been yet.
pub(crate) fn value_of<'a>(defs: &mut dyn Definitions<'a>, global: GlobalId, used_at: Span) -> Option<Data<'a>> {
    if defs.program().globals[global].value.is_none() {
        defs.define_global(global, used_at);
    }
    defs.program().globals[global].value
}
