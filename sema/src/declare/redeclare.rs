//! Entering a function's declaration: finding the one that it repeats, merging the two, and attaching a body.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::{self as ast, BaseType, FunctionTail, Storage};
use rcuda_frontend::token::Span;

use super::{Definition, FunctionInfo};
use crate::context::{R, Sema};
use crate::names::{Callable, Entity, Friend, Key, ScopeId, ScopeKind};
use crate::tree::*;

/// How many declarations an error shows.
const MAX_NAMESAKES: usize = 4;

impl<'a> Sema<'a> {
    pub(super) fn function_declaration(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: Ty<'a>,
        tail: FunctionTail<'a>,
    ) -> R<()> {
        let Some(name) = declaration.declarator.name else {
            return self.error(declaration.span, "a function needs a name");
        };
        let befriending = self.declaring_class().filter(|_| declaration.specifiers.is_friend);
        if let Some(class) = befriending {
            let key = self.declared_key(name, &declaration.specifiers)?;
            self.befriend(class, if name.last.args.is_some() { Friend::Named(key) } else { Friend::Function(key) });
            if name.is_qualified() || name.last.args.is_some() {
                return Ok(());
            }
        }
        if name.last.args.is_some() && !matches!(declaration.specifiers.base, BaseType::None) {
            return self.error(name.span, "a specialisation needs 'template <>' before it");
        }
        let (target, inside) = self.target_scope(name)?;
        self.in_scope(inside, |s| {
            let site = s.site_of(declaration, target);
            let home = match site.owner {
                Owner::Namespace(namespace) => s.namespace_scopes[namespace],
                _ => target,
            };
            let (function, info) = s.describe_function(declaration, base, tail, site)?;
            let key = info.key;
            if matches!(tail, FunctionTail::None) && function.linkage == Linkage::External {
                s.notice_prototype(key);
            }
            let id = match s.earlier_declaration(home, &function, key, tail)? {
                Some(old) => s.merge_declarations(old, function, info),
                None if name.is_qualified() => return s.never_declared(home, key, name.span),
                None if s.is_cxx()
                    && function.symbol.is_some()
                    && site.is_extern_c
                    && !function.is_library
                    && declaration.specifiers.storage != Storage::Static =>
                {
                    s.extern_c_declaration(home, function, info, tail)?
                }
                None => s.first_declaration(
                    home,
                    function,
                    info,
                    befriending.filter(|_| !matches!(tail, FunctionTail::None)),
                )?,
            };
            if s.place() == rcuda_frontend::parse::Place::Block {
                s.declare_in(target, key, Entity::Callable(Callable::Function(id)), name.span.first);
            }
            s.redeclare_function(id, declaration, tail)
        })
    }

    /// The error for a qualified definition that matches none of the declarations in `scope`.
    fn never_declared<V>(&mut self, scope: ScopeId, key: Key, span: Span) -> R<V> {
        let message = format!("no '{}' with this signature was declared there", self.key_text(key));
        let mut diagnostic = Diagnostic::error(span, message);
        for old in self.declared_in(scope, key).into_iter().take(MAX_NAMESAKES) {
            if let Entity::Callable(Callable::Function(id)) = old.entity
                && !self.is_library(old.from)
            {
                let note = format!("'{}' is declared here", self.function_description(id));
                diagnostic = diagnostic.note(self.program.functions[id].span, note);
            }
        }
        Err(self.stop(diagnostic))
    }

    /// The function that this one declares again. A library function gives way to a definition for the device.
    fn earlier_declaration(
        &mut self,
        scope: ScopeId,
        function: &Function<'a>,
        key: Key,
        tail: FunctionTail<'a>,
    ) -> R<Option<FunctionId>> {
        for old in self.declared_like(scope, key, Some((function.name, function.signature.params))) {
            let Entity::Callable(Callable::Function(id)) = old.entity else { continue };
            let earlier = &self.program.functions[id];
            let is_same = earlier.name == function.name && earlier.signature.same_overload(function.signature);
            if !is_same && (self.is_cxx() || function.symbol.is_none())
                || earlier.owner != function.owner && !earlier.is_library && earlier.symbol.is_none()
            {
                continue;
            }
            if earlier.is_library && !function.is_library {
                if matches!(tail, FunctionTail::None) && is_same || function.execution == Execution::Host {
                    return Ok(Some(id));
                }
                self.replace_library(scope, key, old.from);
                continue;
            }
            let (old_type, new_type) = (
                self.types.function(Signature { noexcept: function.signature.noexcept, ..*earlier.signature }),
                self.types.function(*function.signature),
            );
            if !self.are_compatible(old_type, new_type)
                && !function.signature.result.has_auto()
                && new_type.opaque_part().is_none()
            {
                let message = format!("'{}' was declared before with another type", self.key_text(key));
                return self.error_with(function.span, message, self.program.functions[id].span, "declared here");
            }
            return Ok(Some(id));
        }
        Ok(None)
    }

    fn merge_declarations(&mut self, id: FunctionId, new: Function<'a>, info: FunctionInfo<'a>) -> FunctionId {
        let function = &mut self.program.functions[id];
        if function.is_library && !new.is_library {
            // The user's own host version stays out of sight, so that device code keeps the library's.
            return if new.execution == Execution::Host { self.add_function(new, info) } else { id };
        }
        if function.signature.is_unprototyped() {
            function.signature = new.signature;
            self.functions[id].defaults = info.defaults;
        } else {
            self.functions[id].defaults.iter_mut().zip(info.defaults).for_each(|(old, new)| *old = old.or(new));
        }
        if function.linkage == Linkage::External && new.linkage == Linkage::Shared && self.options.language.is_cxx() {
            function.linkage = Linkage::Shared;
        }
        id
    }

