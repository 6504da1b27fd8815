//! Classes: their heads, and when their bodies are read.
//!
//! The user's own classes are defined where they stand. Instances, their member classes and the library's classes are
//! defined when something needs them to be complete.

mod members;
mod selection;
mod special;
mod subobjects;
mod virtuals;

pub(crate) use special::{Special, Specials, Synthesized};
pub(crate) use subobjects::Subobject;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Access, ClassKey, Tokens};
use rcuda_frontend::token::{Pos, Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Work;
use crate::context::{Context, Demand, R, Sema, Stop};
use crate::expr::Closure;
use crate::layout::Layout;
use crate::names::{Callable, Entity, Friend, Key, Member, Qualifier, Query, Scope, ScopeId, ScopeKind};
use crate::template::Args;
use crate::tree::*;

/// How deeply classes may nest.
const MAX_CLASS_DEPTH: usize = 256;

#[derive(Clone, Copy)]
pub(crate) enum ClassState<'a> {
    Declared,
    /// Its definition, and the scope around that, wait to be needed.
    Pending(&'a ast::ClassHead<'a>, ScopeId),
    Defining,
    Complete,
}

#[derive(Clone, Copy)]
pub(crate) struct FieldInfo<'a> {
    /// `None` for an anonymous struct or union. Unnamed bit-fields are not listed.
    pub name: Option<Symbol>,
    pub member: Member<'a>,
    pub initializer: Option<Tokens<'a>>,
    pub access: Access,
}

pub(crate) struct ClassInfo<'a> {
    pub ty: Ty<'a>,
    pub scope: ScopeId,
    pub state: ClassState<'a>,
    /// Why its layout is not known.
    pub error: Option<RefusalId>,
    /// Whether it is an instance, or belongs to one.
    pub is_templated: bool,
    /// The pattern of the form that defined an instance, and the arguments of that form's parameters.
    pub form: Option<(Args<'a>, Args<'a>)>,
    /// Which of its template's outer members have been replayed.
    pub loaded_members: FxHashSet<(Key, usize)>,
    /// The access of the members being declared.
    pub access: Access,
    pub layout: Option<Layout>,
    pub is_packed: bool,
    /// Its direct and indirect bases, counting repeats.
    pub base_count: usize,
    pub is_final: bool,
    pub befriended: Vec<Friend>,
    /// Of each direct base.
    pub base_access: Vec<Access>,
    /// Whether a base or a field is not public.
    pub has_hidden_parts: bool,
    pub dependent_bases: Vec<usize>,
    pub inherited_constructors: Vec<ClassId>,
    pub fields: Vec<FieldInfo<'a>>,
    pub methods: Vec<FunctionId>,
    /// Functions that are defined as friends, which only argument-dependent lookup finds.
    pub friends: FxHashMap<Key, Vec<Callable>>,
    pub specials: Specials,
    pub tables: Vec<virtuals::VirtualTable>,
    /// One that makes it abstract.
    pub pure_function: Option<FunctionId>,
    pub closure: Option<Box<Closure<'a>>>,
}

impl<'a> Sema<'a> {
    pub fn new_class(&mut self, name: Option<Symbol>, owner: Owner, span: Span) -> ClassId {
        self.spend(Work::Record, 2);
        let id = self.program.classes.push(Class {
            name,
            owner,
            span,
            instance: None,
            closure: None,
            ordinal: 0,
            is_union: false,
            size: 0,
            data_size: 0,
            align: 1,
            trivial_for_calls: true,
            bases: Vec::new(),
            fields: Vec::new(),
        });
        self.classes.push(ClassInfo {
            ty: self.types.class(id),
            scope: self.scopes.push(Scope::new(ScopeKind::Class(id), None)),
            state: ClassState::Declared,
            error: None,
            is_templated: self.is_in_template(owner),
            form: None,
            loaded_members: FxHashSet::default(),
            access: Access::Public,
            layout: None,
            is_packed: false,
            base_count: 0,
            is_final: false,
            befriended: Vec::new(),
            base_access: Vec::new(),
            has_hidden_parts: false,
            dependent_bases: Vec::new(),
            inherited_constructors: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            friends: FxHashMap::default(),
            specials: Specials::default(),
            tables: Vec::new(),
            pure_function: None,
            closure: None,
        })
    }

