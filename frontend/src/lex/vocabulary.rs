//! The fixed spellings: punctuators and reserved words. A row's index is its spelling's [`Symbol`].

use super::Kind;
use crate::language::{Dialect, Language};
use crate::token::{Keyword as K, Symbol, TokenKind as T};

/// The punctuators. Those with the same first character stand together, the longest first.
const PUNCTUATORS: &[(&str, Kind)] = &[
    ("(", Kind::Token(T::LParen)),
    (")", Kind::Token(T::RParen)),
    (",", Kind::Token(T::Comma)),
    (";", Kind::Token(T::Semi)),
    ("[", Kind::Token(T::LBracket)),
    ("]", Kind::Token(T::RBracket)),
    ("{", Kind::Token(T::LBrace)),
    ("}", Kind::Token(T::RBrace)),
    ("?", Kind::Token(T::Question)),
    ("~", Kind::Token(T::Tilde)),
    ("...", Kind::Token(T::Ellipsis)),
    (".*", Kind::Token(T::DotStar)),
    (".", Kind::Token(T::Dot)),
    ("->*", Kind::Token(T::ArrowStar)),
    ("->", Kind::Token(T::Arrow)),
    ("--", Kind::Token(T::MinusMinus)),
    ("-=", Kind::Token(T::MinusEq)),
    ("-", Kind::Token(T::Minus)),
    ("++", Kind::Token(T::PlusPlus)),
    ("+=", Kind::Token(T::PlusEq)),
    ("+", Kind::Token(T::Plus)),
    ("*=", Kind::Token(T::StarEq)),
    ("*", Kind::Token(T::Star)),
    ("/=", Kind::Token(T::SlashEq)),
    ("/", Kind::Token(T::Slash)),
    ("%:%:", Kind::HashHash),
    ("%:", Kind::Hash),
    ("%>", Kind::Token(T::RBrace)),
    ("%=", Kind::Token(T::PercentEq)),
    ("%", Kind::Token(T::Percent)),
    ("&&", Kind::Token(T::AmpAmp)),
    ("&=", Kind::Token(T::AmpEq)),
    ("&", Kind::Token(T::Amp)),
    ("||", Kind::Token(T::PipePipe)),
    ("|=", Kind::Token(T::PipeEq)),
    ("|", Kind::Token(T::Pipe)),
    ("^=", Kind::Token(T::CaretEq)),
    ("^", Kind::Token(T::Caret)),
    ("!=", Kind::Token(T::BangEq)),
    ("!", Kind::Token(T::Bang)),
    ("==", Kind::Token(T::EqEq)),
    ("=", Kind::Token(T::Eq)),
    ("::", Kind::Token(T::ColonColon)),
    (":>", Kind::Token(T::RBracket)),
    (":", Kind::Token(T::Colon)),
    ("<<=", Kind::Token(T::ShlEq)),
    ("<<", Kind::Token(T::Shl)),
    ("<=", Kind::Token(T::LessEq)),
    ("<:", Kind::Token(T::LBracket)),
    ("<%", Kind::Token(T::LBrace)),
    ("<", Kind::Token(T::Less)),
    (">>=", Kind::Token(T::ShrEq)),
    (">>", Kind::Shr),
    (">=", Kind::Token(T::GreaterEq)),
    (">", Kind::Token(T::Greater)),
    ("##", Kind::HashHash),
    ("#", Kind::Hash),
];

/// The first years of C, of C++ and of OpenCL C in which a word is reserved.
#[derive(Clone, Copy)]
struct Since(u16, u16, u16);

impl Since {
    fn year(self, dialect: Dialect) -> u16 {
        match dialect {
            Dialect::C => self.0,
            Dialect::Cuda | Dialect::Hip => self.1,
            Dialect::OpenCl => self.2,
        }
    }
}

const NEVER: u16 = u16::MAX;
const ALL: Since = Since(0, 0, 0);
const CXX: Since = Since(NEVER, 0, NEVER);
const CXX_AND_C23: Since = Since(2023, 0, NEVER);

