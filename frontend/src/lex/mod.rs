//! From a file's bytes to preprocessing tokens.
//!
//! The lexer refuses nothing: what is no token becomes a [`Kind::Stray`] or [`Kind::Unterminated`] lexeme, which is
//! an error only if it reaches the parser. It knows neither macros nor directives.

mod scan;
mod spelling;
mod vocabulary;

use std::sync::Arc;

use memchr::{memchr, memmem};

use crate::language::Language;
use crate::source::{Origin, Sources, Text};
use crate::token::{Symbol, TokenKind};
use scan::Spelling;
pub(crate) use scan::scan;
pub(crate) use vocabulary::{GREATER, vocabulary, without_digraph, word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Reserved words are still identifiers here.
    Token(TokenKind),
    Shr,
    Hash,
    HashHash,
    /// `<name>` or `"name"` where a header is expected.
    HeaderName,
    Stray,
    /// A literal with no closing quote.
    Unterminated,
    /// A pragma that only `-E` shows. The symbol is its text.
    Pragma,
    /// An empty macro argument, during substitution.
    Placemarker,
    /// The end of the expansion of the macro that the symbol names.
    MacroEnd,
    End,
}

impl Kind {
    pub const IDENT: Kind = Kind::Token(TokenKind::Ident);
    pub const NUMBER: Kind = Kind::Token(TokenKind::Number);
    pub const STRING: Kind = Kind::Token(TokenKind::String);
    pub const LPAREN: Kind = Kind::Token(TokenKind::LParen);
    pub const RPAREN: Kind = Kind::Token(TokenKind::RParen);
    pub const COMMA: Kind = Kind::Token(TokenKind::Comma);
}

/// A preprocessing token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub kind: Kind,
    /// White space precedes it.
    pub spaced: bool,
    /// It is the first on its line of a file.
    pub starts_line: bool,
    /// It named a macro inside that macro's own expansion, and is never expanded.
    pub painted: bool,
    pub symbol: Symbol,
    pub origin: Origin,
}

impl Lexeme {
    #[inline]
    pub fn new(kind: Kind, symbol: Symbol, origin: Origin) -> Self {
        Self { kind, spaced: false, starts_line: false, painted: false, symbol, origin }
    }

    /// A lexeme with no spelling.
    #[inline]
    pub fn marker(kind: Kind, origin: Origin) -> Self {
        Self::new(kind, Symbol(0), origin)
    }

    #[inline]
    pub fn is(self, kind: TokenKind) -> bool {
        self.kind == Kind::Token(kind)
    }
}

/// What the parser gets for `#pragma unroll`: a marker, then `count` in parentheses.
pub(crate) fn unroll_hint(origin: Origin, count: &[Lexeme]) -> impl DoubleEndedIterator<Item = Lexeme> {
    let marker = Lexeme::new(Kind::Token(TokenKind::PragmaUnroll), const { vocabulary::punctuator("#") }, origin);
    let open = Lexeme::new(Kind::LPAREN, const { vocabulary::punctuator("(") }, origin);
    let close = Lexeme::new(Kind::RPAREN, const { vocabulary::punctuator(")") }, origin);
    [marker, open].into_iter().chain(count.iter().copied()).chain([close])
}

/// The length of the group in parentheses that `lexemes` starts with.
pub(crate) fn group_length(lexemes: &[Lexeme]) -> Option<usize> {
    let mut depth = 0;
    let close = lexemes.iter().position(|lexeme| {
        depth += i32::from(lexeme.kind == Kind::LPAREN) - i32::from(lexeme.kind == Kind::RPAREN);
        depth <= 0
    });
    close.filter(|&close| close > 0).map(|close| close + 1)
}

/// The one token that `spelling` is, if it is one.
pub(crate) fn single(spelling: &str, language: Language, sources: &mut Sources) -> Option<(Kind, Symbol)> {
    let scanned = scan(spelling.as_bytes(), language);
    (scanned.length == spelling.len() && scanned.kind != Kind::Unterminated)
        .then(|| (scanned.kind, spelling::intern(scanned.spelling, spelling.as_bytes(), sources)))
}

/// A position in one inclusion of a file.
pub(crate) struct Lexer {
    text: Arc<Text>,
    base: u32,
    at: usize,
    language: Language,
    spaced: bool,
    starts_line: bool,
    /// The offset of a comment that ran into the end of the file.
    pub open_comment: Option<u32>,
}

impl Lexer {
    pub fn new(text: Arc<Text>, base: u32, language: Language) -> Self {
        Self { text, base, at: 0, language, spaced: false, starts_line: true, open_comment: None }
    }

