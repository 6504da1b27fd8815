//! Tokens as the parser sees them, after preprocessing.

/// An interned spelling; see [`crate::source::Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

/// A token's serial number.
///
/// Numbers rise through the preprocessed unit, so comparing two tells which token came first. Library tokens are
/// lexed later and have higher numbers than all of the unit's. [`crate::source::Sources`] knows each one's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos(pub u32);

/// The tokens from `first` to `last`, inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub first: Pos,
    pub last: Pos,
}

impl Span {
    /// One token.
    pub fn at(pos: Pos) -> Span {
        Self { first: pos, last: pos }
    }

    pub fn to(self, end: Span) -> Span {
        Span { first: self.first, last: end.last }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// The spelling. Literals keep their prefix, quotes and suffix.
    pub symbol: Symbol,
    pub pos: Pos,
    /// For a bracket, or a `<` that could open template arguments, how many tokens later it is closed. Otherwise 0.
    pub(crate) reach: u32,
}

impl Token {
    pub(crate) fn new(kind: TokenKind, symbol: Symbol, pos: Pos) -> Self {
        Self { kind, symbol, pos, reach: 0 }
    }

    pub fn span(self) -> Span {
        Span::at(self.pos)
    }
}

/// Digraphs and the alternative operator names of C++ arrive as the punctuators they stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Ident,
    Keyword(Keyword),
    Number,
    Char,
    String,
    /// `#pragma unroll`, always followed by its macro-expanded argument, if any, in parentheses.
    PragmaUnroll,
    LParen,
    RParen,
    LBracket,
    RBracket,
    LBrace,
    RBrace,
    Dot,
    DotStar,
    Arrow,
    ArrowStar,
    Ellipsis,
    Comma,
    Semi,
    Colon,
    ColonColon,
    Question,
    Plus,
    Minus,
    Star,
    Slash,
    Percent,
    Amp,
    Pipe,
    Caret,
    Tilde,
    Bang,
    PlusPlus,
    MinusMinus,
    AmpAmp,
    PipePipe,
    /// `<<`. The `<<<` of a launch is this and [`TokenKind::Less`].
    Shl,
    /// The first half of `>>`; [`TokenKind::Greater`] follows. Either half can close template arguments.
    ShrHalf,
    Less,
    Greater,
    LessEq,
    GreaterEq,
    EqEq,
    BangEq,
    Eq,
    PlusEq,
    MinusEq,
    StarEq,
    SlashEq,
    PercentEq,
    AmpEq,
    PipeEq,
    CaretEq,
    ShlEq,
    ShrEq,
    /// What a cursor yields past its last token. It is never stored.
    End,
}

/// A reserved word. Each stands for all its spellings in the dialect, such as `_Bool`, `__restrict__` and `__asm__`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keyword {
    Alignas,
    Alignof,
    Asm,
    /// `_Atomic`
    Atomic,
    /// `__attribute__`
    Attribute,
    Auto,
    /// `__auto_type`
    AutoType,
    /// `__bf16`
    BFloat16,
    Bool,
    Break,
    Case,
    Catch,
    Char,
    Char16,
    Char32,
    Class,
    /// `_Complex`
    Complex,
    Const,
    ConstCast,
    /// `constexpr`, and `consteval` from C++20.
    Constexpr,
    Continue,
    Decltype,
    Default,
    Delete,
    Do,
    Double,
    DynamicCast,
    Else,
    Enum,
    Explicit,
    /// `__extension__`
    Extension,
    Extern,
    False,
    Float,
    /// `_Float16` and `__fp16`
    Float16,
    For,
    Friend,
    /// `_Generic`
    Generic,
    Goto,
    If,
    Inline,
    Int,
    /// `__int128`
    Int128,
    Long,
    Mutable,
    Namespace,
    New,
    Noexcept,
    /// `_Noreturn`
    Noreturn,
    Nullptr,
    /// `kernel`, or a qualifier that only OpenCL C has.
    OpenCl,
    Operator,
    Private,
    Protected,
    Public,
    Register,
    ReinterpretCast,
    Restrict,
    Return,
    Short,
    Signed,
    Sizeof,
    Static,
    StaticAssert,
    StaticCast,
    Struct,
    Switch,
    Template,
    This,
    ThreadLocal,
    Throw,
    True,
    Try,
    Typedef,
    Typeid,
    Typename,
    Typeof,
    Union,
    Unsigned,
    Using,
    Virtual,
    Void,
    Volatile,
    WChar,
    While,
}

/// A preprocessed translation unit.
#[derive(Debug, Default)]
pub struct Unit {
    pub tokens: Vec<Token>,
    /// The device-library modules that built-in headers enabled with `#pragma rcuda library NAME`.
    pub libraries: Vec<String>,
    /// The `#pragma pack` value in force from each position on, in order.
    pub packing: Vec<(Pos, Option<u32>)>,
    /// Each `#pragma OPENCL EXTENSION`: the position that it holds from, the extension, and whether it is enabled.
    pub extensions: Vec<(Pos, String, bool)>,
    /// Whether `#pragma OPENCL FP_CONTRACT OFF` stands anywhere.
    pub forbids_contraction: bool,
    /// Expressions that name kernels or variables for the host. None is empty, and they follow `tokens`.
    pub name_expressions: Vec<Vec<Token>>,
    /// The macros that are defined at its end, in the order of their definitions.
    pub macros: Vec<Symbol>,
}

impl Unit {
    /// Where its last token stands.
    pub fn last_pos(&self) -> Pos {
        self.name_expressions.last().unwrap_or(&self.tokens).last().map(|token| token.pos).unwrap_or_default()
    }
}
