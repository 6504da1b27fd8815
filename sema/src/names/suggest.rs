//! Advice for an undeclared name: the one that it may be a slip for, or where its declaration is to be had.

use rcuda_builtins::{library, opencl};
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

/// The headers of macros that programs most often use without including them.
const MACRO_HEADERS: [&str; 3] = ["float.h", "limits.h", "math_constants.h"];

impl<'a> Sema<'a> {
    /// Refuses a declaration that starts with something like a qualifier, and goes on with a keyword.
    pub fn check_qualifier(&mut self, tokens: Tokens<'a>) -> R<()> {
        let first = tokens.peek();
        if first.kind != TokenKind::Ident || !matches!(tokens.kind_at(1), TokenKind::Keyword(_)) {
            return Ok(());
        }
        let name = self.text(first.symbol).to_owned();
        let is_meant = |known: &&str| {
            name.starts_with('_') && strsim::osa_distance(&name, known) <= 2 || known.trim_matches('_') == name
        };
        let meant = match name.as_str() {
            _ if self.is_cxx() => QUALIFIERS.into_iter().find(is_meant),
            "__global__" if self.is_opencl() => Some("__kernel"),
            "__shared__" if self.is_opencl() => Some("__local"),
            _ => None,
        };
        match meant {
            Some(meant) if self.lookup_entity(Key::Name(first.symbol), first.span())?.is_none() => {
                let error = Diagnostic::error(first.span(), format!("unknown qualifier '{name}'"));
                Err(self.stop(error.help(format!("did you mean '{meant}'?"))))
            }
            _ => Ok(()),
        }
    }

    /// Adds to the error about an undeclared name where its declaration is to be had, if that is known.
    pub(super) fn with_whereabouts(&self, error: Diagnostic, key: Key, name: &str) -> Diagnostic {
        let later = self.scopes[ScopeId::GLOBAL].names.get(&key).and_then(|list| list.first()).map(|it| it.from);
        let is_tag = |scope| matches!(key, Key::Name(name) if self.scopes[scope].names.contains_key(&Key::Tag(name)));
        if let Some(at) = later.filter(|&at| !self.is_library(at)) {
            error.note(Span::at(at), "it is declared here, after its use")
        } else if !self.is_cxx() && self.scope_chain(self.cx.scope).any(is_tag) {
            error.help(format!("in C, 'struct', 'union' or 'enum' goes before '{name}'"))
        } else if let Some(namespace) = self.namespace_with(key, name) {
            error.help(format!("did you mean '{namespace}::{name}'?"))
        } else if let Some(header) = self.header_with(name) {
            error.help(format!("it needs '#include <{header}>'"))
        } else {
            error
        }
    }

    /// The name of a namespace, the user's or the library's, that declares `name`.
    fn namespace_with(&self, key: Key, name: &str) -> Option<&str> {
        let mut own = self
            .program
            .namespaces
            .iter()
            .take(MAX_CANDIDATES)
            .filter(|&(id, _)| self.scopes[self.namespace_scopes[id]].names.contains_key(&key));
        let mut built_in = library::declarations(name)
            .filter(|it| self.is_cxx() && self.has_module(it.module) && !it.namespace.is_empty());
        built_in
            .next()
            .map(|it| it.namespace)
            .or_else(|| own.find_map(|(_, namespace)| Some(self.text(namespace.name?))))
    }

    /// A built-in header that would declare or define `name`.
    fn header_with(&self, name: &str) -> Option<&'static str> {
        let mut modules = library::declarations(name).map(|declaration| declaration.module);
        let declaring =
            modules.find_map(|module| HEADERS.into_iter().find(|it| it.0 == module && !self.has_module(module)));
        let definition = format!("#define {name} ");
        let defines = |header: &&str| library::header(header).is_some_and(|text| text.contains(&definition));
        declaring.map(|it| it.1).or_else(|| MACRO_HEADERS.into_iter().find(defines)).filter(|_| !self.is_opencl())
    }

    /// A function of the library whose name is like `name`.
    pub(super) fn similar_function(&self, name: &str) -> Option<&'static str> {
        if self.is_opencl() {
            let names = opencl::all().iter().flat_map(|row| row.names.split_ascii_whitespace());
            return self.closest(name, names.filter(|name| !name.contains('#')));
        }
        let global = library::index().filter(|(other, it)| {
            other.len().abs_diff(name.len()) <= 2 && it.namespace.is_empty() && self.has_module(it.module)
        });
        self.closest(name, global.map(|(other, _)| other))
    }

    fn closest<'n>(&self, name: &str, candidates: impl Iterator<Item = &'n str>) -> Option<&'n str> {
        candidates
            .filter(|other| name.len() <= MAX_LENGTH && other.len().abs_diff(name.len()) <= 2)
            .inspect(|_| self.spend(Work::Glance, name.len().pow(2) / 4))
            .map(|other| (strsim::osa_distance(name, other), other))
            .filter(|&(distance, _)| distance > 0 && distance <= name.len() / 3)
            .min()
            .map(|(_, other)| other)
    }

    /// A name like `name` in `scope`, or visible from here if there is none.
    pub(super) fn similar_name(&self, scope: Option<ScopeId>, name: &str, span: Span) -> Option<&str> {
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
        self.closest(name, declared.take(MAX_CANDIDATES).chain(common.into_iter().filter(|_| scope.is_none())))
    }
}
