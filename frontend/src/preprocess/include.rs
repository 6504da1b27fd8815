//! The stack of files being read: the preamble, the main file and `#include`, which skips a file whose guard holds.

use std::path::Path;
use std::sync::Arc;

use super::files::{Found, Request, checked_text};
use super::{Preamble, Preprocessor, limits};
use crate::lex::{Kind, Lexeme, Lexer};
use crate::source::{Author, Origin, Text};
use crate::suggest::nearest;
use crate::token::{Symbol, TokenKind};

/// How far a file has the form `#ifndef NAME` ... `#endif`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guard {
    NothingRead,
    Open(Symbol),
    Closed(Symbol),
    None,
}

impl Guard {
    /// Takes note of a token or a directive, and returns whether it is the file's first.
    #[inline]
    pub fn note_content(&mut self) -> bool {
        let is_first = *self == Guard::NothingRead;
        if !matches!(self, Guard::Open(_)) {
            *self = Guard::None;
        }
        is_first
    }

    pub fn end_outermost_group(&mut self, by_endif: bool) {
        *self = match *self {
            Guard::Open(name) if by_endif => Guard::Closed(name),
            _ => Guard::None,
        };
    }
}

pub(super) struct OpenFile {
    pub lexer: Lexer,
    pub found: Found,
    pub guard: Guard,
    /// How many conditionals were open when it was entered.
    pub outer_conditionals: usize,
}

#[derive(Default)]
pub(super) struct Includes {
    pub stack: Vec<OpenFile>,
    /// How many of the preamble's items, and then the main file, have been started.
    started: usize,
    entered: usize,
}

impl Includes {
    /// The file being read. One is open whenever a directive runs.
    pub fn top(&mut self) -> &mut OpenFile {
        self.stack.last_mut().expect("a directive comes from an open file")
    }

    /// The first byte of the current file's next token.
    pub fn peek(&mut self) -> Option<u8> {
        self.stack.last_mut()?.lexer.peek()
    }

    pub fn level(&self) -> usize {
        self.stack.len().saturating_sub(1)
    }
}

