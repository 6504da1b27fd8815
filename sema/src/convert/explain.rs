//! The errors of overload resolution: the rivals in an ambiguous call, and why each function does not fit.

use std::cmp::Reverse;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;

use super::{Call, Rejection};
use crate::context::{R, Sema, Stop};
use crate::expr::Operand;
use crate::names::Callable;
use crate::tree::*;
use crate::wording::argument_count;

/// How many candidates an error explains.
const MAX_NOTES: usize = 10;
/// How many candidates those are picked from.
const MAX_RANKED: usize = 256;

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
        let ranked = if self.cx.is_unevaluated || self.cx.is_host { MAX_NOTES } else { MAX_RANKED };
        let reject = |&callable| Some((callable, self.candidate(callable, call).err()?));
        let mut rejections: Vec<_> = explained.iter().take(ranked).filter_map(reject).collect();
        rejections.sort_by_key(|(_, rejection)| Reverse(self.nearness(rejection, call)));
        for (callable, rejection) in rejections.into_iter().take(MAX_NOTES) {
            let (span, name) = match callable {
                Callable::Function(function) => {
                    (self.program.functions[function].span, self.function_description(function))
                }
                Callable::Template(template) => (self.templates[template].span, self.template_name(template)),
            };
            if let Rejection::Substitution(Stop::Error(id)) = rejection
                && self.is_opaque_error(id)
                && callables.len() == 1
            {
                return Err(Stop::Error(id));
            }
            let reason = self.reason_for(rejection, callable, call)?;
            diagnostic = self.note_at(diagnostic, span, format!("'{name}' does not fit: {reason}"));
        }
        match explained.len().saturating_sub(MAX_NOTES) {
            0 => {}
            1 => diagnostic = diagnostic.help("1 more overload does not fit"),
            more => diagnostic = diagnostic.help(format!("{more} more overloads do not fit")),
        }
        Err(self.stop(diagnostic))
    }

    fn reason_for(&self, rejection: Rejection<'a>, callable: Callable, call: &Call<'a, '_>) -> R<String> {
        Ok(match rejection {
            Rejection::Count => self.wrong_count(callable, call.args.len()),
            Rejection::NotTemplate => "it is not a template".into(),
            Rejection::Object => self.wrong_object(callable, call.object),
            Rejection::Argument(index, function) => {
                let param = self.program.functions[function].signature.params[index];
                format!("argument {} is {}", index + 1, self.wrong_argument(call.args[index], param))
            }
            Rejection::Form(index) => format!("argument {} does not have the form of its parameter", index + 1),
            Rejection::Conflict(name, first, second) => {
                let (name, first, second) = (self.text(name), self.type_name(first), self.type_name(second));
                format!("'{name}' is deduced as both '{first}' and '{second}'")
            }
            Rejection::Substitution(Stop::Error(id)) => self.program.refusals[id].message.clone(),
            Rejection::Substitution(stop) => return Err(stop),
        })
    }

    /// How far a candidate got, and whether only a qualifier or a category then stood in its way.
    fn nearness(&self, rejection: &Rejection<'a>, call: &Call<'a, '_>) -> (usize, bool) {
        match *rejection {
            Rejection::Count | Rejection::NotTemplate => (0, false),
            Rejection::Argument(index, function) => {
                let param = self.program.functions[function].signature.params.get(index);
                let referents = param.zip(call.args.get(index)).and_then(|(&param, &arg)| self.referents(arg, param));
                (1 + index, referents.is_some())
            }
            Rejection::Form(index) => (1 + index, false),
            Rejection::Object | Rejection::Conflict(..) | Rejection::Substitution(_) => (1, false),
        }
    }

    fn wrong_count(&self, callable: Callable, count: usize) -> String {
        let (least, signature) = match callable {
            Callable::Function(function) => {
                let last = self.functions[function].defaults.iter().rposition(Option::is_none);
                (last.map_or(0, |last| last + 1), self.program.functions[function].signature)
            }
            Callable::Template(template) => {
                (self.function_template(template).required, self.function_template(template).pattern)
            }
        };
        let has_pack =
            signature.params.iter().any(|ty| matches!(ty.kind(), TypeKind::Dependent(Dependent::Expansion(_))));
        let wanted = match signature.variadic || has_pack {
            true if count >= least => return format!("it does not take {}", argument_count(count, count)),
            true => format!("at least {}", argument_count(least, least)),
            false => argument_count(least, signature.params.len()),
        };
        format!("the call has too {} arguments; it takes {wanted}", if count < least { "few" } else { "many" })
    }

    fn wrong_object(&self, callable: Callable, object: Option<Expr<'a>>) -> String {
        let signature = match callable {
            Callable::Function(function) => self.program.functions[function].signature,
            Callable::Template(template) => self.function_template(template).pattern,
        };
        let is_const = object.is_some_and(|object| object.ty.quals.is_const) && !signature.this_quals.is_const;
        let ty = object.map(|object| self.type_name(object.ty)).unwrap_or_default();
        format!("it cannot be called on '{ty}'{}", if is_const { ", since it is not declared 'const'" } else { "" })
    }

    /// What an argument and its parameter point or refer to, if those differ at most in their qualifiers.
    fn referents(&self, arg: Operand<'a>, param: Ty<'a>) -> Option<(Ty<'a>, Ty<'a>)> {
        let Operand::Expr(arg) = arg else { return None };
        let (given, wanted) = match param.is_reference() {
            true => (arg.ty, param.referent()),
            false => (self.types.decayed(arg.ty).pointee()?, param.pointee()?),
        };
        given.same_unqualified(wanted).then_some((given, wanted))
    }

    fn wrong_argument(&self, arg: Operand<'a>, param: Ty<'a>) -> String {
        let is_lvalue = matches!(arg, Operand::Expr(expr) if expr.category == Category::LValue);
        let cause =
            match self.referents(arg, param) {
                Some((given, wanted)) if given.quals.is_const && !wanted.quals.is_const => ": that would lose 'const'",
                Some((given, wanted)) if given.quals.is_volatile && !wanted.quals.is_volatile => {
                    ": that would lose 'volatile'"
                }
                Some((given, wanted)) if param.is_reference() && given.quals.space == wanted.quals.space => {
                    if is_lvalue { ": that needs an rvalue" } else { ": that needs an lvalue, such as a variable" }
                }
                _ => "",
            };
        format!("{}, which does not convert to '{}'{cause}", self.operand_description(arg), self.type_name(param))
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
