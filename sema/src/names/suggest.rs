//! Finds the declared name that a misspelt one is closest to.

use rcuda_builtins::library;
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::Tokens;
use rcuda_frontend::token::{Span, TokenKind};

use super::{Key, ScopeId};
use crate::budget::Work;
use crate::context::{R, Sema};

/// How many declared names are compared before giving up.
const MAX_CANDIDATES: usize = 4096;
/// Comparing two names takes the product of their lengths.
const MAX_LENGTH: usize = 80;

/// The qualifiers that are macros, so that a slip in one looks like any other name.
const QUALIFIERS: [&str; 6] = ["__global__", "__device__", "__host__", "__shared__", "__constant__", "__forceinline__"];

/// The header that enables each of some of the library's modules.
const HEADERS: [(&str, &str); 8] = [
    ("fp16", "cuda_fp16.h"),
    ("fp16_names", "cuda_fp16.h"),
    ("bf16", "cuda_bf16.h"),
    ("minifloat", "cuda_fp8.h"),
    ("cooperative_groups", "cooperative_groups.h"),
    ("mma", "mma.h"),
    ("complex", "cuComplex.h"),
    ("pipeline", "cuda_pipeline.h"),
];

impl<'a> Sema<'a> {
    /// Refuses a declaration that starts with something like a qualifier, and goes on with a keyword.
    pub fn check_qualifier(&mut self, tokens: Tokens<'a>) -> R<()> {
        let first = tokens.peek();
        if first.kind != TokenKind::Ident || !matches!(tokens.kind_at(1), TokenKind::Keyword(_)) || !self.is_cxx() {
            return Ok(());
        }
        let name = self.text(first.symbol).to_owned();
        match QUALIFIERS.into_iter().find(|known| name.starts_with('_') && strsim::osa_distance(&name, known) <= 2) {
            Some(meant) if self.lookup_entity(Key::Name(first.symbol), first.span())?.is_none() => {
                let error = Diagnostic::error(first.span(), format!("unknown qualifier '{name}'"));
                Err(self.stop(error.help(format!("did you mean '{meant}'?"))))
            }
            _ => Ok(()),
        }
    }

    /// Adds to the error about an undeclared name where its declaration is to be had, if that is known.
    pub(super) fn with_whereabouts(&self, error: Diagnostic, key: Key, name: &str) -> Diagnostic {
        let mut modules = library::declarations(name).map(|declaration| declaration.module);
        let header =
            modules.find_map(|module| HEADERS.into_iter().find(|it| it.0 == module && !self.has_module(module)));
        let later = self.scopes[ScopeId::GLOBAL].names.get(&key).and_then(|list| list.first()).map(|it| it.from);
        match (header, later.filter(|&at| !self.is_library(at))) {
            (_, Some(at)) => error.note(Span { first: at, last: at }, "it is declared here, after its use"),
            (Some((_, header)), _) => error.help(format!("it needs '#include <{header}>'")),
            _ => error,
        }
    }

    /// A name like `name` in `scope`, or visible from here if there is none.
    pub(super) fn similar_name(&self, scope: Option<ScopeId>, name: &str, span: Span) -> Option<&str> {
        if name.len() > MAX_LENGTH {
            return None;
        }
        let scopes =
            self.scope_chain(scope.unwrap_or(self.cx.scope)).take(if scope.is_some() { 1 } else { usize::MAX });
        let declared = scopes.flat_map(|scope| &self.scopes[scope].names).filter_map(|(key, list)| match key {
            Key::Name(symbol) if scope.is_some() || self.is_visible(list.first()?.from, span.first) => {
                Some(self.text(*symbol))
            }
            _ => None,
        });
        let common = [
            "threadIdx",
            "blockIdx",
            "blockDim",
            "gridDim",
            "__syncthreads",
            "atomicAdd",
            "float",
            "double",
            "unsigned",
        ];
        declared
            .take(MAX_CANDIDATES)
            .chain(common.into_iter().filter(|_| scope.is_none()))
            .filter(|other| other.len().abs_diff(name.len()) <= 2)
            .inspect(|_| self.spend(Work::Glance, name.len().pow(2) / 4))
            .map(|other| (strsim::osa_distance(name, other), other))
            .filter(|&(distance, _)| distance > 0 && distance <= name.len() / 3)
            .min()
            .map(|(_, other)| other)
    }
}
