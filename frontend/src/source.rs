//! The text of one compilation: its files, its interned spellings and the origin of every token.

use crate::language::Language;
use crate::token::{Pos, Symbol, Token};

/// Where a token stands in a file, outside all macro expansions and after `#line`.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

#[derive(Default)]
pub struct Sources {}

impl Sources {
    pub fn intern(&mut self, _text: &str) -> Symbol {
        todo!()
    }

    pub fn text(&self, _symbol: Symbol) -> &str {
        todo!()
    }

    pub fn location(&self, _pos: Pos) -> Location<'_> {
        todo!()
    }

    /// Whether the token was lexed by [`Sources::lex_library`].
    pub fn is_library(&self, _pos: Pos) -> bool {
        todo!()
    }

    /// Lexes one declaration of the device library, which starts at `line` of `file`. Its macros are already
    /// expanded; the only directives in it are `#pragma unroll` lines.
    pub fn lex_library(
        &mut self,
        _file: &'static str,
        _line: u32,
        _text: &'static str,
        _language: Language,
    ) -> Vec<Token> {
        todo!()
    }
}
