//! The errors of overload resolution: the rivals in an ambiguous call, and why each function does not fit.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;

use super::{Call, Rejection};
use crate::context::{R, Sema, Stop};
use crate::expr::Operand;
use crate::names::Callable;
use crate::tree::*;
use crate::wording::argument_count;

/// How many candidates an error explains.
const MAX_NOTES: usize = 6;

impl<'a> Sema<'a> {
    pub(super) fn callable_name(&self, callable: Callable) -> String {
        match callable {
            Callable::Function(function) => self.function_name(function),
            Callable::Template(template) => self.template_name(template),
        }
    }

    /// The error of a host-only argument, which is the true cause when a call with one fails.
    fn opaque_cause(&self, args: &[Operand<'a>]) -> R<()> {
        let opaque =
            args.iter().find_map(|arg| if let Operand::Expr(expr) = arg { expr.ty.opaque_part() } else { None });
        opaque.map_or(Ok(()), |id| Err(Stop::Error(id)))
    }

    pub fn ambiguity<V>(
        &mut self,
        what: &str,
        rivals: [Option<FunctionId>; 2],
        args: &[Operand<'a>],
        span: Span,
    ) -> R<V> {
        self.opaque_cause(args)?;
        let mut diagnostic = Diagnostic::error(span, format!("{what} is ambiguous for '{}'", self.operand_types(args)));
        for rival in rivals {
            diagnostic = match rival {
                Some(function) => self.note_at(
                    diagnostic,
                    self.program.functions[function].span,
                    format!("it could be '{}'", self.function_description(function)),
                ),
                None => diagnostic.help("it could be a built-in operator"),
            };
        }
        Err(self.stop(diagnostic))
    }

    /// A note with a place, unless that is in the library, whose text the user has no file for.
    fn note_at(&self, diagnostic: Diagnostic, span: Span, message: String) -> Diagnostic {
        if self.is_library(span.first) { diagnostic.help(message) } else { diagnostic.note(span, message) }
    }

    /// Adds to `diagnostic` why each candidate does not fit.
    pub fn no_match<V>(&mut self, mut diagnostic: Diagnostic, callables: &[Callable], call: &Call<'a, '_>) -> R<V> {
        self.opaque_cause(call.args)?;
        // Substitution fails all the time, and no one reads why.
        let explained = if self.cx.is_unevaluated && self.cx.body.function.is_none() { &[] } else { callables };
        for &callable in explained.iter().take(MAX_NOTES) {
            let Err(rejection) = self.candidate(callable, call) else { continue };
            let (span, name) = match callable {
                Callable::Function(function) => {
                    (self.program.functions[function].span, self.function_description(function))
                }
                Callable::Template(template) => (self.templates[template].span, self.template_name(template)),
            };
            let reason = match rejection {
                Rejection::Count if let Callable::Function(function) = callable => {
                    let has_too_few = call.args.len() < self.program.functions[function].signature.params.len();
                    format!("the call has too {} arguments", if has_too_few { "few" } else { "many" })
                }
                Rejection::Count => format!("it does not take {}", argument_count(call.args.len(), call.args.len())),
                Rejection::NotTemplate => "it is not a template".into(),
                Rejection::Object => format!(
                    "it cannot be called on '{}'",
                    call.object.map(|object| self.type_name(object.ty)).unwrap_or_default()
                ),
                Rejection::Argument(index, function) => {
                    let param = self.type_name(self.program.functions[function].signature.params[index]);
                    format!(
                        "argument {} is {}, which does not convert to '{param}'",
                        index + 1,
                        self.operand_description(call.args[index])
                    )
                }
                Rejection::Form(index) => format!("argument {} does not have the form of its parameter", index + 1),
                Rejection::Conflict(name, first, second) => {
                    let (name, first, second) = (self.text(name), self.type_name(first), self.type_name(second));
                    format!("'{name}' is deduced as both '{first}' and '{second}'")
                }
                Rejection::Substitution(Stop::Error(id)) if self.is_opaque_error(id) && callables.len() == 1 => {
                    return Err(Stop::Error(id));
                }
                Rejection::Substitution(Stop::Error(id)) => self.program.refusals[id].message.clone(),
                Rejection::Substitution(stop) => return Err(stop),
            };
            diagnostic = self.note_at(diagnostic, span, format!("'{name}' does not fit: {reason}"));
        }
        if explained.len() > MAX_NOTES {
            diagnostic = diagnostic.help(format!("{} more overloads do not fit", explained.len() - MAX_NOTES));
        }
        Err(self.stop(diagnostic))
    }

    pub fn operand_types(&self, operands: &[Operand<'a>]) -> String {
        let name = |operand: &Operand<'a>| match operand {
            Operand::Expr(expr) => self.type_name(expr.ty),
            Operand::Overloads(set) => self.key_text(set.key),
            Operand::List(_) => "{…}".into(),
        };
        operands.iter().map(name).collect::<Vec<_>>().join(", ")
    }

    pub fn operand_description(&self, operand: Operand<'a>) -> String {
        match operand {
            Operand::Expr(expr) => format!("'{}'", self.type_name(expr.ty)),
            Operand::Overloads(set) => format!("the function '{}'", self.key_text(set.key)),
            Operand::List(_) => "a braced list".into(),
        }
    }
}