/// Reserved words, by the languages that have them.
#[rustfmt::skip]
const KEYWORDS: &[(Since, &[(&str, K)])] = &[
    (ALL, &[
        ("auto", K::Auto), ("break", K::Break), ("case", K::Case), ("char", K::Char), ("const", K::Const),
        ("continue", K::Continue), ("default", K::Default), ("do", K::Do), ("double", K::Double), ("else", K::Else),
        ("enum", K::Enum), ("extern", K::Extern), ("float", K::Float), ("for", K::For), ("goto", K::Goto),
        ("if", K::If), ("inline", K::Inline), ("int", K::Int), ("long", K::Long), ("register", K::Register),
        ("return", K::Return), ("short", K::Short), ("signed", K::Signed), ("sizeof", K::Sizeof),
        ("static", K::Static), ("struct", K::Struct), ("switch", K::Switch), ("typedef", K::Typedef),
        ("union", K::Union), ("unsigned", K::Unsigned), ("void", K::Void), ("volatile", K::Volatile),
        ("while", K::While), ("_Alignas", K::Alignas), ("_Alignof", K::Alignof), ("_Complex", K::Complex),
        ("_Float16", K::Float16), ("_Generic", K::Generic), ("_Noreturn", K::Noreturn),
        ("_Static_assert", K::StaticAssert), ("_Thread_local", K::ThreadLocal),
    ]),
    // GNU spellings.
    (ALL, &[
        ("asm", K::Asm), ("__asm", K::Asm), ("__asm__", K::Asm), ("typeof", K::Typeof), ("__typeof", K::Typeof),
        ("__typeof__", K::Typeof), ("__alignof", K::Alignof), ("__alignof__", K::Alignof),
        ("__attribute", K::Attribute), ("__attribute__", K::Attribute), ("__auto_type", K::AutoType),
        ("__bf16", K::BFloat16), ("__complex", K::Complex), ("__complex__", K::Complex), ("__const", K::Const),
        ("__const__", K::Const), ("__extension__", K::Extension), ("__fp16", K::Float16), ("__inline", K::Inline),
        ("__inline__", K::Inline), ("__int128", K::Int128), ("__restrict", K::Restrict),
        ("__restrict__", K::Restrict), ("__signed", K::Signed), ("__signed__", K::Signed),
        ("__thread", K::ThreadLocal), ("__volatile", K::Volatile), ("__volatile__", K::Volatile),
    ]),
    (Since(0, NEVER, 0), &[("_Atomic", K::Atomic), ("_Bool", K::Bool)]),
    (Since(1999, NEVER, 0), &[("restrict", K::Restrict)]),
    (CXX_AND_C23, &[
        ("alignas", K::Alignas), ("alignof", K::Alignof), ("constexpr", K::Constexpr), ("nullptr", K::Nullptr),
        ("static_assert", K::StaticAssert), ("thread_local", K::ThreadLocal),
    ]),
    (Since(2023, 0, 0), &[("bool", K::Bool), ("false", K::False), ("true", K::True)]),
    (Since(NEVER, NEVER, 0), &[
        ("half", K::Float16), ("kernel", K::OpenCl), ("__kernel", K::OpenCl), ("global", K::OpenCl),
        ("__global", K::OpenCl), ("local", K::OpenCl), ("__local", K::OpenCl), ("constant", K::OpenCl),
        ("__constant", K::OpenCl), ("__private", K::OpenCl), ("__generic", K::OpenCl),
        ("read_only", K::OpenCl), ("__read_only", K::OpenCl), ("write_only", K::OpenCl), ("__write_only", K::OpenCl),
        ("read_write", K::OpenCl), ("__read_write", K::OpenCl),
    ]),
    (Since(NEVER, NEVER, 2011), &[("generic", K::OpenCl), ("pipe", K::OpenCl)]),
    (CXX, &[
        ("catch", K::Catch), ("char16_t", K::Char16), ("char32_t", K::Char32), ("class", K::Class),
        ("const_cast", K::ConstCast), ("decltype", K::Decltype), ("__decltype", K::Decltype), ("delete", K::Delete),
        ("dynamic_cast", K::DynamicCast), ("explicit", K::Explicit), ("friend", K::Friend), ("mutable", K::Mutable),
        ("namespace", K::Namespace), ("new", K::New), ("noexcept", K::Noexcept), ("operator", K::Operator),
        ("private", K::Private), ("protected", K::Protected), ("public", K::Public),
        ("reinterpret_cast", K::ReinterpretCast), ("static_cast", K::StaticCast), ("template", K::Template),
        ("this", K::This), ("throw", K::Throw), ("try", K::Try), ("typeid", K::Typeid), ("typename", K::Typename),
        ("using", K::Using), ("virtual", K::Virtual), ("wchar_t", K::WChar),
    ]),
    (Since(NEVER, 2020, NEVER), &[("consteval", K::Constexpr)]),
];

/// The alternative operator names of C++.
#[rustfmt::skip]
const OPERATOR_NAMES: &[(&str, &str)] = &[
    ("and", "&&"), ("and_eq", "&="), ("bitand", "&"), ("bitor", "|"), ("compl", "~"), ("not", "!"), ("not_eq", "!="),
    ("or", "||"), ("or_eq", "|="), ("xor", "^"), ("xor_eq", "^="),
];

