//! Access to members and bases.
//!
//! Outside a [`Trial`] a wrong verdict changes no valid program, so only the names of variables and functions are
//! checked there, and a class with friends is taken on trust.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Access, BaseType};
use rcuda_frontend::token::Span;

use super::{Callable, Declared, Entity, Found, Key, Qualifier, ScopeKind};
use crate::budget::Work;
use crate::context::{R, Sema, Trial};
use crate::tree::*;

#[derive(Clone, Copy)]
pub(crate) enum Friend {
    Class(ClassId),
    /// Any class or template of this name.
    Named(Key),
    /// Any function of this name.
    Function(Key),
}

#[derive(Clone, Copy)]
pub(crate) enum Accessed {
    /// The most open of the members under a key.
    Name(Key),
    Function(FunctionId),
    Base(ClassId),
}

/// What something is as a member of one class. The widest is least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Member(Access),
    PrivateToBase,
}

const OPEN: Standing = Standing::Member(Access::Public);

impl<'a> Sema<'a> {
    pub fn befriend(&mut self, class: ClassId, friend: Friend) {
        self.classes[class].befriended.push(friend);
        self.has_any_friend = true;
    }

    /// `friend class Name;` or `friend Type;`. The first may name a class that is still to be declared.
    pub fn befriend_type(&mut self, class: ClassId, specs: &ast::Specifiers<'a>) {
        let (name, is_known) = match specs.base {
            BaseType::Class(&ast::ClassHead { name: Some(name), .. }) => (name, name.simple().is_none()),
            BaseType::Name(name) => (name, true),
            _ => return,
        };
        let known = is_known.then(|| self.named_type(name).ok()?.class()).flatten().map(Friend::Class);
        if let Some(friend) = known.or(name.last.symbol().map(|name| Friend::Named(Key::Name(name)))) {
            self.befriend(class, friend);
        }
    }

    /// The class that a qualifier names.
    pub fn naming_class(&self, qualifier: Qualifier<'a>) -> Option<ClassId> {
        match qualifier {
            Qualifier::Scope(scope) if let ScopeKind::Class(class) = self.scopes[scope].kind => Some(class),
            _ => None,
        }
    }

    /// Checks a name in an expression, which was sought in `named`.
    pub fn check_name_access(&mut self, found: Found<'a>, named: Option<ClassId>, key: Key, span: Span) -> R<()> {
        self.check_access(named, Accessed::Name(key), span)?;
        let is_trusted = found.access == Access::Public
            || found.access == Access::Protected && self.has_any_friend
            || found.entity.is_scope_like();
        match self.scopes[found.scope].kind {
            ScopeKind::Class(owner) if !is_trusted && self.classes[owner].befriended.is_empty() => {
                self.require_access(owner, Accessed::Name(key), span)
            }
            _ => Ok(()),
        }
    }

    /// In a trial, checks something that is reached through the class `named`.
    pub fn check_access(&mut self, named: Option<ClassId>, what: Accessed, span: Span) -> R<()> {
        self.cx.trial.and(named).map_or(Ok(()), |class| self.require_access(class, what, span))
    }

    /// In a trial, checks a conversion between two classes, if one is a base of the other.
    pub fn check_base_access(&mut self, a: ClassId, b: ClassId, span: Span) -> R<()> {
        self.check_access(Some(a), Accessed::Base(b), span)?;
        self.check_access(Some(b), Accessed::Base(a), span)
    }

    fn require_access(&mut self, class: ClassId, what: Accessed, span: Span) -> R<()> {
        let access = match self.standing(class, what) {
            None | Some(OPEN) => return Ok(()),
            Some(Standing::Member(Access::Protected)) => "protected",
            _ => "private",
        };
        let (name, kind) = match what {
            Accessed::Name(key) => (self.key_text(key), "member"),
            Accessed::Function(function) => (self.function_description(function), "member"),
            Accessed::Base(base) => (self.class_name(base), "base"),
        };
        self.error(span, format!("'{name}' is a {access} {kind} of '{}'", self.class_name(class)))
    }

    pub fn is_accessible(&self, class: ClassId, what: Accessed) -> bool {
        self.standing(class, what).is_none_or(|standing| standing == OPEN)
    }

    /// What `what` is in `class`, counting as public all that may be used from here. `None` if it is not in there.
    fn standing(&self, class: ClassId, what: Accessed) -> Option<Standing> {
        self.spend(Work::Glance, 2);
        let bases = self.program.classes[class].bases.iter().zip(&self.classes[class].base_access);
        let inherited = bases.filter_map(|(base, &access)| match deeper(|| self.standing(base.class, what))? {
            Standing::Member(inner @ (Access::Public | Access::Protected)) => Some(Standing::Member(inner.max(access))),
            _ => Some(Standing::PrivateToBase),
        });
        let standing = self.own_access(class, what).map(Standing::Member).or_else(|| inherited.min())?;
        // A derived class may construct and destroy only its own base, and then it is the class that is named.
        let is_lifetime = matches!(what, Accessed::Function(function) if matches!(self.functions[function].key, Key::Constructor | Key::Destructor));
        let is_open = match standing {
            OPEN | Standing::PrivateToBase => false,
            Standing::Member(access) => self.is_insider(class, access == Access::Protected && !is_lifetime),
        };
        Some(if is_open { OPEN } else { standing })
    }

    /// The access with which `class` itself declares `what`.
    pub fn own_access(&self, class: ClassId, what: Accessed) -> Option<Access> {
        let (key, function) = match what {
            Accessed::Base(base) => return (base == class).then_some(Access::Public),
            Accessed::Name(key) => (key, None),
            Accessed::Function(function) => (self.functions[function].key, Some(function)),
        };
        let instance = function.and_then(|function| self.program.functions[function].instance);
        let callable =
            instance.map(|(instance, _)| Callable::Template(instance.template)).or(function.map(Callable::Function));
        let is_meant =
            |old: &&Declared| callable.is_none_or(|callable| old.entity.is_same(&Entity::Callable(callable)));
        let declared = self.scopes[self.classes[class].scope].names.get(&key)?;
        self.spend(Work::Glance, declared.len());
        declared.iter().filter(is_meant).map(|old| old.access).min()
    }

    /// Whether analysis stands in `class` or a friend of it, or with `counts_derived` in a class derived from it.
    fn is_insider(&self, class: ClassId, counts_derived: bool) -> bool {
        let friends = &self.classes[class].befriended;
        self.spend(Work::Glance, friends.len());
        let is_in = |kind: ScopeKind, friend: Friend| match (kind, friend) {
            (ScopeKind::Class(here), Friend::Class(friend)) => here == friend,
            (ScopeKind::Class(here), Friend::Named(key)) => self.program.classes[here].name.map(Key::Name) == Some(key),
            (ScopeKind::Function(here), Friend::Named(key) | Friend::Function(key)) => self.functions[here].key == key,
            _ => false,
        };
        let is_on_trial = |friend: &Friend| match (self.cx.trial, *friend) {
            (Some(Trial::Template(template)), Friend::Named(key)) => match (self.program.templates[template].name, key)
            {
                (FunctionName::Plain(name), _) => key == Key::Name(name),
                (FunctionName::Operator(spelling), Key::Operator(op)) => spelling == op.spelling(),
                _ => false,
            },
            _ => false,
        };
        friends.iter().any(is_on_trial) || self.scope_chain(self.cx.scope).map(|scope| self.scopes[scope].kind).any(|kind| {
            matches!(kind, ScopeKind::Class(here) if here == class || counts_derived && self.derives_from(here, class))
                || friends.iter().any(|&friend| is_in(kind, friend))
        })
    }
}
