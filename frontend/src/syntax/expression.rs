//! Names and expressions.

use super::{Attribute, FunctionSuffix, Initializer, Op, Tokens, TypeId};
use crate::token::{Span, Symbol, Token};

/// A name with its qualifiers, such as `::a::b<int>::c`.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    /// Whether it starts with `::`.
    pub is_global: bool,
    pub scope: &'a [Segment<'a>],
    pub last: Segment<'a>,
    pub span: Span,
}

impl Name<'_> {
    pub fn is_qualified(&self) -> bool {
        self.is_global || !self.scope.is_empty()
    }

    /// The identifier, if that is all there is.
    pub fn simple(&self) -> Option<Symbol> {
        self.last.symbol().filter(|_| !self.is_qualified() && self.last.args.is_none())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    pub word: Word<'a>,
    pub args: Option<&'a [Arg<'a>]>,
    pub span: Span,
}

impl Segment<'_> {
    pub fn symbol(&self) -> Option<Symbol> {
        if let Word::Ident(symbol) = self.word { Some(symbol) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Word<'a> {
    Ident(Symbol),
    Operator(Op),
    Conversion(&'a TypeId<'a>),
    Destructor(Symbol),
    /// `operator""_x`, by the token that ends in the suffix.
    Literal(Symbol),
    Decltype(&'a Expr<'a>),
}

/// An argument of a template, of `sizeof` or of a type trait.
#[derive(Clone, Copy, Debug)]
pub enum Arg<'a> {
    Type(&'a TypeId<'a>),
    Expr(&'a Expr<'a>),
    Expansion(&'a Arg<'a>),
}

impl Arg<'_> {
    pub fn span(&self) -> Span {
        match self {
            Arg::Type(ty) => ty.span,
            Arg::Expr(expr) => expr.span,
            Arg::Expansion(pattern) => pattern.span(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

pub type Exprs<'a> = &'a [Expr<'a>];

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Number(Symbol),
    Char(Symbol),
    String(&'a [Token]),
    Bool(bool),
    Nullptr,
    This,
    Name(&'a Name<'a>),
    Paren(&'a Expr<'a>),
    Prefix(Op, &'a Expr<'a>),
    Postfix(Op, &'a Expr<'a>),
    /// Assignments, the comma and subscripts too.
    Binary(Op, &'a Expr<'a>, &'a Expr<'a>),
    /// GNU C lets the middle operand be left out.
    Conditional(&'a Expr<'a>, Option<&'a Expr<'a>>, &'a Expr<'a>),
    Call(&'a Expr<'a>, Exprs<'a>),
    /// `kernel<<<…>>>(args)`. The configuration has no bearing on device code.
    Launch(&'a Expr<'a>, Exprs<'a>),
    Member {
        object: &'a Expr<'a>,
        arrow: bool,
        name: &'a Name<'a>,
    },
    Cast(CastKind, &'a TypeId<'a>, &'a Expr<'a>),
    /// `T(args)` or `T{args}`.
    Construct(&'a TypeId<'a>, &'a Initializer<'a>),
    CompoundLiteral(&'a TypeId<'a>, &'a Expr<'a>),
    Sizeof(&'a Arg<'a>),
    SizeofPack(Symbol),
    Alignof(&'a Arg<'a>),
    Noexcept(&'a Expr<'a>),
    New(&'a New<'a>),
    Delete {
        is_global: bool,
        is_array: bool,
        pointer: &'a Expr<'a>,
    },
    Lambda(&'a Lambda<'a>),
    /// `({ … })`
    Statements(&'a Tokens<'a>),
    Braced(Exprs<'a>),
    /// `.x[1] = value` in a braced list.
    Designated(&'a [Designator<'a>], &'a Expr<'a>),
    Expansion(&'a Expr<'a>),
    /// `(left op ... op right)`, with either side left out.
    Fold(Op, Option<&'a Expr<'a>>, Option<&'a Expr<'a>>),
    /// `_Generic`; the default association has no type.
    Generic(&'a Expr<'a>, &'a [(Option<&'a TypeId<'a>>, Expr<'a>)]),
    /// A builtin that takes types, such as `__is_same` or `__builtin_offsetof`.
    Intrinsic(Symbol, &'a [Arg<'a>]),
    /// `throw` or `typeid`, by a phrase that names it, and any operand that is evaluated.
    HostOnly(&'static str, Option<&'a Tokens<'a>>),
}

impl<'a> Expr<'a> {
    pub fn without_parens(&'a self) -> &'a Expr<'a> {
        let mut expr = self;
        while let ExprKind::Paren(inner) = expr.kind {
            expr = inner;
        }
        expr
    }

    /// The operands that are evaluated.
    pub fn operands(&self) -> Vec<&'a Expr<'a>> {
        use ExprKind::*;
        match self.kind {
            Paren(a) | Prefix(_, a) | Postfix(_, a) | Cast(_, _, a) | CompoundLiteral(_, a) | Designated(_, a) => {
                vec![a]
            }
            Member { object: a, .. } | Delete { pointer: a, .. } => vec![a],
            Binary(_, a, b) => vec![a, b],
            Conditional(a, b, c) => [Some(a), b, Some(c)].into_iter().flatten().collect(),
            Call(callee, args) | Launch(callee, args) => std::iter::once(callee).chain(args).collect(),
            Braced(items) => items.iter().collect(),
            Construct(_, init) => init.operands().iter().collect(),
            New(new) => new.placement.iter().chain(new.init.operands()).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastKind {
    C,
    Static,
    Const,
    Reinterpret,
    Dynamic,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator<'a> {
    Field(Token),
    /// `[first]`, or GNU C's `[first ... last]`.
    Index(&'a Expr<'a>, Option<&'a Expr<'a>>),
}

#[derive(Clone, Copy, Debug)]
pub struct New<'a> {
    /// Whether `::` precedes it.
    pub is_global: bool,
    pub placement: Exprs<'a>,
    /// The type of one object, or of one element.
    pub ty: &'a TypeId<'a>,
    pub count: Option<&'a Expr<'a>>,
    pub init: Initializer<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureMode {
    Copy,
    Reference,
}

#[derive(Clone, Copy, Debug)]
pub struct Capture<'a> {
    /// An identifier or `this`. `[this]` captures the object by reference, and `[*this]` by copy.
    pub name: Token,
    pub mode: CaptureMode,
    pub is_pack: bool,
    pub init: Initializer<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lambda<'a> {
    pub default: Option<CaptureMode>,
    pub captures: &'a [Capture<'a>],
    /// From just after the `<` of explicit template parameters.
    pub template_params: Option<Tokens<'a>>,
    pub suffix: FunctionSuffix<'a>,

    pub attributes: &'a [Attribute<'a>],
    /// With its braces.
    pub body: Tokens<'a>,
}
