//! Namespaces, using-directives and using-declarations.

use rcuda_frontend::syntax::{self as ast, Tokens};
use rcuda_frontend::token::{Span, Symbol, Token};

use crate::budget::Work;
use crate::context::{R, Sema, Stop};
use crate::names::{Entity, Key, Qualifier, Query, Scope, ScopeId, ScopeKind};
use crate::tree::*;

/// How deeply namespaces may nest.
const MAX_NAMESPACE_DEPTH: usize = 256;

impl<'a> Sema<'a> {
    pub(super) fn namespace_definition(
        &mut self,
        path: &[Token],
        is_inline: bool,
        body: Tokens<'a>,
        span: Span,
    ) -> R<()> {
        let ScopeKind::Namespace(mut namespace) = self.scopes[self.cx.scope].kind else {
            return self.error(span, "a namespace can be defined only in another namespace");
        };
        if self.scope_chain(self.cx.scope).count() + path.len() > MAX_NAMESPACE_DEPTH {
            return self.fatal(span, format!("namespaces nest deeper than the limit of {MAX_NAMESPACE_DEPTH}"));
        }
        if path.is_empty() {
            namespace = self.inline_namespace(namespace, None);
        }
        for name in path {
            namespace = self.open_namespace(namespace, *name, is_inline)?;
        }
        self.in_scope(self.namespace_scopes[namespace], |s| s.declarations(body));
        Ok(())
    }

    fn open_namespace(&mut self, parent: NamespaceId, name: Token, is_inline: bool) -> R<NamespaceId> {
        let (scope, key) = (self.namespace_scopes[parent], Key::Name(name.symbol));
        for old in self.declared_in(scope, key) {
            if let Entity::Namespace(namespace) = old.entity {
                return Ok(namespace);
            }
        }
        let namespace = self.new_namespace(Some(name.symbol), parent, is_inline);
        self.scopes[self.namespace_scopes[namespace]].has_library = self.is_library(name.pos);
        self.declare_checked(scope, key, Entity::Namespace(namespace), name.span())?;

        Ok(namespace)
    }

    /// The inline or unnamed namespace in `parent`, which is made if need be. No lookup finds its own name.
    pub fn inline_namespace(&mut self, parent: NamespaceId, name: Option<Symbol>) -> NamespaceId {
        let mut inlined = self.scopes[self.namespace_scopes[parent]].inlined.iter().copied();
        let old = inlined.find(|&inner| self.program.namespaces[inner].name == name);
        old.unwrap_or_else(|| self.new_namespace(name, parent, true))
    }

    pub fn is_inline_namespace(&self, namespace: NamespaceId) -> bool {
        let parent = self.program.namespaces[namespace].parent;
        parent.is_some_and(|parent| self.scopes[self.namespace_scopes[parent]].inlined.contains(&namespace))
    }

    fn new_namespace(&mut self, name: Option<Symbol>, parent: NamespaceId, is_inline: bool) -> NamespaceId {
        let namespace = self.program.namespaces.push(Namespace { name, parent: Some(parent) });
        let outer = self.namespace_scopes[parent];
        self.namespace_scopes.push(self.scopes.push(Scope::new(ScopeKind::Namespace(namespace), Some(outer))));
        if is_inline {
            self.scopes[outer].inlined.push(namespace);
        }
        namespace
    }

    /// Whether what `owner` declares cannot be named from another unit.
    pub fn is_unit_local(&self, owner: Owner) -> bool {
        match owner {
            Owner::Namespace(id) => match self.program.namespaces[id] {
                Namespace { name, parent: Some(parent) } => {
                    name.is_none() || self.is_unit_local(Owner::Namespace(parent))
                }
                _ => false,
            },
            Owner::Class(class) => self.is_unit_local(self.program.classes[class].owner),
            Owner::Function { function, .. } => self.program.functions[function].linkage != Linkage::Shared,
        }
    }

    pub(super) fn using_namespace(&mut self, name: &ast::Name<'a>) -> R<()> {
        let namespace = self.named_namespace(name)?;
        self.spend(Work::Glance, self.scopes[self.cx.scope].usings.len());
        let usings = &mut self.scopes[self.cx.scope].usings;
        if usings.iter().all(|&(old, _)| old != namespace) {
            usings.push((namespace, name.span.first));
        }
        Ok(())
    }

    pub(super) fn using_declaration(&mut self, name: &ast::Name<'a>) -> R<()> {
        let (qualifier, key) = (self.qualifier(name)?, self.key_of(&name.last)?);
        let Qualifier::Scope(source) = qualifier else {
            return self.error(name.span, "a using-declaration needs a qualified name");
        };
        if let (Some(class), ScopeKind::Class(base)) = (self.declaring_class(), self.scopes[source].kind)
            && [name.scope.last().and_then(|last| last.symbol()), self.program.classes[base].name]
                .contains(&name.last.symbol())
            && name.last.symbol().is_some()
        {
            if !self.program.classes[class].bases.iter().any(|direct| direct.class == base) {
                let message = format!(
                    "'{}' is not a direct base, so its constructors cannot be inherited",
                    self.class_name(base)
                );
                return self.classes[class]
                    .error
                    .map_or_else(|| self.error(name.span, message), |id| Err(Stop::Error(id)));
            }
            self.classes[class].inherited_constructors.push(base);
            return Ok(());
        }
        let query = Query::new(key, name.last.span);
        let scope = self.declaring_scope();
        match self.lookup_in(source, query)?.map(|found| found.entity) {
            None => self.undeclared(qualifier, query, "name"),
            Some(Entity::Failed(id)) => Err(Stop::Error(id)),
            Some(Entity::Overloads(callables)) => {
                // Code for NVRTC, which has no `std` of its own, fills it from `cuda::std`.
                if self.is_namespace(scope, "std") && self.is_namespace(source, "cuda::std") {
                    for old in self
                        .declared_in(scope, key)
                        .into_iter()
                        .filter(|old| self.is_library(old.from))
                        .collect::<Vec<_>>()
                    {
                        self.replace_library(scope, key, old.from);
                    }
                }
                for &callable in callables {
                    self.declare_in(scope, key, Entity::Callable(callable), name.span.first);
                }
                Ok(())
            }
            Some(entity) => self.declare_checked(scope, key, entity, name.span),
        }
    }

    /// The owner of what is declared in a namespace or class.
    pub fn owner_of_scope(&self, scope: ScopeId) -> Owner {
        match self.scopes[scope].kind {
            ScopeKind::Class(class) => Owner::Class(class),
            ScopeKind::Namespace(namespace) => Owner::Namespace(namespace),
            _ => self.owner_of_scope(self.scopes[scope].parent.unwrap_or(ScopeId::GLOBAL)),
        }
    }
}
