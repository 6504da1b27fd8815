//! The text of one compilation: its files, its interned spellings and the origin of every token.
//!
//! Each inclusion of a file takes its own range of one space of byte offsets, so an offset alone names a place.

mod interner;
mod text;

use std::ops::Range;
use std::sync::Arc;

use crate::language::Language;
use crate::lex::{self, Kind, Lexeme, Lexer};
use crate::syntax::with_brackets_paired;
use crate::token::{Pos, Symbol, Token, TokenKind};
use interner::Interner;
pub(crate) use text::Text;

/// Where a token stands in a file, outside all macro expansions and after `#line`.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

/// Where a token is spelt, and the macro expansion that copied it from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub offset: u32,
    /// One more than an index into [`Sources::expansions`]; zero outside macros.
    pub expansion: u32,
}

/// One use of a macro.
#[derive(Clone, Copy)]
pub(crate) struct Expansion {
    pub name: Symbol,
    pub used_at: Origin,
    /// The offset of the outermost use, which saves walking a long chain.
    root: u32,
}

/// Who wrote a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    User,
    /// A header from a system folder, whose warnings are not shown.
    System,
    BuiltIn,
    Library,
}

/// One inclusion of a file.
pub(crate) struct File {
    pub text: Arc<Text>,
    pub base: u32,
    pub author: Author,
    /// The offset of the `#include` that entered it.
    pub included_at: Option<u32>,
    /// The names and line numbers in force, in order. The first starts at the file's first byte.
    marks: Vec<LineMark>,
}

/// From this byte of a file on, lines are counted from `line` of `name`.
#[derive(Clone, Copy)]
struct LineMark {
    at: usize,
    name: Symbol,
    line: u32,
}

#[derive(Default)]
pub struct Sources {
    interner: Interner,
    files: Vec<File>,
    origins: Vec<Origin>,
    expansions: Vec<Expansion>,
}

