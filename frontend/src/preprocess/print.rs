//! The text that `-E` shows. It lexes to the same tokens, at the same lines of the same files.

use std::fmt::Write;
use std::ops::Range;

use super::define::{Action, Macro, Shape};
use super::special::quote;
use super::{Input, Preprocessed, Preprocessor, limits};
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::lex::{self, Kind, Lexeme};
use crate::source::{Location, Sources};
use crate::token::TokenKind;

/// More blank lines than this become a line marker.
const MAX_BLANK_LINES: u32 = 8;
const MAX_INDENT: u32 = 120;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    LineMarkers,
    /// No line markers and no blank lines (`-P`).
    Plain,
    /// Only the macros that are defined at the end (`-dM`).
    Macros,
}

/// Preprocesses `input` for reading, or for compiling later.
pub fn preprocess_to_text(
    input: Input<'_>,
    style: Style,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Preprocessed<String> {
    let mut preprocessor = Preprocessor::new(input, sources, diagnostics);
    preprocessor.pragmas.shown = true;
    let mut printer = Printer {
        text: String::new(),
        style,
        language: input.language,
        file: String::new(),
        line: 0,
        source_line: 0..0,
        last_token: None,
        joined: String::new(),
    };
    preprocessor.run(|preprocessor, lexeme| {
        printer.print(lexeme, preprocessor);
        if printer.text.len() > limits::TOTAL_BYTES {
            preprocessor.past_limit(lexeme.origin, "bytes after preprocessing", limits::TOTAL_BYTES);
        }
    });
    printer.end_line();
    let output = match style {
        Style::Macros => preprocessor.macros.current().filter_map(|found| definition(found, &preprocessor)).collect(),
        _ => printer.text,
    };
    Preprocessed { output, dependencies: preprocessor.files.dependencies }
}

struct Printer {
    text: String,
    style: Style,
    language: Language,
    /// The file and line that a reader of the text has reached.
    file: String,
    line: u32,
    /// The offsets of the last token's line in its source, which save locating its neighbours.
    source_line: Range<u32>,
    /// Where the line's last token starts in the text.
    last_token: Option<usize>,
    /// Room to try how two tokens lex side by side.
    joined: String,
}

impl Printer {
    fn print(&mut self, lexeme: Lexeme, preprocessor: &mut Preprocessor<'_>) {
        let is_pragma = lexeme.kind == Kind::Pragma || lexeme.is(TokenKind::PragmaUnroll);
        if is_pragma {
            self.end_line();
        }
        let offset = preprocessor.sources.root(lexeme.origin);
        if self.last_token.is_some() && self.source_line.contains(&offset) {
            return self.token(preprocessor.text(lexeme), lexeme.spaced, 1);
        }
        let location = preprocessor.sources.location_of(offset);
        self.source_line = preprocessor.sources.line_of(offset);
        self.move_to(location, lexeme.origin.expansion == 0);
        if !is_pragma {
            return self.token(preprocessor.text(lexeme), lexeme.spaced, location.column);
        }
        self.token("#pragma", false, 1);
        if lexeme.kind == Kind::Pragma {
            self.token(preprocessor.text(lexeme), true, 1);
        } else {
            self.token("unroll", true, 1);
            for (index, part) in unroll_count(preprocessor).into_iter().enumerate() {
                self.token(preprocessor.text(part), part.spaced || index == 0, 1);
            }
        }
        self.end_line();
    }

    fn end_line(&mut self) {
        if self.last_token.take().is_some() {
            self.text.push('\n');
            self.line = self.line.saturating_add(1);
        }
    }

    /// A macro's own tokens may follow an argument from a later line; they stay beside it.
    fn move_to(&mut self, location: Location<'_>, is_written_there: bool) {
        let same_file = location.file == self.file;
        let stays = location.line < self.line && !is_written_there && self.last_token.is_some();
        if same_file && (location.line == self.line || stays) {
            return;
        }
        self.end_line();
        if self.style == Style::LineMarkers {
            match location.line.checked_sub(self.line) {
                Some(blank @ ..=MAX_BLANK_LINES) if same_file => self.text.extend((0..blank).map(|_| '\n')),
                _ => _ = writeln!(self.text, "# {} {}", location.line, quote(location.file)),
            }
        }
        self.line = location.line;
        if !same_file {
            location.file.clone_into(&mut self.file);
        }
    }

    fn token(&mut self, spelling: &str, spaced: bool, column: u32) {
        let spaces = match self.last_token {
            Some(last) => u32::from(spaced || self.would_merge(last, spelling)),
            None => (column - 1).min(MAX_INDENT),
        };
        self.text.extend((0..spaces).map(|_| ' '));
        self.last_token = Some(self.text.len());
        self.text.push_str(spelling);
        self.line = self.line.saturating_add(memchr::memchr_iter(b'\n', spelling.as_bytes()).count() as u32);
    }

    /// Whether the token that starts at `last` would lex otherwise with `next` right after it.
    fn would_merge(&mut self, last: usize, next: &str) -> bool {
        let last = &self.text[last..];
        if [last, next].iter().any(|token| matches!(*token, "(" | ")" | "[" | "]" | "," | ";")) {
            return false;
        }
        self.joined.clear();
        self.joined.extend([last, next]);
        // Three dots and `<::` lex by more than their first two tokens.
        matches!(self.joined.as_bytes(), [b'/', b'/' | b'*', ..] | [b'.', b'.', ..] | [b'<', b':', ..])
            || self.joined == "%:%"
            || lex::scan(self.joined.as_bytes(), self.language).length != last.len()
    }
}

/// Reads the count of an unrolling hint, without the parentheses that always surround it.
fn unroll_count(preprocessor: &mut Preprocessor<'_>) -> Vec<Lexeme> {
    let (mut count, mut depth) = (Vec::new(), 0);
    loop {
        let lexeme = preprocessor.next_expanded();
        depth += i32::from(lexeme.kind == Kind::LPAREN) - i32::from(lexeme.kind == Kind::RPAREN);
        if depth <= 0 || lexeme.kind == Kind::End {
            break;
        }
        count.push(lexeme);
    }
    count.into_iter().skip(1).collect()
}

/// The `#define` line of a macro that has one.
fn definition(found: Macro, preprocessor: &Preprocessor<'_>) -> Option<String> {
    let mut text = format!("#define {}", preprocessor.text(found.name));
    match found.shape {
        Shape::Special(_) => return None,
        Shape::Object => {}
        Shape::Function { variadic, .. } => {
            let names = preprocessor.macros.parameters(found).iter().map(|&name| preprocessor.sources.text(name));
            let names = names.collect::<Vec<_>>().join(",");
            _ = write!(text, "({}{})", names.trim_end_matches("__VA_ARGS__"), if variadic { "..." } else { "" });
        }
    }
    let mut optional_end = None;
    for (index, step) in preprocessor.macros.steps[found.steps()].iter().enumerate() {
        let before = if step.pasted { " ## " } else { [" ", ""][usize::from(index > 0 && !step.lexeme.spaced)] };
        let stringify = matches!(step.action, Action::Stringify(_) | Action::Optional { stringify: true, .. });
        text.extend([before, if stringify { "#" } else { "" }, preprocessor.text(step.lexeme)]);
        if let Action::Optional { length, .. } = step.action {
            text.push('(');
            optional_end = Some(index + length as usize);
        }
        if optional_end == Some(index) {
            text.push(')');
        }
    }
    Some(text + "\n")
}