    /// The first declaration in `scope` of an `extern "C"` function, which is the same one in every namespace.
    fn extern_c_declaration(
        &mut self,
        scope: ScopeId,
        function: Function<'a>,
        info: FunctionInfo<'a>,
        tail: FunctionTail<'a>,
    ) -> R<FunctionId> {
        let (key, span) = (info.key, function.span);
        let mut old = self.earlier_declaration(self.unmangled, &function, key, tail)?;
        if old.is_none() && matches!(tail, FunctionTail::None) {
            // It may be a prototype of one of the library's.
            old = self.earlier_declaration(ScopeId::GLOBAL, &function, key, tail)?;
        }
        let Some(old) = old else {
            let id = self.first_declaration(scope, function, info, None)?;
            self.declare_in(self.unmangled, key, Entity::Callable(Callable::Function(id)), span.first);
            return Ok(id);
        };
        self.declare_callable(scope, key, Callable::Function(old), span)?;
        Ok(self.merge_declarations(old, function, info))
    }

    fn first_declaration(
        &mut self,
        scope: ScopeId,
        function: Function<'a>,
        info: FunctionInfo<'a>,
        friend_of: Option<ClassId>,
    ) -> R<FunctionId> {
        let (key, span, owner) = (info.key, function.span, function.owner);
        let identity = (scope, key, function.signature.params);
        let id = match self.hidden_friends.get(&identity).filter(|_| friend_of.is_none()) {
            Some(&friend) => self.merge_declarations(friend, function, info),
            None => self.add_function(function, info),
        };
        match (friend_of, owner) {
            (Some(class), _) => {
                self.classes[class].friends.entry(key).or_default().push(Callable::Function(id));
                self.hidden_friends.insert(identity, id);
            }
            (None, owner) => {
                self.declare_callable(scope, key, Callable::Function(id), span)?;
                if let Owner::Class(class) = owner {
                    self.classes[class].methods.push(id);
                }
            }
        }
        Ok(id)
    }

    pub fn declare_callable(&mut self, scope: ScopeId, key: Key, callable: Callable, span: Span) -> R<()> {
        if self.declared_like(scope, key, None).iter().all(|old| matches!(old.entity, Entity::Callable(_))) {
            self.declare_in(scope, key, Entity::Callable(callable), span.first);
            return Ok(());
        }
        self.shapes.remove(&(scope, key));
        let declared = self.scopes[scope].names.entry(key).or_default();
        let (overloads, others) =
            std::mem::take(declared).into_iter().partition(|old| matches!(old.entity, Entity::Callable(_)));
        *declared = others;
        let result = self.declare_checked(scope, key, Entity::Callable(callable), span);
        self.scopes[scope].names.entry(key).or_default().extend::<Vec<_>>(overloads);
        result
    }

    /// Takes from a declaration of `id` its execution space, its attributes and any body.
    pub fn redeclare_function(
        &mut self,
        id: FunctionId,
        declaration: &'a ast::TypeId<'a>,
        tail: FunctionTail<'a>,
    ) -> R<()> {
        let span = declaration.span;
        if self.program.functions[id].is_library && !self.is_library(span.first) && !self.functions[id].is_specialized {
            return Ok(());
        }
        if self.program.functions[id].span != span {
            self.add_function_attributes(id, declaration)?;
            let (stated, is_specialized) = (self.stated_execution(declaration), self.functions[id].is_specialized);
            let execution = &mut self.program.functions[id].execution;
            *execution =
                stated.map_or(*execution, |stated| if is_specialized { stated } else { stated.merged(*execution) });
        }
        match (tail, declaration.declarator.function()) {
            (FunctionTail::Default, _) => self.default_function(id, span),
            (FunctionTail::Delete, _) => {
                self.functions[id].is_deleted = true;
                Ok(())
            }
            (FunctionTail::Body(body), Some(suffix)) => {
                self.attach_body(id, Definition { scope: self.cx.scope, suffix, body }, declaration)
            }
            _ => Ok(()),
        }
    }

    fn attach_body(&mut self, id: FunctionId, definition: Definition<'a>, declaration: &ast::TypeId<'a>) -> R<()> {
        let is_replayed =
            self.scope_chain(definition.scope).any(|scope| self.scopes[scope].kind == ScopeKind::Template);
        if self.functions[id].definition.is_some() {
            let is_host = self.is_host_function(declaration);
            let is_overload = self.program.functions[id].execution == Execution::HostDevice
                && self.stated_execution(declaration) != Some(Execution::HostDevice);
            match () {
                _ if self.functions[id].is_specialized && is_replayed => return Ok(()),
                // Clang lets a host function and a device function share a signature.
                _ if is_overload && is_host => return Ok(()),
                _ if is_overload => {}
                _ => {
                    let first = self.program.functions[id].span.first;
                    return self.redefinition(self.functions[id].key, declaration.span, first);
                }
            }
        }
        self.functions[id].definition = Some(definition);
        let function = &mut self.program.functions[id];
        if function.signature.is_unprototyped() && !self.options.language.is_cxx() {
            function.signature = self.arena.alloc(Signature { variadic: false, ..*function.signature });
        }
        if !is_replayed && !self.is_library(declaration.span.first) {
            self.schedule(id, declaration.span);
        }
        Ok(())
    }

    /// Has the body checked, and a kernel emitted, once all declarations are known.
    pub fn schedule(&mut self, function: FunctionId, at: Span) {
        if !std::mem::replace(&mut self.functions[function].is_scheduled, true) {
            self.scheduled.push((function, at));
        }
    }
}