const DIGRAPHS: [(Symbol, Symbol); 4] = [
    (punctuator("<:"), punctuator("[")),
    (punctuator(":>"), punctuator("]")),
    (punctuator("<%"), punctuator("{")),
    (punctuator("%>"), punctuator("}")),
];

pub(crate) const GREATER: Symbol = punctuator(">");

/// The symbol of a punctuator.
pub(super) const fn punctuator(spelling: &str) -> Symbol {
    let mut index = 0;
    while !PUNCTUATORS[index].0.eq_ignore_ascii_case(spelling) {
        index += 1;
    }
    Symbol(index as u32)
}

const WORD_COUNT: usize = {
    let (mut count, mut group) = (OPERATOR_NAMES.len(), 0);
    while group < KEYWORDS.len() {
        count += KEYWORDS[group].1.len();
        group += 1;
    }
    count
};

/// What each word means to the parser, and from when, in the order of [`vocabulary`].
static WORDS: [(Since, T, Symbol); WORD_COUNT] = {
    let mut words = [(ALL, T::Ident, Symbol(0)); WORD_COUNT];
    let (mut next, mut group) = (0, 0);
    while next < OPERATOR_NAMES.len() {
        let symbol = punctuator(OPERATOR_NAMES[next].1);
        if let Kind::Token(kind) = PUNCTUATORS[symbol.0 as usize].1 {
            words[next] = (CXX, kind, symbol);
        }
        next += 1;
    }
    while group < KEYWORDS.len() {
        let ((since, rows), mut row) = (KEYWORDS[group], 0);
        while row < rows.len() {
            words[next] = (since, T::Keyword(rows[row].1), Symbol((PUNCTUATORS.len() + next) as u32));
            (next, row) = (next + 1, row + 1);
        }
        group += 1;
    }
    words
};

/// For each byte, the first row of [`PUNCTUATORS`] that starts with it; past the end if none does.
static FIRST_ROW: [u8; 256] = {
    let mut rows = [PUNCTUATORS.len() as u8; 256];
    let mut index = PUNCTUATORS.len();
    while index > 0 {
        index -= 1;
        rows[PUNCTUATORS[index].0.as_bytes()[0] as usize] = index as u8;
    }
    rows
};

/// Each punctuator's bytes as a little-endian word, and the mask that covers them.
static PATTERNS: [(u32, u32); PUNCTUATORS.len()] = {
    let mut patterns = [(0, 0); PUNCTUATORS.len()];
    let mut index = 0;
    while index < PUNCTUATORS.len() {
        let (bytes, mut at) = (PUNCTUATORS[index].0.as_bytes(), 0);
        while at < bytes.len() {
            patterns[index].0 |= (bytes[at] as u32) << (8 * at);
            patterns[index].1 |= 0xFF << (8 * at);
            at += 1;
        }
        index += 1;
    }
    patterns
};

/// Every fixed spelling, in the order of their symbols.
pub(crate) fn vocabulary() -> impl Iterator<Item = &'static str> {
    let keywords = KEYWORDS.iter().flat_map(|group| group.1).map(|row| row.0);
    PUNCTUATORS.iter().map(|row| row.0).chain(OPERATOR_NAMES.iter().map(|row| row.0)).chain(keywords)
}

/// The kind, symbol and length of the longest punctuator that `window` starts with.
#[inline]
pub(super) fn match_punctuator(window: [u8; 4]) -> Option<(Kind, Symbol, usize)> {
    let word = u32::from_le_bytes(window);
    let first = usize::from(FIRST_ROW[usize::from(window[0])]);
    let index = first + PATTERNS[first..].iter().position(|&(bytes, mask)| word & mask == bytes)?;
    let (spelling, kind) = PUNCTUATORS[index];
    Some((kind, Symbol(index as u32), spelling.len()))
}

/// What the parser sees for an identifier: a keyword, an operator or the identifier itself.
#[inline]
pub(crate) fn word(symbol: Symbol, language: Language) -> (T, Symbol) {
    match WORDS.get((symbol.0 as usize).wrapping_sub(PUNCTUATORS.len())) {
        Some(&(_, T::Keyword(K::Private), _)) if language.dialect == Dialect::OpenCl => (T::Keyword(K::OpenCl), symbol),
        Some(&(since, kind, symbol)) if language.year >= since.year(language.dialect) => (kind, symbol),
        _ => (T::Ident, symbol),
    }
}

/// The usual spelling of a punctuator.
#[inline]
pub(crate) fn without_digraph(symbol: Symbol) -> Symbol {
    DIGRAPHS.iter().find(|digraph| digraph.0 == symbol).map_or(symbol, |digraph| digraph.1)
}
