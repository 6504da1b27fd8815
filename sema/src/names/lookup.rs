//! Finding one key: outwards from here, in a namespace, or in a class and its bases.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::Access;
use rcuda_frontend::token::{Pos, Span};
use rustc_hash::FxHashSet;

use super::{Callable, Declared, Entity, Key, LONG_SET, ScopeId, ScopeKind};
use crate::budget::Work;
use crate::context::{R, Sema, Stop};
use crate::tree::*;

#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub key: Key,
    /// Where the name stands, which decides what it can see.
    pub span: Span,
    /// Whether the name precedes `::`, so that values are passed over.
    pub wants_scope: bool,
}

impl Query {
    pub fn new(key: Key, span: Span) -> Self {
        Self { key, span, wants_scope: false }
    }
}

/// A lookup's result, and the scope that declares it.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub entity: Entity<'a>,
    pub scope: ScopeId,
    /// The widest among overloads.
    pub access: Access,
}

type Hits<'a> = Vec<(Declared<'a>, ScopeId)>;

/// The namespaces that using-directives bring to a lookup.
#[derive(Default)]
struct Nominated {
    in_order: Vec<NamespaceId>,
    seen: FxHashSet<NamespaceId>,
}

impl<'a> Sema<'a> {
    /// Unqualified lookup. A pack gives the element that is being expanded.
    pub fn lookup_entity(&mut self, key: Key, span: Span) -> R<Option<Entity<'a>>> {
        self.lookup(Query::new(key, span))?.map(|found| self.pack_element(found.entity)).transpose()
    }

    pub fn lookup(&mut self, query: Query) -> R<Option<Found<'a>>> {
        let (mut hits, mut nominated) = (Hits::new(), Nominated::default());
        let mut next = Some(self.cx.scope);
        while let Some(scope) = next.filter(|_| hits.is_empty()) {
            self.add_nominated(scope, query.span.first, &mut nominated);
            match self.scopes[scope].kind {
                ScopeKind::Class(_) | ScopeKind::Namespace(_) if matches!(query.key, Key::This | Key::Auto(_)) => break,
                ScopeKind::Class(class) => self.collect_members(class, query, true, &mut hits),
                ScopeKind::Namespace(_) => {
                    self.collect_inlined(scope, query, &mut hits);
                    // A nominated namespace's names appear in the nearest namespace that also encloses it.
                    for &namespace in &nominated.in_order {
                        let other = self.namespace_scopes[namespace];
                        if self.scope_chain(other).any(|outer| outer == scope) {
                            self.collect_inlined(other, query, &mut hits);
                        }
                    }
                }
                _ => self.collect_own(scope, query, &mut hits),
            }
            next = self.scopes[scope].parent;
        }
        self.choose(hits, query)
    }

    /// Adds the namespaces that the using-directives of `scope` nominate, directly or not.
    fn add_nominated(&self, scope: ScopeId, at: Pos, nominated: &mut Nominated) {
        self.spend(Work::Glance, 1 + 4 * self.scopes[scope].usings.len());
        for &(namespace, from) in &self.scopes[scope].usings {
            if self.is_visible(from, at) && nominated.seen.insert(namespace) {
                nominated.in_order.push(namespace);
                deeper(|| self.add_nominated(self.namespace_scopes[namespace], at, nominated));
            }
        }
        for &namespace in &self.scopes[scope].inlined {
            self.add_nominated(self.namespace_scopes[namespace], at, nominated);
        }
    }

    /// Qualified lookup.
    pub fn lookup_in(&mut self, scope: ScopeId, query: Query) -> R<Option<Found<'a>>> {
        let mut hits = Hits::new();
        if let ScopeKind::Class(class) = self.scopes[scope].kind {
            self.collect_members(class, query, false, &mut hits);
        } else {
            self.collect_inlined(scope, query, &mut hits);
            let mut nominated = Nominated::default();
            self.add_nominated(scope, query.span.first, &mut nominated);
            for namespace in nominated.in_order {
                if hits.iter().all(|(declared, hit)| *hit != scope && declared.entity.is_callable()) {
                    self.collect_inlined(self.namespace_scopes[namespace], query, &mut hits);
                }
            }
        }
        self.choose(hits, query)
    }

    pub fn lookup_member(&mut self, class: ClassId, key: Key, span: Span) -> R<Option<Found<'a>>> {
        self.open_class(class, span)?;
        self.lookup_in(self.classes[class].scope, Query::new(key, span))
    }

    /// The member functions under `key`; none if it names something else.
    pub fn member_functions(&mut self, class: ClassId, key: Key, span: Span) -> R<&'a [Callable]> {
        match self.lookup_member(class, key, span)?.map(|found| found.entity) {
            Some(Entity::Overloads(callables)) => Ok(callables),
            Some(Entity::Failed(id)) => Err(Stop::Error(id)),
            _ => Ok(&[]),
        }
    }

    /// The library sees all of itself and nothing else. The user sees the library, and what came earlier.
    pub(super) fn is_visible(&self, from: Pos, at: Pos) -> bool {
        self.is_library(from) || !self.is_library(at) && from <= at
    }

    fn collect_own(&mut self, scope: ScopeId, query: Query, hits: &mut Hits<'a>) {
        self.load_library(scope, query.key);
        self.spend(Work::Glance, 2);
        let Some(count) = self.scopes[scope].names.get(&query.key).map(Vec::len) else { return };
        let at = query.span.first;
        let is_whole =
            matches!(self.scopes[scope].kind, ScopeKind::Class(_) | ScopeKind::Template | ScopeKind::Function(_));
        if count >= LONG_SET
            && !query.wants_scope
            && !self.is_library(at)
            && let Some(set) = self.long_set(scope, query.key, if is_whole { Pos(u32::MAX) } else { at })
        {
            return hits.push((set, scope));
        }
        self.spend(Work::Step, count);
        let list = &self.scopes[scope].names[&query.key];
        let visible = list.iter().filter(|declared| {
            (is_whole || query.key == Key::This || self.is_visible(declared.from, at))
                && (!declared.is_replaced || self.is_library(at))
                && (!query.wants_scope || declared.entity.is_scope_like())
        });
        hits.extend(visible.map(|&declared| (declared, scope)));
    }

    pub(super) fn collect_inlined(&mut self, scope: ScopeId, query: Query, hits: &mut Hits<'a>) {
        self.collect_own(scope, query, hits);
        for index in 0..self.scopes[scope].inlined.len() {
            self.collect_inlined(self.namespace_scopes[self.scopes[scope].inlined[index]], query, hits);
        }
    }

    fn collect_members(&mut self, class: ClassId, query: Query, skips_dependent: bool, hits: &mut Hits<'a>) {
        self.declare_implicit_members(class, query.key);
        let before = hits.len();
        self.collect_own(self.classes[class].scope, query, hits);
        if hits.len() > before || matches!(query.key, Key::Constructor | Key::Destructor) {
            return;
        }
        for index in 0..self.program.classes[class].bases.len() {
            if !(skips_dependent && self.classes[class].dependent_bases.contains(&index)) {
                deeper(|| self.collect_members(self.program.classes[class].bases[index].class, query, false, hits));
            }
        }
    }

    /// What a set of declarations comes to.
    fn choose(&mut self, mut hits: Hits<'a>, query: Query) -> R<Option<Found<'a>>> {
        if hits.len() > 1 {
            let mut prefer = |test: &dyn Fn(&Declared<'a>) -> bool| {
                if hits.iter().any(|(declared, _)| test(declared)) {
                    hits.retain(|(declared, _)| test(declared));
                }
            };
            prefer(&|declared| !matches!(declared.entity, Entity::Failed(_)));
            prefer(&|declared| !declared.entity.is_scope_like());
        }
        let Some(&(first, scope)) = hits.first() else { return Ok(None) };
        self.cx.dependent_uses += u32::from(first.is_dependent);
        let access = hits.iter().map(|(declared, _)| declared.access).min().unwrap_or(first.access);
        if hits.iter().all(|(declared, _)| declared.entity.is_callable()) {
            let is_split =
                matches!(self.scopes[scope].kind, ScopeKind::Class(_)) && hits.iter().any(|&(_, other)| other != scope);
            self.fail_trial_if(is_split && query.key != Key::Conversion, query.span, "overloads from several bases")?;
            let callables = self.merged(&[], hits.iter().map(|(declared, _)| declared.entity));
            return Ok(Some(Found { entity: Entity::Overloads(callables), scope, access }));
        }
        // A library name that a using-directive brings in never makes the user's own ambiguous.
        if hits.iter().any(|(declared, _)| self.is_library(declared.from) != self.is_library(first.from)) {
            hits.retain(|(declared, _)| !self.is_library(declared.from));
            return self.choose(hits, query);
        }
        match hits[1..].iter().find(|(other, _)| !other.entity.is_same(&first.entity)) {
            Some(&(other, _)) if !matches!(first.entity, Entity::Failed(_)) => {
                let message = format!("'{}' is ambiguous", self.key_text(query.key));

                let diagnostic = Diagnostic::error(query.span, message);
                Err(self.stop(
                    diagnostic.note(Span::at(first.from), "it could be this").note(Span::at(other.from), "or this"),
                ))
            }
            _ => Ok(Some(Found { entity: first.entity, scope, access })),
        }
    }
}