impl Sources {
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.interner.intern(text.as_bytes())
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.interner.text(symbol)
    }

    pub fn location(&self, pos: Pos) -> Location<'_> {
        self.location_of(self.root(self.origin(pos)))
    }

    /// Whether the token was lexed by [`Sources::lex_library`].
    pub fn is_library(&self, pos: Pos) -> bool {
        self.author(pos) == Author::Library
    }

    /// Whether the token stands in the user's own files, not in a system header or a built-in one.
    pub fn is_users(&self, pos: Pos) -> bool {
        self.author(pos) == Author::User
    }

    /// Lexes one declaration of the device library, which starts at `line` of `file`. Its macros are already
    /// expanded; the only directives in it are `#pragma unroll` lines.
    pub fn lex_library(&mut self, file: &'static str, line: u32, text: &'static str, language: Language) -> Vec<Token> {
        let mut lexer = self.open(file, Arc::new(Text::new(text.into())), Author::Library, None, language);
        self.renumber(lexer.offset(), None, line);
        let mut tokens = Vec::with_capacity(text.len() / 3);
        loop {
            let lexeme = lexer.next(self);
            match lexeme.kind {
                Kind::End => return with_brackets_paired(tokens),
                Kind::Hash => {
                    let line: Vec<_> = std::iter::from_fn(|| lexer.next_on_line(self)).collect();
                    for part in lex::unroll_hint(lexeme.origin, line.get(2..).unwrap_or_default()) {
                        self.emit(part, language, &mut tokens);
                    }
                }
                _ => _ = self.emit(lexeme, language, &mut tokens),
            }
        }
    }

    /// Appends what the parser sees of `lexeme`. Returns false if it is no token of the language.
    #[inline]
    pub(crate) fn emit(&mut self, lexeme: Lexeme, language: Language, tokens: &mut Vec<Token>) -> bool {
        let (kind, symbol) = match lexeme.kind {
            Kind::Token(TokenKind::Ident) => lex::word(lexeme.symbol, language),
            Kind::Token(kind @ (TokenKind::Number | TokenKind::Char | TokenKind::String)) => (kind, lexeme.symbol),
            Kind::Token(kind) => (kind, lex::without_digraph(lexeme.symbol)),
            Kind::Shr => {
                let second = Origin { offset: lexeme.origin.offset + 1, ..lexeme.origin };
                for (kind, origin) in [(TokenKind::ShrHalf, lexeme.origin), (TokenKind::Greater, second)] {
                    tokens.push(Token::new(kind, lex::GREATER, self.place(origin)));
                }
                return true;
            }
            _ => return false,
        };
        tokens.push(Token::new(kind, symbol, self.place(lexeme.origin)));
        true
    }

    /// Interns a spelling that the lexer has checked to be UTF-8.
    #[inline]
    pub(crate) fn intern_bytes(&mut self, spelling: &[u8]) -> Symbol {
        self.interner.intern(spelling)
    }

    /// Gives `text` the next range of offsets, and returns a lexer at its start.
    pub(crate) fn open(
        &mut self,
        name: &str,
        text: Arc<Text>,
        author: Author,
        included_at: Option<u32>,
        language: Language,
    ) -> Lexer {
        let base = self.size();
        let marks = vec![LineMark { at: 0, name: self.intern(name), line: 1 }];
        self.files.push(File { text: Arc::clone(&text), base, author, included_at, marks });
        Lexer::new(text, base, language)
    }

    /// How many offsets are taken. Each file has one past its last byte.
    pub(crate) fn size(&self) -> u32 {
        self.files.last().map_or(0, |file| file.base + file.text.bytes().len() as u32 + 1)
    }

    /// Makes the line that starts at `offset` number `line`, of the file `name` if one is given.
    pub(crate) fn renumber(&mut self, offset: u32, name: Option<Symbol>, line: u32) {
        let index = self.file_index(offset);
        let file = &mut self.files[index];
        let name = name.unwrap_or(file.marks[file.marks.len() - 1].name);
        file.marks.push(LineMark { at: (offset - file.base) as usize, name, line });
    }

    /// The number that the next token will get.
    pub(crate) fn next_pos(&self) -> Pos {
        Pos(self.origins.len() as u32)
    }

    /// Numbers a token.
    #[inline]
    pub(crate) fn place(&mut self, origin: Origin) -> Pos {
        let pos = self.next_pos();
        self.origins.push(origin);
        pos
    }

    /// A position past the last token, such as an empty unit's end, stands at the last one.
    pub(crate) fn origin(&self, pos: Pos) -> Origin {
        self.origins.get(pos.0 as usize).or(self.origins.last()).copied().unwrap_or_default()
    }

    /// Records a use of a macro, and returns the value for [`Origin::expansion`].
    #[inline]
    pub(crate) fn expand(&mut self, name: Symbol, used_at: Origin) -> u32 {
        self.expansions.push(Expansion { name, used_at, root: self.root(used_at) });
        self.expansions.len() as u32
    }

    #[inline]
    pub(crate) fn expansion(&self, origin: Origin) -> Option<&Expansion> {
        self.expansions.get((origin.expansion as usize).wrapping_sub(1))
    }

    /// The offset at which `origin` stands outside all macros.
    #[inline]
    pub(crate) fn root(&self, origin: Origin) -> u32 {
        self.expansion(origin).map_or(origin.offset, |expansion| expansion.root)
    }

    pub(crate) fn file(&self, offset: u32) -> &File {
        &self.files[self.file_index(offset)]
    }

    pub(crate) fn location_of(&self, offset: u32) -> Location<'_> {
        let file = self.file(offset);
        let at = (offset - file.base) as usize;
        let mark = file.marks[file.marks.partition_point(|mark| mark.at <= at) - 1];
        let (index, bytes) = file.text.line(at);
        let first = if mark.at == 0 { 0 } else { file.text.line(mark.at).0 };
        Location {
            file: self.text(mark.name),
            line: mark.line.saturating_add((index - first) as u32),
            column: (at - bytes.start) as u32 + 1,
        }
    }

    /// The offsets of the line that holds `offset`.
    pub(crate) fn line_of(&self, offset: u32) -> Range<u32> {
        let file = self.file(offset);
        let bytes = file.text.line((offset - file.base) as usize).1;
        file.base + bytes.start as u32..file.base + bytes.end as u32
    }

    fn file_index(&self, offset: u32) -> usize {
        self.files.partition_point(|file| file.base <= offset) - 1
    }

    fn author(&self, pos: Pos) -> Author {
        self.file(self.root(self.origin(pos))).author
    }
}
