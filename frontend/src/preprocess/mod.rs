//! The preprocessor: from a file to the tokens of a [`Unit`], or to the text that `-E` shows.
//!
//! It reads files and nothing else of its surroundings, so the same input gives the same tokens. Built-in headers
//! and the target's builtins come through an [`Environment`]. Past one of the [`limits`] it stops with an error.

mod condition;
mod define;
mod directive;
mod expand;
mod files;
mod include;
pub mod limits;
mod pragma;
mod print;
mod special;
mod substitute;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Severity, Warning};
use crate::language::Language;
use crate::lex::{Kind, Lexeme};
use crate::source::{Author, Origin, Sources, Text};
use crate::suggest::ascii_lookalike;
use crate::syntax::with_brackets_paired;
use crate::token::{Span, Token, Unit};
pub use files::read_source;
pub use print::{Style, preprocess_to_text};

/// What the compiler around the preprocessor provides.
pub trait Environment {
    /// The text of a built-in header.
    fn header(&self, name: &str) -> Option<&'static str>;

    fn header_names(&self) -> Vec<&'static str>;

    /// Whether a built-in header stands in for one of a GPU toolkit, and so hides its namesakes on the include path.
    fn is_toolkit_header(&self, name: &str) -> bool;

    fn has_builtin(&self, name: &str) -> bool;
}

/// No built-in headers and no builtins.
impl Environment for () {
    fn header(&self, _: &str) -> Option<&'static str> {
        None
    }

    fn header_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn is_toolkit_header(&self, _: &str) -> bool {
        false
    }

    fn has_builtin(&self, _: &str) -> bool {
        false
    }
}

/// One thing to read before the main file.
#[derive(Clone, Copy, Debug)]
pub enum Preamble<'a> {
    /// Directives that the compiler itself supplies.
    BuiltIn(&'a str),
    /// `NAME`, `NAME=VALUE` or `NAME(a, b)=VALUE`, as after `-D`.
    Define(&'a str),
    Undefine(&'a str),
    /// A header, as after `-include`.
    Include(&'a Path),
}

/// Where `#include` looks, besides the including file's folder and the built-in headers.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    /// Headers held in memory, by the name that includes them. They come before all folders of this path.
    pub memory: Vec<(String, Vec<u8>)>,
    /// Folders for quoted names only (`-iquote`).
    pub quote: Vec<PathBuf>,
    /// `-I`
    pub user: Vec<PathBuf>,
    /// Folders whose headers give no warnings (`-isystem`).
    pub system: Vec<PathBuf>,
    /// The including file's folder is not searched.
    pub skips_own_folder: bool,
}

/// A main file and how to read it.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// Names the file in diagnostics, and its folder is searched first for quoted includes.
    pub path: &'a Path,
    pub bytes: &'a [u8],
    pub language: Language,
    pub preamble: &'a [Preamble<'a>],
    /// Expressions to read after the file, with its macros.
    pub name_expressions: &'a [String],
    pub search: &'a SearchPath,
    pub environment: &'a dyn Environment,
}

/// A header that was read from disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    pub path: PathBuf,
    pub is_system: bool,
}

/// The result of preprocessing, which is whole only if no error was reported.
#[derive(Debug)]
pub struct Preprocessed<T> {
    pub output: T,
    pub dependencies: Vec<Dependency>,
}

/// Preprocesses `input` for the parser.
pub fn preprocess(input: Input<'_>, sources: &mut Sources, diagnostics: &mut Vec<Diagnostic>) -> Preprocessed<Unit> {
    let mut preprocessor = Preprocessor::new(input, sources, diagnostics);
    let tokens = preprocessor.tokens(input.bytes.len() / 4);
    let name_expressions = input.name_expressions.iter().map(|text| preprocessor.name_expression(text)).collect();
    let macros = preprocessor.macros.current().map(|definition| definition.name.symbol).collect();
    let pragma::Pragmas { libraries, packing, extensions, forbids_contraction, .. } = preprocessor.pragmas;
    Preprocessed {
        output: Unit { tokens, libraries, packing, extensions, forbids_contraction, name_expressions, macros },
        dependencies: preprocessor.files.dependencies,
    }
}

struct Preprocessor<'a> {
    input: Input<'a>,
    sources: &'a mut Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    files: files::Files,
    includes: include::Includes,
    conditionals: Vec<directive::Conditional>,
    macros: define::Macros,
    expander: expand::Expander,
    pragmas: pragma::Pragmas,
    /// The next value of `__COUNTER__`.
    counter: u32,
    errors: usize,
    /// A fatal error was reported, and all input has ended.
    stopped: bool,
}

