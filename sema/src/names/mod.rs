//! Scopes, and what names mean in them.
//!
//! Bodies are analysed long after they were written, so every declaration records where it was made, and a lookup
//! sees only what precedes the token that asks. Class scopes are seen whole.

mod absent;
mod access;
mod adl;
mod library;
mod lookup;
mod oracle;
mod overloads;
mod resolve;
mod shapes;
mod suggest;

pub(crate) use access::{Accessed, Friend};
pub(crate) use library::LibraryState;
pub(crate) use lookup::{Found, Query};
pub(crate) use overloads::LongSet;
pub(crate) use resolve::Qualifier;
pub(crate) use shapes::Shapes;

use rcuda_frontend::parse::NameKind;
use rcuda_frontend::syntax::{Access, Op, Tokens};
use rcuda_frontend::token::{Pos, Span, Symbol};
use rustc_hash::FxHashMap;

use crate::budget::Work;
use crate::context::{R, Sema};
use crate::tree::*;

/// A name with fewer declarations than this has no index, and is gathered afresh by each lookup.
const LONG_SET: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ScopeId(u32);

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
}

impl Id for ScopeId {
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum,
    /// Binds template parameters. What is declared under it belongs to its parent.
    Template,
    Prototype,
    Function(FunctionId),
    Block,
}

/// What a scope files a declaration under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Name(Symbol),
    /// The name after `struct`, `union` or `enum`.
    Tag(Symbol),
    Operator(Op),
    Conversion,
    Constructor,
    Destructor,
    This,
    /// The template parameter that a generic lambda's `auto` stands for.
    Auto(Pos),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Callable {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Local(LocalId),
    Global(GlobalId),
}

