//! Overload resolution: which functions fit a call or a type, and which of those is best.

use std::cmp::Ordering;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::{Span, Symbol};

use super::{Conversion, Form};
use crate::budget::Work;
use crate::context::{R, Sema, Stop};
use crate::expr::{Operand, Overloads};
use crate::names::Callable;
use crate::template::Given;
use crate::tree::*;

#[derive(Clone, Copy)]
pub(crate) struct Call<'a, 's> {
    pub object: Option<Expr<'a>>,
    pub args: &'s [Operand<'a>],
    pub given: Option<&'a [Given<'a>]>,
    pub allows_user: bool,
    /// Whether the arguments are the items of a braced list.
    pub is_from_list: bool,
    pub span: Span,
}

impl<'a, 's> Call<'a, 's> {
    pub fn new(args: &'s [Operand<'a>], span: Span) -> Self {
        Self { object: None, args, given: None, allows_user: true, is_from_list: false, span }
    }
}

/// A viable function or built-in operator.
#[derive(Clone)]
pub(crate) struct Candidate<'a> {
    /// `None` for a built-in operator.
    pub function: Option<FunctionId>,
    pub template: Option<TemplateId>,
    /// The parameters of a built-in operator.
    pub operands: Vec<Ty<'a>>,
    /// Of the object, if there is one, and of each argument.
    pub conversions: Vec<Conversion<'a>>,
    /// In a user-defined conversion, of the result.
    pub result: Option<Conversion<'a>>,
}

pub(crate) enum Choice<'a> {
    Best(Candidate<'a>),
    /// Two that neither beats; `None` stands for a built-in operator.
    Ambiguous(Option<FunctionId>, Option<FunctionId>),
    None,
}

/// Why a function does not fit a call. It is put into words only if no other does.
pub(crate) enum Rejection<'a> {
    Count,
    NotTemplate,
    Object,
    Argument(usize, FunctionId),
    /// The argument at this index does not have the form of its parameter.
    Form(usize),
    /// The template parameter of this name is deduced as both types.
    Conflict(Symbol, Ty<'a>, Ty<'a>),
    Substitution(Stop),
}

impl<'a> Sema<'a> {
    pub fn candidate(&mut self, callable: Callable, call: &Call<'a, '_>) -> Result<Candidate<'a>, Rejection<'a>> {
        self.spend(Work::Step, 1);
        let (function, template) = match callable {
            Callable::Function(_) if call.given.is_some() => return Err(Rejection::NotTemplate),
            Callable::Function(function) if self.is_ignored_move(function) => {
                return Err(Rejection::Argument(0, function));
            }
            Callable::Function(function) => (function, None),
            Callable::Template(template) if !self.template_takes(template, call.args.len()) => {
                return Err(Rejection::Count);
            }
            Callable::Template(template) => {
                (self.deduce_call(template, call.given.unwrap_or_default(), call.args, call.span)?, Some(template))
            }
        };
        let signature = self.program.functions[function].signature;
        let has_enough = self.functions[function].defaults.iter().skip(call.args.len()).all(Option::is_some);
        if !has_enough || call.args.len() > signature.params.len() && !signature.variadic {
            return Err(Rejection::Count);
        }
        // A constructor that took its own class by value would have to call itself for its argument.
        if let ([param, ..], [_]) = (signature.params, call.args)
            && !param.is_reference()
            && self.is_copy_parameter(function, *param)
        {
            return Err(Rejection::Argument(0, function));
        }
        let mut conversions = Vec::new();
        if let Some(object) = call.object {
            conversions.push(self.object_conversion(object, function).ok_or(Rejection::Object)?);
        }
        for (index, &arg) in call.args.iter().enumerate() {
            let conversion = match signature.params.get(index) {
                Some(&param) => {
                    self.conversion(arg, param, call.allows_user && !self.would_copy_list(function, call, param))
                }
                None => Some(Conversion::new(Form::Ellipsis, self.types.void)),
            };
            conversions.push(conversion.ok_or(Rejection::Argument(index, function))?);
        }
        Ok(Candidate { function: Some(function), template, operands: Vec::new(), conversions, result: None })
    }

