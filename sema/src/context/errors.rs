//! How errors travel through an analysis.
//!
//! Making an error reports nothing. It travels up as a [`Stop`] to the enclosing declaration or statement, which
//! either reports it or keeps it for when device code needs the failed thing. Substitution simply drops it.

use rcuda_frontend::diagnostic::{Diagnostic, Warning};
use rcuda_frontend::parse::MAX_NESTING;
use rcuda_frontend::token::Span;

use super::{Demand, MAX_DEPTH, Sema};
use crate::budget::Work;
use crate::tree::RefusalId;

/// How many errors are collected before analysis gives up.
const MAX_ERRORS: usize = 200;
/// How many instantiations an error shows, from each end of the chain.
const CHAIN_ENDS: usize = 4;

pub(crate) type R<T> = Result<T, Stop>;

/// Why analysis of a construct ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Error(RefusalId),
    /// It depends on a template parameter that has no argument yet.
    Dependent,
    /// It names a pack with no elements, so the enclosing expansion is empty.
    EmptyPack,
}

#[derive(Default)]
pub(super) struct ErrorState {
    /// It comes from a name that may be one of the host's, which rcuda does not model.
    is_opaque: bool,
    has_chain: bool,
    is_reported: bool,
}

impl Sema<'_> {
    pub fn refusal(&mut self, diagnostic: Diagnostic) -> RefusalId {
        self.spend(Work::Record, 1 + diagnostic.notes.len());
        self.program.refusals.push(diagnostic)
    }

    pub fn stop(&mut self, diagnostic: Diagnostic) -> Stop {
        Stop::Error(self.refusal(diagnostic))
    }

    pub fn error<V>(&mut self, span: Span, message: impl Into<String>) -> R<V> {
        Err(self.stop(Diagnostic::error(span, message)))
    }

    /// Fails a [`super::Trial`] on invalid code that is let through elsewhere.
    pub fn fail_trial_if(&mut self, is_invalid: bool, span: Span, what: &str) -> R<()> {
        if is_invalid && self.cx.trial.is_some() {
            self.error(span, format!("C++ does not allow {what}"))
        } else {
            Ok(())
        }
    }

    /// An error with one note.
    pub fn error_with<V>(&mut self, span: Span, message: impl Into<String>, other: Span, note: &str) -> R<V> {
        Err(self.stop(Diagnostic::error(span, message).note(other, note)))
    }

    /// An error about a name that may be one of the host's.
    pub fn opaque_error<V>(&mut self, diagnostic: Diagnostic) -> R<V> {
        let id = self.refusal(diagnostic);
        self.make_opaque(id);
        Err(Stop::Error(id))
    }

    pub fn make_opaque(&mut self, id: RefusalId) {
        self.errors.entry(id).or_default().is_opaque = true;
    }

    pub fn is_opaque_error(&self, id: RefusalId) -> bool {
        self.errors.get(&id).is_some_and(|state| state.is_opaque)
    }

    pub fn is_reported(&self, id: RefusalId) -> bool {
        self.errors.get(&id).is_some_and(|state| state.is_reported)
    }

    /// Refuses valid code. Substitution must not take this for a failure and choose something else in silence.
    pub fn unsupported<V>(&mut self, span: Span, what: &str) -> R<V> {
        let diagnostic = Diagnostic::error(span, format!("{what} not supported"));
        if self.cx.is_host {
            return self.opaque_error(diagnostic);
        }
        let id = self.refusal(diagnostic);
        self.report(id);
        Err(Stop::Error(id))
    }

    /// Refuses a valid declaration that no substitution can reach. If only the host needs it, that is no error.
    pub fn unmodelled<V>(&mut self, span: Span, what: &str) -> R<V> {
        self.opaque_error(Diagnostic::error(span, format!("{what} not supported")))
    }

    /// Reports a limit, and ends the analysis.
    pub fn fatal<V>(&mut self, span: Span, message: String) -> R<V> {
        let id = self.refusal(Diagnostic::error(span, message));
        self.give_up(id);
        Err(Stop::Error(id))
    }

    /// Reports an error, and ends the analysis.
    pub fn give_up(&mut self, id: RefusalId) {
        self.report(id);
        self.error_count = MAX_ERRORS;
    }

    pub fn too_deep<V>(&mut self, span: Span) -> R<V> {
        self.fatal(span, format!("nesting is deeper than the limit of {MAX_NESTING}"))
    }

    pub fn has_given_up(&self) -> bool {
        self.error_count >= MAX_ERRORS
    }

    pub fn warn(&mut self, kind: Warning, span: Span, message: impl Into<String>) {
        if !self.cx.is_host && !self.is_library(span.first) {
            self.diagnostics.push(Diagnostic::warning(kind, span, message));
        }
    }

    /// The error behind a stop that has reached the end of a declaration or statement.
    pub fn error_of(&mut self, stop: Stop, span: Span) -> RefusalId {
        let id = match stop {
            Stop::Error(id) => id,
            _ => self.refusal(Diagnostic::error(span, "a parameter pack here is not expanded with '...'")),
        };
        self.attach_chain(id);
        id
    }

    /// Reports an error, unless that has been done.
    pub fn report(&mut self, id: RefusalId) {
        self.attach_chain(id);
        if !std::mem::replace(&mut self.errors.entry(id).or_default().is_reported, true) && !self.has_given_up() {
            self.diagnostics.push(self.program.refusals[id].clone());
            self.error_count += 1;
        }
    }

    pub(super) fn attach_chain(&mut self, id: RefusalId) {
        if std::mem::replace(&mut self.errors.entry(id).or_default().has_chain, true) {
            return;
        }
        let mut chain = self.demand_chain();
        chain.retain(|&(what, _)| self.is_instance(what));
        if chain.len() > 2 * CHAIN_ENDS {
            chain.drain(CHAIN_ENDS..chain.len() - CHAIN_ENDS);
        }
        let mut diagnostic = self.program.refusals[id].clone();
        for (what, span) in chain {
            let name = match what {
                Demand::Class(class) => self.class_name(class),
                Demand::Function(function) => self.function_name(function),
                Demand::Global(global) => self.global_name(global),
                Demand::Other => continue,
            };
            diagnostic = diagnostic.note(span, format!("in the instantiation of '{name}', needed here"));
        }
        self.program.refusals[id] = diagnostic;
    }

    /// The work in progress, innermost first, and then the functions whose uses led to the outermost.
    fn demand_chain(&self) -> Vec<(Demand, Span)> {
        let mut chain: Vec<_> = self.demands.iter().rev().copied().collect();
        while let Some(&(Demand::Function(function), _)) = chain.last().filter(|_| chain.len() < 2 * MAX_DEPTH)
            && let Some((_, Some(user))) =
                self.functions[function].first_use.filter(|(_, user)| *user != Some(function))
        {
            let at = self.functions[user].first_use.map_or(self.program.functions[user].span, |(at, _)| at);
            chain.push((Demand::Function(user), at));
        }
        chain
    }
}
