//! Constant expressions, as the rest of sema asks for them, and what the evaluator asks in return.

use bumpalo::Bump;
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::Span;

use crate::constant::{self, Definitions, NotConstant, Value};
use crate::context::{R, Sema, Stop};
use crate::tree::*;

impl<'a> Definitions<'a> for Sema<'a> {
    fn arena(&self) -> &'a Bump {
        self.arena
    }

    fn program(&self) -> &Program<'a> {
        &self.program
    }

    fn program_mut(&mut self) -> &mut Program<'a> {
        &mut self.program
    }

    fn define_function(&mut self, function: FunctionId, used_at: Span) {
        self.define_body(function, used_at);
    }

    fn define_global(&mut self, global: GlobalId, used_at: Span) {
        self.define_variable(global, used_at);
    }

    fn function_name(&self, function: FunctionId) -> String {
        Sema::function_name(self, function)
    }

    fn global_name(&self, global: GlobalId) -> String {
        Sema::global_name(self, global)
    }
}

impl<'a> Sema<'a> {
    /// The value of a scalar prvalue. `what` names it in the error.
    pub fn evaluate(&mut self, expr: Expr<'a>, what: &str) -> R<Value> {
        self.capture_for_constant(expr);
        constant::scalar(self, expr).map_err(|failure| self.not_constant(failure, expr.span, what))
    }

    pub fn not_constant(&mut self, failure: NotConstant, span: Span, what: &str) -> Stop {
        if let Some(id) = failure.refusal {
            return Stop::Error(id);
        }
        let diagnostic = Diagnostic::error(span, format!("{what} must be a constant expression"));
        let has_place = failure.span != span && !self.is_library(failure.span.first);
        self.stop(if has_place {
            diagnostic.note(failure.span, failure.reason)
        } else {
            diagnostic.help(failure.reason)
        })
    }

    /// The literal for a prvalue of arithmetic or enumeration type, if it is constant.
    pub fn literal_of(&mut self, value: Expr<'a>) -> Option<Expr<'a>> {
        if !value.ty.is_integral() && !value.ty.is_enum() && !value.ty.is_float() {
            return None;
        }
        let kind = match value.kind {
            ExprKind::Int(_) | ExprKind::Float(_) => return Some(value),
            _ => match constant::scalar(self, value).ok()? {
                Value::Int(number) => ExprKind::Int(number),
                Value::Float(number) => ExprKind::Float(number),
                _ => return None,
            },
        };
        Some(self.prvalue(kind, value.ty, value.span))
    }

    /// An integer constant expression, and its type.
    pub fn integer_constant(&mut self, expr: &'a ast::Expr<'a>, what: &str) -> R<(Ty<'a>, i128)> {
        let value = self.unevaluated(|s| s.expr(expr).and_then(|value| s.integer_value(value, what)))?;
        self.integer_of(value, what).map(|number| (value.ty, number))
    }

    pub fn integer_of(&mut self, value: Expr<'a>, what: &str) -> R<i128> {
        match self.evaluate(value, what)? {
            Value::Int(number) => Ok(number),
            _ => self.error(value.span, format!("{what} must be a number, not an address")),
        }
    }

    /// A prvalue of integer or enumeration type, from a class that converts to just one such type if need be.
    pub fn integer_value(&mut self, expr: Expr<'a>, what: &str) -> R<Expr<'a>> {
        let is_integer = |ty: Ty| ty.is_integral() || ty.is_enum();
        let types: Vec<_> = self.built_in_types(expr).into_iter().filter(|&ty| is_integer(ty)).collect();
        match types[..] {
            [ty] => self.initialize(ty, crate::init::Init::Copy(super::Operand::Expr(expr)), expr.span),
            _ => self.error(expr.span, format!("{what} must be an integer, not '{}'", self.type_name(expr.ty))),
        }
    }

    pub fn bool_constant(&mut self, expr: &'a ast::Expr<'a>, what: &str) -> R<bool> {
        let value = self.unevaluated(|s| s.expr(expr).and_then(|value| s.condition(value)))?;
        self.integer_of(value, what).map(|number| number != 0)
    }
}
