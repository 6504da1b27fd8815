//! Advice for an undeclared name: the one that it may be a slip for, or where its declaration is to be had.

use rcuda_builtins::{library, opencl};
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;

use super::{Key, ScopeId, ScopeKind};
use crate::budget::Work;
use crate::context::Sema;

/// How many declared names are compared before giving up.
const MAX_CANDIDATES: usize = 4096;
/// Comparing two names takes the product of their lengths.
const MAX_LENGTH: usize = 80;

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

/// Names that are worth suggesting before any scope has declared them.
const COMMON_NAMES: &str = "threadIdx blockIdx blockDim gridDim __syncthreads atomicAdd float double unsigned";

/// The slips between two names. One of case alone is the likeliest.
fn distance(name: &str, other: &str) -> usize {
    if name.eq_ignore_ascii_case(other) { 0 } else { strsim::osa_distance(name, other) }
}

fn nearer<'n>(name: &str, first: Option<&'n str>, second: Option<&'n str>) -> Option<&'n str> {
    first.into_iter().chain(second).min_by_key(|other| distance(name, other))
}

impl<'a> Sema<'a> {
    /// Adds to the error about an undeclared `what` where its declaration is to be had, or else what it may stand for.
    /// `similar` is the nearest name in scope.
    pub(super) fn with_advice(&self, error: Diagnostic, key: Key, what: &str, similar: Option<&str>) -> Diagnostic {
        let name = &self.key_text(key);
        let later = self.scopes[ScopeId::GLOBAL].names.get(&key).and_then(|list| list.first()).map(|it| it.from);
        let is_tag = |scope| matches!(key, Key::Name(name) if self.scopes[scope].names.contains_key(&Key::Tag(name)));
        if let Some(at) = later.filter(|&at| !self.is_library(at)) {
            error.note(Span::at(at), "it is declared here, after its use")
        } else if !self.is_cxx() && self.scope_chain(self.cx.scope).any(is_tag) {
            error.help(format!("in C, 'struct', 'union' or 'enum' goes before '{name}'"))
        } else if self.is_in_dependent_base(key) {
            error.help(format!("a base that depends on a template parameter is not searched; write 'this->{name}'"))
        } else if self.macros().any(|known| known == name) {
            error.help(format!("the macro '{name}' is defined only after this, or needs its arguments"))
        } else if let Some(namespace) = self.namespace_with(key, name).or_else(|| self.enumeration_with(key)) {
            error.help(format!("did you mean '{namespace}::{name}'?"))
        } else if let Some(header) = self.header_with(name) {
            error.help(format!("it needs '#include <{header}>'"))
        } else if what == "type" && library::declarations(&format!("{name}_t")).any(|it| self.has_module(it.module)) {
            error.help(format!("did you mean '{name}_t'?"))
        } else if let Some(other) = nearer(name, similar, self.similar_unseen(name, what)) {
            error.help(format!("did you mean '{other}'?"))
        } else {
            error
        }
    }

    /// The latest first.
    fn macros(&self) -> impl Iterator<Item = &str> {
        self.spend(Work::Glance, self.unit.macros.len().min(MAX_CANDIDATES));
        self.unit.macros.iter().rev().take(MAX_CANDIDATES).map(|&symbol| self.text(symbol))
    }

    /// Whether a direct base of a class around here declares `key`, which lookup has then passed over.
    fn is_in_dependent_base(&self, key: Key) -> bool {
        self.scope_chain(self.cx.scope).any(|scope| {
            let ScopeKind::Class(class) = self.scopes[scope].kind else { return false };
            let mut bases = self.program.classes[class].bases.iter();
            bases.any(|base| self.scopes[self.classes[base.class].scope].names.contains_key(&key))
        })
    }

    /// The name of a scoped enumeration that declares `key`.
    fn enumeration_with(&self, key: Key) -> Option<&str> {
        let all = self.enums.iter().take(MAX_CANDIDATES);
        let mut declaring = all.filter(|(_, info)| info.is_scoped && self.scopes[info.scope].names.contains_key(&key));
        declaring.find_map(|(id, _)| Some(self.text(self.program.enums[id].name?)))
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

    /// Something like `name` that no scope holds: a built-in type, a macro, or what the library has yet to declare.
    fn similar_unseen(&self, name: &str, what: &str) -> Option<&str> {
        let of_library = || match what {
            "function" if self.is_opencl() => {
                let names = opencl::all().iter().flat_map(|row| row.names.split_ascii_whitespace());
                self.closest(name, names.filter(|name| !name.contains('#')))
            }
            "function" => self.similar_in_library(ScopeId::GLOBAL, name),
            "type" => self
                .closest(name, ["bool", "char", "int", "long", "short", "void"].into_iter())
                .or_else(|| self.similar_in_library(ScopeId::GLOBAL, name)),
            _ => None,
        };
        of_library().or_else(|| self.closest(name, self.macros()))
    }

    /// A name like `name` that the library has in the namespace `scope`.
    pub(super) fn similar_in_library(&self, scope: ScopeId, name: &str) -> Option<&'static str> {
        if !self.scopes[scope].has_library {
            return None;
        }
        let near = library::index().filter(|(other, it)| {
            other.len().abs_diff(name.len()) <= 2
                && self.is_namespace(scope, it.namespace)
                && self.has_module(it.module)
        });
        // The rest of the standard library has many names that are near to those of our part.
        let is_standard = self.is_namespace(scope, "std");
        let similar = self.closest(name, near.map(|(other, _)| other));
        similar.filter(|other| {
            !is_standard || distance(name, other) == 1 && (name.len() > 5 || strsim::hamming(name, other) == Ok(2))
        })
    }

    fn closest<'n>(&self, name: &str, candidates: impl Iterator<Item = &'n str>) -> Option<&'n str> {
        candidates
            .filter(|other| name.len() <= MAX_LENGTH && other.len().abs_diff(name.len()) <= 2)
            .inspect(|_| self.spend(Work::Glance, name.len().pow(2) / 4))
            .filter(|&other| other != name)
            .map(|other| (distance(name, other), other))
            .filter(|&(distance, _)| distance <= name.len() / 3)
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
        self.closest(name, declared.take(MAX_CANDIDATES).chain(COMMON_NAMES.split(' ').filter(|_| scope.is_none())))
    }
}