    /// In `T({…})` the list may build a `T` for the copy constructor, but in `T{{…}}` that would never end.
    fn would_copy_list(&self, function: FunctionId, call: &Call<'a, '_>, param: Ty<'a>) -> bool {
        call.is_from_list && matches!(call.args, [Operand::List(_)]) && self.is_copy_parameter(function, param)
    }

    /// Whether `function` is a constructor, and `param` its own class or a reference to that.
    fn is_copy_parameter(&self, function: FunctionId, param: Ty<'a>) -> bool {
        let function = &self.program.functions[function];
        function.name == FunctionName::Constructor
            && param.referent().class().is_some_and(|class| function.owner == Owner::Class(class))
    }

    pub fn candidates(&mut self, callables: &[Callable], call: &Call<'a, '_>) -> Vec<Candidate<'a>> {
        callables.iter().filter_map(|&callable| self.candidate(callable, call).ok()).collect()
    }

    pub fn best(&mut self, mut candidates: Vec<Candidate<'a>>) -> Choice<'a> {
        let mut best = 0;
        for index in 1..candidates.len() {
            if self.beats(&candidates[index], &candidates[best]) {
                best = index;
            }
        }
        match (0..candidates.len()).find(|&index| index != best && !self.beats(&candidates[best], &candidates[index])) {
            Some(rival) => {
                self.assume_called(&candidates);
                Choice::Ambiguous(candidates[best].function, candidates[rival].function)
            }
            None if candidates.is_empty() => Choice::None,
            None => Choice::Best(candidates.swap_remove(best)),
        }
    }

    fn beats(&mut self, a: &Candidate<'a>, b: &Candidate<'a>) -> bool {
        let orders = a.conversions.iter().zip(&b.conversions).map(|(x, y)| x.compare(y));
        let (is_better, is_worse) =
            orders.fold((false, false), |(better, worse), order| (better || order.is_lt(), worse || order.is_gt()));
        if is_better || is_worse {
            return !is_worse;
        }
        let results = a.result.zip(b.result).map_or(Ordering::Equal, |(x, y)| x.compare(&y));
        let results = results.then(self.is_detour(a, b).cmp(&self.is_detour(b, a)));
        let templates = || match (a.template, b.template) {
            (Some(x), Some(y)) => {
                let count = a.conversions.len().min(b.conversions.len());
                self.is_more_specialized(y, x, count).cmp(&self.is_more_specialized(x, y, count))
            }
            (x, y) => x.is_some().cmp(&y.is_some()),
        };
        let lists = || {
            a.conversions
                .iter()
                .zip(&b.conversions)
                .fold(Ordering::Equal, |order, (x, y)| order.then(x.compare_listed(y)))
        };
        results.then_with(templates).then_with(lists).then_with(|| self.preference(a.function, b.function)).is_lt()
    }

    /// Whether `copy` would copy an object that a constructor made, while `direct` takes a host-only type.
    fn is_detour(&self, copy: &Candidate<'a>, direct: &Candidate<'a>) -> bool {
        let (Some(function), [own], [other]) = (copy.function, &copy.conversions[..], &direct.conversions[..]) else {
            return false;
        };
        let param = self.program.functions[function].signature.params.first();
        (own.form, other.form) == (Form::User, Form::Any)
            && param.is_some_and(|&ty| self.is_copy_parameter(function, ty))
    }

    /// Tells apart functions that the language ranks alike: a class's own before an inherited one, one that can run
    /// here before one that cannot, and the user's before the library's.
    fn preference(&self, a: Option<FunctionId>, b: Option<FunctionId>) -> Ordering {
        let (Some(x), Some(y)) = (a, b) else { return Ordering::Equal };
        let (a, b) = (&self.program.functions[x], &self.program.functions[y]);
        let hides = |a: &Function<'a>, b: &Function<'a>| match (a.owner, b.owner) {
            (Owner::Class(a_class), Owner::Class(b_class)) => {
                a.signature.same_overload(b.signature) && self.derives_from(a_class, b_class)
            }
            _ => false,
        };
        let is_foreign = |function: &Function| {
            function.execution == if self.cx.is_host { Execution::Device } else { Execution::Host }
        };
        let is_same_symbol = a.symbol.is_some() && a.symbol == b.symbol;
        (hides(b, a).cmp(&hides(a, b)))
            .then(is_foreign(a).cmp(&is_foreign(b)))
            .then(a.is_library.cmp(&b.is_library))
            .then(if is_same_symbol {
                self.functions[y].definition.is_some().cmp(&self.functions[x].definition.is_some()).then(x.cmp(&y))
            } else {
                Ordering::Equal
            })
    }

    /// The function that a call selects.
    pub fn resolve(&mut self, callables: &[Callable], call: &Call<'a, '_>) -> R<FunctionId> {
        let candidates = self.candidates(callables, call);
        match self.best(candidates) {
            Choice::Best(Candidate { function: Some(function), .. }) => {
                self.doubt_choice(callables, call, function);
                Ok(function)
            }
            Choice::Ambiguous(a, b) => {
                let what = format!("the call to '{}'", self.callable_name(callables[0]));
                self.ambiguity(&what, [a, b], call.args, call.span)
            }
            _ => {
                let name = callables.first().map(|&callable| self.callable_name(callable)).unwrap_or_default();
                let message =
                    format!("no matching function for the call to '{name}({})'", self.operand_types(call.args));
                self.no_match(Diagnostic::error(call.span, message), callables, call)
            }
        }
    }

    /// The members of a set that need no deduction.
    pub fn fixed_functions(&mut self, set: &Overloads<'a>) -> Vec<FunctionId> {
        let fixed = |&callable: &Callable| match (callable, set.given) {
            (Callable::Function(function), None) => Some(function),
            (Callable::Template(template), Some(given)) => {
                self.deduce_from_signature(template, given, None, set.span).ok()
            }
            _ => None,
        };
        set.callables.iter().filter_map(fixed).collect()
    }

    /// The member of a set that initialises `target`; with no function type to go by, its only member.
    pub fn select_overload(&mut self, set: &Overloads<'a>, target: Option<Ty<'a>>) -> Option<FunctionId> {
        let wanted = target.map(Ty::referent).and_then(|ty| match *ty.kind() {
            TypeKind::Pointer(function) | TypeKind::MemberPointer { member: function, .. } => function.signature(),
            _ => ty.signature(),
        });
        match wanted {
            Some(signature) => self.function_with_signature(set.callables, set.given, signature, set.span),
            None => Some(self.fixed_functions(set))
                .filter(|all| all.len() == 1 && (set.given.is_some() || set.callables.len() == 1))?
                .pop(),
        }
    }

    pub fn function_with_signature(
        &mut self,
        callables: &[Callable],
        given: Option<&'a [Given<'a>]>,
        wanted: &Signature<'a>,
        span: Span,
    ) -> Option<FunctionId> {
        let mut candidates = Vec::new();
        for &callable in callables {
            let (function, template) = match callable {
                Callable::Function(function) => {
                    let signature = self.program.functions[function].signature;
                    let is_same = signature.same_overload(wanted)
                        && (signature.result == wanted.result || signature.result.has_auto());
                    ((is_same && given.is_none()).then_some(function), None)
                }
                Callable::Template(template) => (
                    self.deduce_from_signature(template, given.unwrap_or_default(), Some(wanted), span).ok(),
                    Some(template),
                ),
            };
            let conversions = vec![Conversion::new(Form::Any, self.types.void); wanted.params.len()];
            candidates.extend(function.map(|_| Candidate {
                function,
                template,
                operands: Vec::new(),
                conversions,
                result: None,
            }));
        }
        if let Choice::Best(best) = self.best(candidates) { best.function } else { None }
    }
}