    pub fn offset(&self) -> u32 {
        self.base + self.at as u32
    }

    /// The offset of the next line, when the current one has been read.
    pub fn next_line_offset(&self) -> u32 {
        self.offset() + u32::from(!self.rest().is_empty())
    }

    #[inline(always)]
    pub fn next(&mut self, sources: &mut Sources) -> Lexeme {
        match self.peek() {
            Some(_) => self.take(sources),
            None => Lexeme::marker(Kind::End, Origin { offset: self.offset(), expansion: 0 }),
        }
    }

    #[inline]
    pub fn next_on_line(&mut self, sources: &mut Sources) -> Option<Lexeme> {
        self.peek_on_line().map(|_| self.take(sources))
    }

    /// The first byte of the next token.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.skip_blanks() {
                Some(b'\n') => (self.at, self.spaced, self.starts_line) = (self.at + 1, true, true),
                other => return other,
            }
        }
    }

    /// Reads a header's name if one comes next. It has no escapes and no comments.
    pub fn header_name(&mut self, sources: &mut Sources) -> Option<Lexeme> {
        let close = match self.peek_on_line()? {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let rest = self.rest();
        let last = 1 + rest[1..].iter().position(|&byte| byte == close || byte == b'\n')?;
        let symbol = (rest[last] == close).then(|| sources.intern(&String::from_utf8_lossy(&rest[..=last])))?;
        Some(self.advance(Kind::HeaderName, symbol, last + 1))
    }

    /// Skips the rest of the line, and returns it as it was written.
    pub fn skip_line(&mut self) -> &[u8] {
        self.peek_on_line();
        let (start, mut end) = (self.at, self.at);
        while self.peek_on_line().is_some() {
            self.at += scan(self.rest(), self.language).length;
            end = self.at;
        }
        self.starts_line = false;
        &self.text.bytes()[start..end]
    }

    /// Skips lines up to the next directive, and reads its `#`. Returns false at the end of the file.
    pub fn skip_to_directive(&mut self) -> bool {
        while self.peek().is_some() {
            let first = scan(self.rest(), self.language);
            if self.starts_line && first.kind == Kind::Hash {
                (self.at, self.starts_line) = (self.at + first.length, false);
                return true;
            }
            // Only a comment or a raw string can carry a line on, and most lines have neither.
            let rest = self.rest();
            match memchr::memchr3(b'\n', b'/', b'"', rest) {
                Some(found) if rest[found] == b'\n' => self.at += found,
                _ => _ = self.skip_line(),
            }
        }
        false
    }

    #[inline]
    fn rest(&self) -> &[u8] {
        &self.text.bytes()[self.at..]
    }

    #[inline]
    fn peek_on_line(&mut self) -> Option<u8> {
        self.skip_blanks().filter(|&byte| byte != b'\n')
    }

    /// Skips white space and comments up to a token or a line break, and returns its first byte.
    #[inline(always)]
    fn skip_blanks(&mut self) -> Option<u8> {
        let bytes = self.text.bytes();
        loop {
            let byte = *bytes.get(self.at)?;
            self.at += match (byte, bytes.get(self.at + 1)) {
                // 0x1A ends files from DOS.
                (b' ' | b'\t' | 0x0B | 0x0C | 0x1A, _) => 1,
                (b'/', Some(b'/')) => memchr(b'\n', &bytes[self.at..]).unwrap_or(bytes.len() - self.at),
                (b'/', Some(b'*')) => match memmem::find(&bytes[self.at + 2..], b"*/") {
                    Some(found) => found + 4,
                    None => {
                        self.open_comment = Some(self.offset());
                        bytes.len() - self.at
                    }
                },
                _ => return Some(byte),
            };
            self.spaced = true;
        }
    }

    #[inline(always)]
    fn take(&mut self, sources: &mut Sources) -> Lexeme {
        let rest = self.rest();
        let scanned = scan(rest, self.language);
        let symbol = match scanned.spelling {
            Spelling::RawString => {
                spelling::intern(Spelling::RawString, &self.text.unjoined(self.at..self.at + scanned.length), sources)
            }
            other => spelling::intern(other, &rest[..scanned.length], sources),
        };
        self.advance(scanned.kind, symbol, scanned.length)
    }

    #[inline]
    fn advance(&mut self, kind: Kind, symbol: Symbol, length: usize) -> Lexeme {
        let origin = Origin { offset: self.offset(), expansion: 0 };
        let lexeme =
            Lexeme { kind, spaced: self.spaced, starts_line: self.starts_line, painted: false, symbol, origin };
        (self.at, self.spaced, self.starts_line) = (self.at + length, false, false);
        lexeme
    }
}
