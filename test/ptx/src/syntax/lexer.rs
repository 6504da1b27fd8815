//! Splits PTX into tokens, and gives the parser a cursor over them.
//!
//! Dots belong to words, so `ld.global.f32`, `%tid.x` and `1.5e-3` are one token each.

use crate::Error;

/// How deeply braces and parentheses may nest, which bounds the parser's recursion.
const MAX_DEPTH: u32 = 128;

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    /// Empty at the end of the text.
    pub text: &'a str,
    pub offset: usize,
    pub line: u32,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphabetic() || "_$%".contains(c))
    }

    pub fn is_directive(&self) -> bool {
        self.text.starts_with('.')
    }
}

pub(super) struct Cursor<'a> {
    tokens: Vec<Token<'a>>,
    position: usize,
    depth: u32,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Vec::new();
        let (mut offset, mut line) = (0, 1);
        while let Some(first) = text[offset..].chars().next() {
            let rest = &text[offset..];
            let blank = blank_length(rest, first);
            let piece = &rest[..blank.unwrap_or_else(|| token_length(rest, first))];
            if blank.is_none() {
                tokens.push(Token { text: piece, offset, line });
            }
            line += piece.bytes().filter(|&byte| byte == b'\n').count() as u32;
            offset += piece.len();
        }
        tokens.push(Token { text: "", offset, line });
        Cursor { tokens, position: 0, depth: 0 }
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position += 1;
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self) -> Result<&'a str, Error> {
        if self.peek().is_name() { Ok(self.advance().text) } else { Err(self.expected("a name")) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let token = self.peek();
        let found = if token.text.is_empty() { "the end".into() } else { format!("`{}`", token.text.escape_debug()) };
        Error::syntax(token.line, format!("expected {what}, found {found}"))
    }

    pub fn skip_line(&mut self) {
        let line = self.advance().line;
        while self.peek().line == line && !self.peek().text.is_empty() {
            self.advance();
        }
    }

    pub fn skip_past(&mut self, text: &str) -> Result<(), Error> {
        while ![text, ""].contains(&self.peek().text) {
            self.advance();
        }
        self.expect(text)
    }

    /// Runs `parse` one level deeper.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::syntax(self.peek().line, format!("nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Items between commas, up to and including `close`.
    pub fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(self.nested(&item)?);
        }
        Ok(items)
    }
}

fn blank_length(rest: &str, first: char) -> Option<usize> {
    if first.is_whitespace() || matches!(first, '\0' | '\u{feff}') {
        Some(first.len_utf8())
    } else if rest.starts_with("//") {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else {
        rest.strip_prefix("/*").map(|body| body.find("*/").map_or(rest.len(), |end| end + 4))
    }
}

fn token_length(rest: &str, first: char) -> usize {
    let bytes = rest.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_$%.".contains(&byte);
    if first == '"' {
        return rest[1..].find(['"', '\n']).map_or(rest.len(), |end| end + 2);
    }
    if !in_word(bytes[0]) {
        return if rest.starts_with("<<") || rest.starts_with(">>") { 2 } else { first.len_utf8() };
    }
    let is_exponent = |word: &[u8]| {
        matches!(word, [digits @ .., b'e' | b'E'] if first.is_ascii_digit()
            && digits.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.'))
    };
    let mut end = 1;
    loop {
        end += match bytes[end..] {
            [byte, ..] if in_word(byte) => 1,
            [b':', b':', ..] => 2,
            [b'+' | b'-', ..] if is_exponent(&bytes[..end]) => 1,
            _ => return end,
        };
    }
}