/// A data member, placed within the object that it is reached from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member<'a> {
    pub ty: Ty<'a>,
    pub offset: u64,
    pub bits: Option<Bits>,
    pub is_mutable: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entity<'a> {
    Namespace(NamespaceId),
    Type(Ty<'a>),
    /// A typedef with an alignment of its own.
    AlignedType(Ty<'a>, u64),
    /// A class, alias or variable template.
    Template(TemplateId),
    /// One overload, as a scope holds it.
    Callable(Callable),
    /// All the overloads, as a lookup gives them.
    Overloads(&'a [Callable]),
    Variable(Variable),
    /// A structured binding, or a member of an anonymous union that is a variable.
    Part(Variable, Member<'a>),
    Field(ClassId, Member<'a>),
    /// An enumerator, or one of the library's constants.
    Constant(Ty<'a>, i128),
    /// A parameter of a prototype.
    Param(u32, Ty<'a>),
    /// A template parameter, with its argument.
    Arg(TemplateArg<'a>),
    /// A template template parameter with no argument yet.
    TemplateParam(u32),
    /// The elements of a pack, and what the parser is to take its name for.
    Pack(NameKind, &'a [Entity<'a>]),
    /// A library name that stands for an expression.
    Expression(Ty<'a>, Tokens<'a>),
    /// A name whose declaration failed.
    Failed(RefusalId),
}

impl Entity<'_> {
    fn is_callable(&self) -> bool {
        matches!(self, Entity::Callable(_) | Entity::Overloads(_))
    }

    /// Whether it can precede `::`.
    fn is_scope_like(&self) -> bool {
        match self {
            Entity::Namespace(_) | Entity::Type(_) | Entity::AlignedType(..) | Entity::Template(_) => true,
            Entity::Arg(arg) => matches!(arg, TemplateArg::Type(_) | TemplateArg::Template(_)),
            Entity::Pack(kind, _) => *kind != NameKind::Value,
            Entity::TemplateParam(_) | Entity::Failed(_) => true,
            _ => false,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Entity::Namespace(a), Entity::Namespace(b)) => a == b,
            (Entity::Type(a) | Entity::AlignedType(a, _), Entity::Type(b) | Entity::AlignedType(b, _)) => a == b,
            (Entity::Template(a), Entity::Template(b)) => a == b,
            (Entity::Callable(a), Entity::Callable(b)) => a == b,
            (Entity::Variable(a), Entity::Variable(b)) => a == b,
            (Entity::Field(a, x), Entity::Field(b, y)) => (a, x) == (b, y),
            (Entity::Constant(a, x), Entity::Constant(b, y)) => (a, x) == (b, y),
            (Entity::Expression(_, a), Entity::Expression(_, b)) => a.span() == b.span(),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared<'a> {
    pub entity: Entity<'a>,
    /// The token from which on it is visible.
    pub from: Pos,
    pub access: Access,
    /// Whether it depended on a parameter of the template being replayed.
    pub is_dependent: bool,
    /// A library declaration that the user has made again. Only the library still sees it.
    pub is_replaced: bool,
}

pub(crate) struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub names: FxHashMap<Key, Vec<Declared<'a>>>,
    /// Using-directives, and where each was made.
    pub usings: Vec<(NamespaceId, Pos)>,
    /// Inline and unnamed namespaces.
    pub inlined: Vec<NamespaceId>,
    /// Whether it is a namespace in which the library may have something to declare.
    pub has_library: bool,
}

impl Scope<'_> {
    pub fn new(kind: ScopeKind, parent: Option<ScopeId>) -> Self {
        let has_library = kind == ScopeKind::Namespace(NamespaceId::GLOBAL);
        Self { kind, parent, names: FxHashMap::default(), usings: Vec::new(), inlined: Vec::new(), has_library }
    }
}

impl<'a> Sema<'a> {
    /// A scope inside the current one.
    pub fn new_scope(&mut self, kind: ScopeKind) -> ScopeId {
        self.spend(Work::Step, 8);
        self.scopes.push(Scope::new(kind, Some(self.cx.scope)))
    }

    /// `scope` and those around it.
    pub fn scope_chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The nearest scope of a kind that `test` accepts.
    pub fn nearest_scope(&self, test: impl Fn(ScopeKind) -> bool) -> ScopeId {
        self.scope_chain(self.cx.scope).find(|&scope| test(self.scopes[scope].kind)).unwrap_or(ScopeId::GLOBAL)
    }

    /// The scope that a declaration here adds its name to.
    pub fn declaring_scope(&self) -> ScopeId {
        self.nearest_scope(|kind| kind != ScopeKind::Template)
    }

    pub fn enclosing_namespace(&self) -> ScopeId {
        self.nearest_scope(|kind| matches!(kind, ScopeKind::Namespace(_)))
    }

    /// The class whose member is being declared.
    pub fn declaring_class(&self) -> Option<ClassId> {
        if let ScopeKind::Class(class) = self.scopes[self.declaring_scope()].kind { Some(class) } else { None }
    }

    /// The owner of something declared in `scope`. `identity` is its name, or a closure's parameters.
    pub fn owner_in(&mut self, scope: ScopeId, identity: Option<Result<Symbol, &'a [Ty<'a>]>>) -> Owner {
        let owner = self.scope_chain(scope).find_map(|scope| match self.scopes[scope].kind {
            ScopeKind::Namespace(namespace) => Some(Owner::Namespace(namespace)),
            ScopeKind::Class(class) => Some(Owner::Class(class)),
            ScopeKind::Function(function) => Some(Owner::Function { function, index: 0 }),
            _ => None,
        });
        let Some(Owner::Function { function, .. }) = owner else {
            return owner.unwrap_or(Owner::Namespace(NamespaceId::GLOBAL));
        };
        let identity = identity.unwrap_or_else(|| Ok(self.sources.intern("")));
        let count = self.local_counts.entry((function, identity)).or_default();
        *count += 1;
        Owner::Function { function, index: *count - 1 }
    }

    /// Adds a declaration, with no check for conflicts.
    pub fn declare_in(&mut self, scope: ScopeId, key: Key, entity: Entity<'a>, from: Pos) {
        let (access, is_dependent) = match self.scopes[scope].kind {
            ScopeKind::Class(class) => (self.classes[class].access, self.classes[class].is_templated),
            kind => (Access::Public, kind == ScopeKind::Template),
        };
        self.spend(Work::Record, 1);
        let declared = Declared { entity, from, access, is_dependent, is_replaced: false };
        self.scopes[scope].names.entry(key).or_default().push(declared);
    }

    /// Declares something other than a function in the current scope.
    pub fn declare(&mut self, key: Key, entity: Entity<'a>, span: Span) -> R<()> {
        self.declare_checked(self.declaring_scope(), key, entity, span)
    }

    pub fn declare_checked(&mut self, scope: ScopeId, key: Key, entity: Entity<'a>, span: Span) -> R<()> {
        for old in self.declared_in(scope, key) {
            if old.entity.is_same(&entity) {
                return Ok(());
            }
            if self.is_library(old.from) && !self.is_library(span.first) {
                self.replace_library(scope, key, old.from);
            } else if !self.may_share_name(scope, key, &old.entity, &entity) {
                return self.redefinition(key, span, old.from);
            }
        }
        self.declare_in(scope, key, entity, span.first);
        Ok(())
    }

    /// A class or enumeration may share its name with a variable or function, which hides it, and a class with a field.
    fn may_share_name(&self, scope: ScopeId, key: Key, old: &Entity<'a>, new: &Entity<'a>) -> bool {
        let has_tag = matches!(key, Key::Name(name) if self.scopes[scope].names.contains_key(&Key::Tag(name)));
        let is_own_field = matches!((*old, *new), (Entity::Type(ty), Entity::Field(class, _))
            if ty.class() == Some(class) && self.program.classes[class].name.map(Key::Name) == Some(key));
        matches!(old, Entity::Failed(_))
            || is_own_field
            || self.is_cxx() && has_tag && old.is_scope_like() != new.is_scope_like()
    }

    pub fn redefinition<V>(&mut self, key: Key, span: Span, old: Pos) -> R<V> {
        let message = format!("redefinition of '{}'", self.key_text(key));
        self.error_with(span, message, Span::at(old), "it was first declared here")
    }

    /// Records whether the latest declaration of `key` here depended on a template parameter.
    pub fn mark_dependent(&mut self, key: Key, is_dependent: bool) {
        let scope = self.declaring_scope();
        if let Some(declared) = self.scopes[scope].names.get_mut(&key).and_then(|list| list.last_mut()) {
            declared.is_dependent |= is_dependent;
        }
    }

    /// What `scope` itself declares under `key`, the library's share included.
    pub fn declared_in(&mut self, scope: ScopeId, key: Key) -> Vec<Declared<'a>> {
        self.load_library(scope, key);
        let list = self.scopes[scope].names.get(&key).map_or(&[][..], Vec::as_slice);
        self.spend(Work::Glance, list.len());
        list.iter().filter(|old| !old.is_replaced).copied().collect()
    }

    pub fn key_text(&self, key: Key) -> String {
        match key {
            Key::Name(name) | Key::Tag(name) => self.text(name).into(),
            Key::Operator(op) if op.spelling().starts_with(char::is_alphabetic) => {
                format!("operator {}", op.spelling())
            }
            Key::Operator(op) => format!("operator{}", op.spelling()),
            Key::Conversion => "the conversion function".into(),
            Key::Constructor => "the constructor".into(),
            Key::Destructor => "the destructor".into(),
            Key::This => "this".into(),
            Key::Auto(_) => "auto".into(),
        }
    }

    /// The scope for a member of `target` that is defined here: it sees the template parameters in force, and then
    /// what a member sees.
    pub fn reenter(&mut self, target: ScopeId) -> ScopeId {
        let bindings: Vec<_> = self
            .scope_chain(self.cx.scope)
            .take_while(|&scope| self.scopes[scope].kind == ScopeKind::Template)
            .collect();
        bindings.into_iter().rfold(target, |parent, scope| {
            let names = self.scopes[scope].names.clone();
            self.scopes.push(Scope { names, ..Scope::new(ScopeKind::Template, Some(parent)) })
        })
    }
}