impl<'a> Preprocessor<'a> {
    fn new(input: Input<'a>, sources: &'a mut Sources, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            input,
            macros: define::Macros::new(sources),
            sources,
            diagnostics,
            files: files::Files::default(),
            includes: include::Includes::default(),
            conditionals: Vec::new(),
            expander: expand::Expander::default(),
            pragmas: pragma::Pragmas::default(),
            counter: 0,
            errors: 0,
            stopped: false,
        }
    }

    /// Hands each lexeme of the result to `take`. Copying an optional lexeme would cost a quarter of the time.
    #[inline]
    fn run(&mut self, mut take: impl FnMut(&mut Self, Lexeme)) {
        for produced in 0.. {
            let lexeme = self.next_expanded();
            if lexeme.kind == Kind::End || self.stopped {
                return;
            }
            if produced == limits::TOKENS {
                return self.past_limit(lexeme.origin, "tokens after preprocessing", limits::TOKENS);
            }
            take(self, lexeme);
        }
    }

    /// The tokens of all that is left to read.
    fn tokens(&mut self, expected_count: usize) -> Vec<Token> {
        let (mut tokens, language) = (Vec::with_capacity(expected_count), self.input.language);
        self.run(|preprocessor, lexeme| {
            if !preprocessor.sources.emit(lexeme, language, &mut tokens) {
                preprocessor.refuse(lexeme);
            }
        });
        with_brackets_paired(tokens)
    }

    fn name_expression(&mut self, text: &str) -> Vec<Token> {
        self.enter_text(Path::new("<name expression>"), Text::new(text.into()), Author::User);
        let tokens = self.tokens(0);
        if tokens.is_empty() {
            self.fatal(None, format!("the name expression '{text}' is empty"));
        }
        tokens
    }

    /// Reports a lexeme that is no token of the language.
    #[cold]
    fn refuse(&mut self, lexeme: Lexeme) {
        let text = self.text(lexeme);
        let message = match (lexeme.kind, text.chars().next()) {
            (Kind::Pragma, _) => return,
            (Kind::Unterminated, _) => {
                let quote = text.chars().find(|character| matches!(character, '"' | '\'')).unwrap_or('"');
                format!("missing terminating {quote} character")
            }
            (_, Some('\\')) if text.len() == 4 => "this byte is not UTF-8; save the file as UTF-8".to_owned(),
            (_, Some(character)) if !character.is_ascii_graphic() => {
                let advice = ascii_lookalike(character).map(|meant| format!("; did you mean '{meant}'?"));
                format!("stray character U+{:04X} in program{}", u32::from(character), advice.unwrap_or_default())
            }
            _ => format!("stray '{text}' in program"),
        };
        // Pasted text tends to bring a run of strays, which is one mistake.
        if self.errors == 0 || !self.is_on_line_of_last_diagnostic(lexeme.origin) {
            self.error(lexeme.origin, message);
        }
    }

    fn is_on_line_of_last_diagnostic(&self, origin: Origin) -> bool {
        let here = self.sources.location_of(self.sources.root(origin));
        let last = self.diagnostics.last().and_then(|last| last.span).map(|span| self.sources.location(span.first));
        last.is_some_and(|last| (last.file, last.line) == (here.file, here.line))
    }

    fn text(&self, lexeme: Lexeme) -> &str {
        self.sources.text(lexeme.symbol)
    }

    /// The spellings of `lexemes`, with a space wherever white space parted them.
    fn spell(&self, lexemes: &[Lexeme]) -> String {
        let mut text = String::new();
        for &lexeme in lexemes {
            if lexeme.spaced && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.text(lexeme));
        }
        text
    }

    fn span(&mut self, origin: Origin) -> Span {
        let pos = self.sources.place(origin);
        Span::at(pos)
    }

    #[cold]
    fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.severity == Severity::Error;
        if self.stopped || (!is_error && self.diagnostics.len() >= limits::DIAGNOSTICS) {
            return;
        }
        self.errors += usize::from(is_error);
        self.diagnostics.push(diagnostic);
        if self.errors >= limits::DIAGNOSTICS {
            self.stopped = true;
        }
    }

    #[cold]
    fn error(&mut self, origin: Origin, message: impl Into<String>) {
        let span = self.span(origin);
        self.report(Diagnostic::error(span, message));
    }

    #[cold]
    fn warn(&mut self, kind: Warning, origin: Origin, message: impl Into<String>) {
        let span = self.span(origin);
        self.report(Diagnostic::warning(kind, span, message));
    }

    /// Reports an error after which nothing more can be read.
    #[cold]
    fn fatal(&mut self, origin: Option<Origin>, message: String) {
        let span = origin.map(|origin| self.span(origin));
        self.report(Diagnostic { severity: Severity::Error, span, message, notes: Vec::new() });
        self.stopped = true;
    }

    #[cold]
    fn past_limit(&mut self, origin: Origin, what: &str, limit: usize) {
        self.fatal(Some(origin), format!("exceeded the limit of {limit} {what}"));
    }
}