    /// The scope that a class or enumeration declared here belongs to. In C, structs do not nest.
    pub fn tag_scope(&self) -> ScopeId {
        let is_cxx = self.is_cxx();
        self.nearest_scope(|kind| {
            !matches!(kind, ScopeKind::Template | ScopeKind::Prototype)
                && (is_cxx || !matches!(kind, ScopeKind::Class(_) | ScopeKind::Enum))
        })
    }

    /// The tag `name` that `scope` itself declares, and where. The library's gives way to the user's.
    pub fn own_tag(&mut self, scope: ScopeId, name: Symbol, span: Span) -> Option<(Ty<'a>, Pos)> {
        self.declared_in(scope, Key::Tag(name)).into_iter().find_map(|old| match old.entity {
            Entity::Type(ty) if self.is_library(old.from) == self.is_library(span.first) => Some((ty, old.from)),
            _ => None,
        })
    }

    pub fn declare_tag(&mut self, scope: ScopeId, name: Symbol, ty: Ty<'a>, span: Span) -> R<()> {
        self.declare_checked(scope, Key::Tag(name), Entity::Type(ty), span)?;
        if self.is_cxx() { self.declare_checked(scope, Key::Name(name), Entity::Type(ty), span) } else { Ok(()) }
    }

    /// The type that `struct …` names or defines. `is_alone` says that nothing else is in the declaration.
    pub fn class_specifier(&mut self, head: &'a ast::ClassHead<'a>, is_alone: bool) -> R<Ty<'a>> {
        let class = match head.name {
            Some(name) if head.body.is_none() && (!is_alone || name.simple().is_none()) => {
                return self.elaborated_class(head, name);
            }
            Some(name) if name.last.args.is_some() => {
                return self.error(name.span, "a specialisation needs 'template <>' before it");
            }
            Some(name) => self.declared_class(head, name)?,
            None => {
                let owner = self.owner_in(self.tag_scope(), None);
                self.new_class(None, owner, head.span)
            }
        };
        if head.body.is_some() {
            let scope =
                head.name.map_or(Ok(self.cx.scope), |name| self.target_scope(name).map(|(_, inside)| inside))?;
            self.add_class_definition(class, head, scope)?;
        }
        Ok(self.types.class(class))
    }

    fn declared_class(&mut self, head: &ast::ClassHead<'a>, name: &ast::Name<'a>) -> R<ClassId> {
        let Some(symbol) = name.last.symbol() else { return self.error(name.span, "a class needs a plain name") };
        let scope = if name.is_qualified() { self.target_scope(name)?.0 } else { self.tag_scope() };
        // A mere declaration of one of the library's classes refers to it.
        let from = if head.body.is_none() { Span { first: Pos(u32::MAX), ..name.span } } else { name.span };
        match self.own_tag(scope, symbol, name.span).or_else(|| self.own_tag(scope, symbol, from)) {
            Some((ty, from)) => ty.class().map_or_else(|| self.redefinition(Key::Tag(symbol), name.span, from), Ok),
            None => self.new_tagged_class(scope, symbol, head),
        }
    }

    fn new_tagged_class(&mut self, scope: ScopeId, name: Symbol, head: &ast::ClassHead<'a>) -> R<ClassId> {
        let owner = self.owner_in(scope, Some(Ok(name)));
        let class = self.new_class(Some(name), owner, head.span);
        self.program.classes[class].is_union = head.key == ClassKey::Union;
        let ty = self.types.class(class);
        self.declare_tag(scope, name, ty, head.span).map(|()| class)
    }

    /// `struct Name` in a declaration of something else, which declares the class if it is new.
    fn elaborated_class(&mut self, head: &ast::ClassHead<'a>, name: &'a ast::Name<'a>) -> R<Ty<'a>> {
        let Some(symbol) = name.simple() else { return self.named_type(name) };
        let mut found = self.find(Qualifier::None, Query::new(Key::Tag(symbol), name.span))?;
        if self.is_cxx() && found.is_none() {
            found =
                self.find(Qualifier::None, Query { wants_scope: true, ..Query::new(Key::Name(symbol), name.span) })?;
        }
        match found.map(|found| found.entity) {
            Some(Entity::Type(ty)) if ty.is_class() => Ok(ty),
            Some(_) if self.is_cxx() => self.named_type(name),
            Some(_) => self.error(name.span, format!("'{}' is not a struct or union", self.text(symbol))),
            None => {
                let scope = self.nearest_scope(|kind| {
                    matches!(kind, ScopeKind::Namespace(_) | ScopeKind::Function(_) | ScopeKind::Block)
                });
                self.new_tagged_class(scope, symbol, head).map(|class| self.types.class(class))
            }
        }
    }

    fn add_class_definition(&mut self, class: ClassId, head: &'a ast::ClassHead<'a>, scope: ScopeId) -> R<()> {
        let Class { name, span, owner, .. } = self.program.classes[class];
        if !matches!(self.classes[class].state, ClassState::Declared) {
            return self.redefinition(name.map_or(Key::This, Key::Tag), head.span, span.first);
        }
        let outer = |owner: &Owner| {
            if let Owner::Class(outer) = *owner { Some(self.program.classes[outer].owner) } else { None }
        };
        if std::iter::successors(Some(owner), outer).nth(MAX_CLASS_DEPTH).is_some() {
            return self.fatal(head.span, format!("classes nest deeper than the limit of {MAX_CLASS_DEPTH}"));
        }
        self.program.classes[class].span = head.span;
        self.classes[class].state = ClassState::Pending(head, scope);
        let is_member_of_instance = matches!(owner, Owner::Class(outer) if self.classes[outer].is_templated);
        if head.name.is_none() || !(is_member_of_instance || self.is_library(head.span.first)) {
            self.define_class(class, head, scope, head.span);
        }
        Ok(())
    }

    /// `template <> struct …`
    pub fn specialize_class(&mut self, class: ClassId, head: &'a ast::ClassHead<'a>) -> R<()> {
        match self.classes[class].state {
            ClassState::Declared | ClassState::Pending(..) => self.classes[class].state = ClassState::Declared,
            _ if head.body.is_none() => {}
            _ => {
                return self.error(
                    head.span,
                    format!("'{}' is specialised after it was defined or used", self.class_name(class)),
                );
            }
        }
        if head.body.is_none() {
            return Ok(());
        }
        let scope = head.name.map_or(Ok(self.cx.scope), |name| self.target_scope(name).map(|(_, inside)| inside))?;
        self.add_class_definition(class, head, scope)
    }

    /// Defines a class if that is pending. Gives whether it is complete, or the error that keeps its layout unknown.
    pub fn complete_class(&mut self, class: ClassId, span: Span) -> R<bool> {
        if matches!(self.classes[class].state, ClassState::Declared) {
            match self.program.classes[class] {
                Class { instance: Some(instance), .. } => {
                    if let Some((head, scope)) = self.class_form(class, instance, span)? {
                        self.classes[class].state = ClassState::Pending(head, scope);
                    }
                }
                Class { name: Some(name), owner: Owner::Class(outer), .. } => {
                    self.load_outer_members(outer, Key::Name(name), span)
                }
                _ => {}
            }
        }
        if let ClassState::Pending(head, scope) = self.classes[class].state {
            self.define_class(class, head, scope, span);
        }
        match (self.classes[class].error, self.classes[class].state) {
            (Some(id), _) => Err(Stop::Error(id)),
            (None, state) => Ok(matches!(state, ClassState::Complete)),
        }
    }

    /// Makes sure that a class's members can be looked up.
    pub fn open_class(&mut self, class: ClassId, span: Span) -> R<()> {
        let outcome = self.complete_class(class, span);
        match self.classes[class].state {
            ClassState::Defining | ClassState::Complete => Ok(()),
            _ => outcome.and_then(|_| self.incomplete(class, span)),
        }
    }

    pub fn incomplete<V>(&mut self, class: ClassId, span: Span) -> R<V> {
        let mut diagnostic =
            Diagnostic::error(span, format!("the type '{}' is incomplete here", self.class_name(class)));
        let declared = self.program.classes[class].span;
        if !self.is_library(declared.first) {
            diagnostic = diagnostic.note(declared, "declared here");
        }
        // A host header may define what the unit only names, as with `struct timeval`.
        let is_hosts = self.library.has_host_headers && self.program.classes[class].instance.is_none();
        if is_hosts { self.opaque_error(diagnostic) } else { Err(self.stop(diagnostic)) }
    }

    fn define_class(&mut self, class: ClassId, head: &'a ast::ClassHead<'a>, outer: ScopeId, at: Span) {
        let scope = self.classes[class].scope;
        self.scopes[scope].parent = Some(outer);
        self.classes[class].state = ClassState::Defining;
        let is_local = self.cx.body.function.is_some() && at == head.span;
        let cx = Context {
            is_host: self.cx.is_host && (is_local || self.classes[class].is_templated),
            ..Context::at(scope)
        };
        if let Err(stop) = self.demand(Demand::Class(class), at, cx, |s| s.class_body(class, head)) {
            self.classes[class].error = Some(self.error_of(stop, head.span));
        }
        self.classes[class].state = ClassState::Complete;
    }

    /// The offset of `base` in `class`, and how many derivations lie between them, for each such base.
    fn base_paths(&self, class: ClassId, base: ClassId) -> Vec<(u64, u32)> {
        self.spend(Work::Glance, 1);
        if class == base {
            return vec![(0, 0)];
        }
        let through = |direct: &Base| {
            let offset = direct.offset;
            deeper(|| self.base_paths(direct.class, base))
                .into_iter()
                .map(move |(inner, steps)| (offset + inner, steps + 1))
        };
        self.program.classes[class].bases.iter().flat_map(through).collect()
    }

    /// Whether `class` is `base` or inherits from it, as far as it has been defined.
    pub fn derives_from(&self, class: ClassId, base: ClassId) -> bool {
        self.spend(Work::Glance, 1);
        class == base
            || self.program.classes[class].bases.iter().any(|direct| deeper(|| self.derives_from(direct.class, base)))
    }

    /// How many derivations lie between two class types; 0 if they are the same.
    pub fn base_distance(&mut self, derived: Ty<'a>, base: Ty<'a>, span: Span) -> Option<u32> {
        let (derived, base) = (derived.class()?, base.class()?);
        if derived != base {
            // One that cannot be completed has no bases that we know of.
            let _ = self.complete_class(derived, span);
        }
        self.base_paths(derived, base).first().map(|&(_, steps)| steps)
    }

    pub fn base_offset(&mut self, class: ClassId, base: ClassId, span: Span) -> R<u64> {
        match self.base_paths(class, base)[..] {
            [(offset, _)] => Ok(offset),
            [] => {
                self.error(span, format!("'{}' is not a base of '{}'", self.class_name(base), self.class_name(class)))
            }
            _ => self.error(
                span,
                format!("'{}' is an ambiguous base of '{}'", self.class_name(base), self.class_name(class)),
            ),
        }
    }

    /// Whether a `const` object of this type can still change.
    pub fn has_mutable_part(&self, ty: Ty<'a>) -> bool {
        ty.flattened().0.class().is_some_and(|class| self.classes[class].specials.has_mutable)
    }
}