impl Preprocessor<'_> {
    /// The next lexeme outside directives and skipped groups, or one that a directive gave.
    #[inline(always)]
    pub(super) fn next_from_file(&mut self) -> Lexeme {
        while !self.stopped {
            let Some(file) = self.includes.stack.last_mut() else {
                if self.start_next() {
                    continue;
                }
                break;
            };
            let lexeme = file.lexer.next(self.sources);
            match lexeme.kind {
                Kind::End => self.leave(),
                Kind::Hash if lexeme.starts_line => {
                    self.directive();
                    if let Some(given) = self.expander.pop() {
                        return given;
                    }
                }
                _ => {
                    file.guard.note_content();
                    return lexeme;
                }
            }
        }
        Lexeme::marker(Kind::End, Origin::default())
    }

    /// Starts the next item of the preamble, or the main file. Returns false when all have been read.
    fn start_next(&mut self) -> bool {
        let (input, index) = (self.input, self.includes.started);
        self.includes.started += 1;
        let first_line = |text: &'_ str| text.split(['\n', '\r']).next().unwrap_or_default().to_owned();
        let (name, text, author) = match input.preamble.get(index) {
            Some(&Preamble::BuiltIn(text)) => ("<built-in>", text.to_owned(), Author::BuiltIn),
            Some(Preamble::Define(definition)) => {
                let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
                ("<command line>", first_line(&format!("#define {name} {value}")), Author::User)
            }
            Some(Preamble::Undefine(name)) => ("<command line>", first_line(&format!("#undef {name}")), Author::User),
            Some(Preamble::Include(name)) => {
                self.enter_header(name, true, false, None);
                return true;
            }
            None if index == input.preamble.len() => {
                match checked_text(input.path, input.bytes.to_vec()) {
                    Ok(text) => self.enter_text(input.path, text, Author::User),
                    Err(message) => self.fatal(None, message),
                }
                return true;
            }
            None => return false,
        };
        self.enter_text(Path::new(name), Text::new(text.into()), author);
        true
    }

    pub(super) fn enter_text(&mut self, path: &Path, text: Text, author: Author) {
        let content = self.files.add(text);
        self.enter(Found { content, path: path.to_owned(), author, next_folder: 0 }, None);
    }

    fn enter(&mut self, found: Found, at: Option<Origin>) {
        let content = &self.files.contents[found.content];
        if content.once || content.guard.is_some_and(|guard| self.macros.is_defined(guard)) {
            return;
        }
        let text = Arc::clone(&content.text);
        self.includes.entered += 1;
        let amounts = [
            (self.includes.stack.len(), limits::INCLUDE_DEPTH, "nested includes"),
            (self.includes.entered, limits::INCLUSIONS, "included files"),
            (self.sources.size() as usize + text.bytes().len(), limits::TOTAL_BYTES, "bytes of included text"),
        ];
        if let Some((_, limit, what)) = amounts.into_iter().find(|(amount, limit, _)| amount > limit) {
            return self.fatal(at, format!("exceeded the limit of {limit} {what}"));
        }
        let included_at = at.map(|at| self.sources.root(at));
        let lexer =
            self.sources.open(&found.path.to_string_lossy(), text, found.author, included_at, self.input.language);
        let outer_conditionals = self.conditionals.len();
        self.includes.stack.push(OpenFile { lexer, found, guard: Guard::NothingRead, outer_conditionals });
    }

    fn leave(&mut self) {
        let Some(file) = self.includes.stack.pop() else { return };
        let unclosed = self.conditionals.drain(file.outer_conditionals..).next_back();
        if let Some(offset) = file.lexer.open_comment {
            self.fatal(Some(Origin { offset, expansion: 0 }), "this comment has no closing '*/'".into());
        } else if let Some(unclosed) = unclosed {
            self.error(unclosed.opened_at, "this conditional has no '#endif'");
        } else if let Guard::Closed(guard) = file.guard {
            self.files.contents[file.found.content].guard = Some(guard);
        }
    }

    pub(super) fn include(&mut self, directive: Lexeme, line: &[Lexeme], is_next: bool) {
        match self.header_operand(directive, line) {
            Some((name, is_quoted)) => self.enter_header(Path::new(&name), is_quoted, is_next, Some(line[0].origin)),
            None => self.stopped = true,
        }
    }

    pub(super) fn has_include(&mut self, operator: Lexeme, operand: &[Lexeme], is_next: bool) -> bool {
        let Some((name, is_quoted)) = self.header_operand(operator, operand) else { return false };
        !matches!(self.find_header(Path::new(&name), is_quoted, is_next), Ok(None))
    }

    /// A missing header is fatal, since it might define a macro that changes what follows.
    fn enter_header(&mut self, name: &Path, is_quoted: bool, is_next: bool, at: Option<Origin>) {
        match self.find_header(name, is_quoted, is_next) {
            Ok(Some(found)) => self.enter(found, at),
            Ok(None) => {
                let name = name.to_string_lossy();
                let advice = match nearest(&name, self.input.environment.header_names()).filter(|_| !is_quoted) {
                    Some(meant) if meant != name => format!(", or did you mean '{meant}'?"),
                    _ => String::new(),
                };
                self.fatal(at, format!("'{name}' file not found; name its folder with -I{advice}"));
            }
            Err(message) => self.fatal(at, message),
        }
    }

    fn find_header(&mut self, name: &Path, is_quoted: bool, is_next: bool) -> Result<Option<Found>, String> {
        let from = self.includes.stack.last().map(|file| &file.found);
        self.files.find(&Request { name, is_quoted, is_next, from }, &self.input)
    }

    /// The header that `operand` names, and whether in quotes.
    fn header_operand(&mut self, operator: Lexeme, operand: &[Lexeme]) -> Option<(String, bool)> {
        let lexemes = match operand {
            [name, ..] if name.kind == Kind::HeaderName => vec![*name],
            _ => self.expanded(operand),
        };
        let spelling = match lexemes.iter().position(|lexeme| lexeme.is(TokenKind::Greater)) {
            Some(close) if lexemes[0].is(TokenKind::Less) => format!("<{}>", self.spell(&lexemes[1..close])),
            _ => self.spell(&lexemes[..lexemes.len().min(1)]),
        };
        match spelling.as_bytes() {
            [b'<', _, .., b'>'] | [b'"', _, .., b'"'] => {
                // Code written on Windows may part folders with backslashes.
                Some((spelling[1..spelling.len() - 1].replace('\\', "/"), spelling.starts_with('"')))
            }
            _ => {
                self.error(operand.first().unwrap_or(&operator).origin, "expected \"FILE\" or <FILE>");
                None
            }
        }
    }
}
