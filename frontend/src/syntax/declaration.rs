//! The pieces of declarations.

use super::{Arg, Expr, Exprs, Name, Tokens};
use crate::token::{Span, Token};

/// `__attribute__((name(args)))`, `[[name(args)]]`, or `alignas(args)` with the keyword as its name.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub name: Token,
    pub args: Option<Tokens<'a>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    None,
    Typedef,
    Extern,
    Static,
}

/// What precedes the declarators of a declaration.
#[derive(Clone, Copy, Debug, Default)]
pub struct Specifiers<'a> {
    pub base: BaseType<'a>,
    pub qualifiers: Qualifiers,
    pub storage: Storage,
    pub is_inline: bool,
    pub is_constexpr: bool,
    pub is_virtual: bool,
    pub is_explicit: bool,
    pub is_friend: bool,
    pub is_mutable: bool,
    pub is_noreturn: bool,
    pub is_thread_local: bool,
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum BaseType<'a> {
    /// Constructors, destructors and conversion functions have none.
    #[default]
    None,
    Fundamental(Fundamental, Option<Signedness>),
    Name(&'a Name<'a>),
    Auto(Span),
    DecltypeAuto,
    Typeof(&'a Arg<'a>),
    /// `__underlying_type(T)`
    Underlying(&'a TypeId<'a>),
    Class(&'a ClassHead<'a>),
    Enum(&'a EnumHead<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fundamental {
    Void,
    Bool,
    Char,
    WChar,
    Char16,
    Char32,
    Short,
    Int,
    Long,
    LongLong,
    Int128,
    Float16,
    BFloat16,
    Float,
    Double,
    LongDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signedness {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKey {
    Struct,
    Class,
    Union,
}

#[derive(Clone, Copy, Debug)]
pub struct ClassHead<'a> {
    pub key: ClassKey,
    pub name: Option<&'a Name<'a>>,
    pub is_final: bool,
    pub bases: Option<Tokens<'a>>,
    pub body: Option<Tokens<'a>>,
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct BaseSpecifier<'a> {
    pub name: &'a Name<'a>,
    pub is_virtual: bool,
    pub access: Option<Access>,
    pub is_pack: bool,
}

/// The widest is least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Public,
    Protected,
    Private,
}

#[derive(Clone, Copy, Debug)]
pub struct EnumHead<'a> {
    pub is_scoped: bool,
    pub name: Option<&'a Name<'a>>,
    pub underlying: Option<&'a TypeId<'a>>,
    pub body: Option<Tokens<'a>>,
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Declarator<'a> {
    pub name: Option<&'a Name<'a>>,
    /// In the order in which they apply to the base type.
    pub chunks: &'a [Chunk<'a>],
    pub is_pack: bool,
    pub attributes: &'a [Attribute<'a>],
    /// The strings of `asm("symbol")`.
    pub label: Option<&'a [Token]>,
    pub span: Span,
}

impl<'a> Declarator<'a> {
    /// The parameter list, if this declares a function.
    pub fn function(&self) -> Option<&'a FunctionSuffix<'a>> {
        if let Some(Chunk::Function(suffix)) = self.chunks.last() { Some(suffix) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Chunk<'a> {
    Pointer(Qualifiers, &'a [Attribute<'a>]),
    Reference {
        is_rvalue: bool,
    },
    MemberPointer(&'a Name<'a>, Qualifiers),
    /// The qualifiers are those of C's array parameters.
    Array(Option<&'a Expr<'a>>, Qualifiers),
    Function(&'a FunctionSuffix<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionSuffix<'a> {
    pub params: Tokens<'a>,
    pub qualifiers: Qualifiers,
    /// For `&` false, and for `&&` true.
    pub is_rvalue: Option<bool>,
    /// What `noexcept` has in its parentheses, which is nothing if it has none.
    pub noexcept: Option<Tokens<'a>>,
    pub trailing: Option<Tokens<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeId<'a> {
    pub specifiers: Specifiers<'a>,
    pub declarator: Declarator<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub ty: &'a TypeId<'a>,
    pub default: Option<Tokens<'a>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Initializer<'a> {
    #[default]
    None,
    /// `= value`, where the value may be a braced list.
    Equals(&'a Expr<'a>),
    Parens(Exprs<'a>),
    Braces(&'a Expr<'a>),
}

impl<'a> Initializer<'a> {
    pub fn operands(&self) -> Exprs<'a> {
        match *self {
            Initializer::None => &[],
            Initializer::Equals(value) | Initializer::Braces(value) => std::slice::from_ref(value),
            Initializer::Parens(args) => args,
        }
    }
}

/// What follows a function's declarator.
#[derive(Clone, Copy, Debug)]
pub enum FunctionTail<'a> {
    None,
    /// The member initialisers, if any, and the braces.
    Body(Tokens<'a>),
    Default,
    Delete,
    Pure,
}

#[derive(Clone, Copy, Debug)]
pub struct MemberInitializer<'a> {
    pub name: &'a Name<'a>,
    pub init: Initializer<'a>,
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateParam<'a> {
    pub kind: TemplateParamKind<'a>,
    pub name: Option<Token>,
    pub is_pack: bool,
    pub default: Option<&'a Arg<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateParamKind<'a> {
    Type,
    Value(&'a TypeId<'a>),
    Template,
}

/// The start of a declaration: all of it, or as much as can be read before sema must act.
#[derive(Clone, Copy, Debug)]
pub enum Declaration<'a> {
    Empty,
    /// An unnamed namespace has an empty path.
    Namespace {
        path: &'a [Token],
        is_inline: bool,
        body: Tokens<'a>,
    },
    NamespaceAlias(Token, &'a Name<'a>),
    UsingNamespace(&'a Name<'a>),
    /// Each name, and whether it is a pack expansion.
    Using(&'a [(&'a Name<'a>, bool)]),
    Alias(Token, &'a [Attribute<'a>], &'a TypeId<'a>),
    StaticAssert(&'a Expr<'a>, Option<&'a [Token]>),
    /// `extern "C"`. With no braces, one declaration follows.
    Linkage(Token, Option<Tokens<'a>>),
    /// `template <`; the parameters follow.
    Template,
    /// `template` or `extern template`; a declaration follows.
    Instantiation {
        is_extern: bool,
    },
    Access(Access),
    Asm,
    /// Specifiers and declarators follow.
    Simple,
}
