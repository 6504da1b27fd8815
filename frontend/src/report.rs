//! Diagnostics that outlive their compilation: places are resolved to files and lines, and can be shown as text.
//!
//! A report stands where the user wrote something, outside all macros. Its notes lead from there through each
//! expansion to where the token is spelt.

use std::fmt;
use std::ops::Range;

use codespan_reporting::diagnostic::{LabelStyle, Severity as Level};
use codespan_reporting::files::Error as RenderError;
use codespan_reporting::term::termcolor::{Buffer, WriteColor};
use codespan_reporting::term::{Chars, Config, Renderer};

use crate::diagnostic::{Diagnostic, Severity};
use crate::language::{Dialect, Language};
use crate::lex;
use crate::source::{Author, Origin, Sources};
use crate::token::Span;

/// A longer chain of expansions or includes loses its middle.
const MAX_CHAIN: usize = 8;
/// How many bytes of a long line are shown on each side of the place.
const CONTEXT: usize = 120;

/// A place in a file, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in bytes.
    pub column: u32,
    /// The source line, or a part of it if it is very long.
    pub snippet: String,
    /// The bytes of `snippet` that the message is about.
    pub marked: Range<usize>,
}

/// A remark under a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub message: String,
    pub place: Option<Place>,
}

/// An error or a warning. `Display` gives it as the command prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Place>,
    pub notes: Vec<Remark>,
}

impl Report {
    /// An error about no place in the source.
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), place: None, notes: Vec::new() }
    }

    pub fn resolve(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let mut report = Self { severity: diagnostic.severity, ..Self::error(&diagnostic.message) };
        if let Some(span) = diagnostic.span {
            let levels = Levels::of(span, sources);
            report.place = Some(levels.place(0));
            report.notes = levels.expansions();
        }
        report.notes.extend(diagnostic.notes.iter().map(|note| Remark {
            message: note.message.clone(),
            place: note.span.map(|span| Levels::of(span, sources).place(0)),
        }));
        if let Some(span) = diagnostic.span {
            report.notes.extend(includes(sources.root(sources.origin(span.first)), sources));
        }
        report
    }

    /// The report as the command prints it, with ANSI colours if asked.
    pub fn render(&self, coloured: bool) -> String {
        let mut buffer = if coloured { Buffer::ansi() } else { Buffer::no_color() };
        let (level, flag) = match self.severity {
            Severity::Error => (Level::Error, String::new()),
            Severity::Warning(kind) => (Level::Warning, format!(" [-W{}]", <&str>::from(kind))),
        };
        let notes = self.notes.iter().map(|note| (Level::Note, note.message.clone(), &note.place));
        for (level, message, place) in [(level, self.message.clone() + &flag, &self.place)].into_iter().chain(notes) {
            // Writing to memory does not fail.
            _ = render_one(&mut buffer, level, &message, place.as_ref());
        }
        String::from_utf8_lossy_owned(buffer.into_inner())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.render(false).trim_end())
    }
}

fn render_one(
    out: &mut impl WriteColor,
    level: Level,
    message: &str,
    place: Option<&Place>,
) -> Result<(), RenderError> {
    match place {
        Some(place) => write!(out, "{}:{}:{}: ", printable(&place.file), place.line, place.column)?,
        None if level != Level::Note => write!(out, "rcuda: ")?,
        None => {}
    }
    let config = Config { chars: Chars::ascii(), ..Config::default() };
    let mut renderer = Renderer::new(out, &config);
    renderer.render_header(None, level, None, &printable(message))?;
    let Some(place) = place.filter(|place| !place.snippet.is_empty()) else { return Ok(()) };
    let label = (LabelStyle::Primary, place.marked.clone(), "");
    let width = place.line.to_string().len().max(5);
    renderer.render_snippet_source(width, place.line as usize, &place.snippet, level, &[label], 0, &[])
}

/// `text` without control characters, which a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && !matches!(character, '\t' | '\n'), "\u{FFFD}")
}

/// Keeps both ends of a long chain.
fn shortened<T>(mut chain: Vec<T>) -> Vec<T> {
    if chain.len() > MAX_CHAIN {
        chain.drain(MAX_CHAIN / 2..chain.len() - MAX_CHAIN / 2);
    }
    chain
}

/// Says how the user's header that holds `offset` was reached.
fn includes(offset: u32, sources: &Sources) -> impl Iterator<Item = Remark> {
    let parent = |&offset: &u32| sources.file(offset).included_at;
    let chain = std::iter::successors(parent(&offset), parent).collect();
    shortened(chain).into_iter().map(|offset| {
        let location = sources.location_of(offset);
        Remark { message: format!("in the file included from {}:{}", location.file, location.line), place: None }
    })
}

/// Where a span's two ends stand in the file, then in each macro down to their spellings.
struct Levels<'a> {
    first: Vec<Origin>,
    last: Vec<Origin>,
    sources: &'a Sources,
}

impl<'a> Levels<'a> {
    fn of(span: Span, sources: &'a Sources) -> Self {
        let [first, last] = [span.first, span.last].map(|pos| {
            let outward = |&origin: &Origin| sources.expansion(origin).map(|expansion| expansion.used_at);
            let mut chain: Vec<_> = std::iter::successors(Some(sources.origin(pos)), outward).collect();
            chain.reverse();
            chain
        });
        Self { first, last, sources }
    }

    /// A note for each of the user's macros that the span's first token came through.
    fn expansions(&self) -> Vec<Remark> {
        let is_users = |&level: &usize| self.sources.file(self.first[level].offset).author != Author::BuiltIn;
        let levels = shortened((1..self.first.len()).filter(is_users).collect());
        let remark = |level: usize| {
            let name = self.sources.text(self.sources.expansion(self.first[level])?.name);
            Some(Remark { message: format!("expanded from macro '{name}'"), place: Some(self.place(level)) })
        };
        levels.into_iter().filter_map(remark).collect()
    }

    fn place(&self, level: usize) -> Place {
        let first = self.first[level];
        let last = self.last.get(level).filter(|last| last.expansion == first.expansion).unwrap_or(&first);
        let (file, location) = (self.sources.file(first.offset), self.sources.location_of(first.offset));
        let start = (first.offset - file.base) as usize;
        let (bytes, line) = (file.text.bytes(), file.text.line(start).1);
        let line_end = line.end - usize::from(bytes[start..line.end].ends_with(b"\n"));
        let last = (last.offset.max(first.offset) - file.base) as usize;
        let end = match bytes.get(last..line_end) {
            Some(rest) if !rest.is_empty() => {
                last + lex::scan(rest, Language { dialect: Dialect::Cuda, year: 2017 }).length
            }
            _ => line_end,
        };
        let end = end.min(start + CONTEXT);
        let shown = line.start.max(start.saturating_sub(CONTEXT))..line_end.min(end + CONTEXT);
        let [before, marked, after] = [shown.start..start, start..end, end..shown.end]
            .map(|range| printable(&String::from_utf8_lossy(&bytes[range])));
        Place {
            file: location.file.to_owned(),
            line: location.line,
            column: location.column,
            marked: before.len()..before.len() + marked.len(),
            snippet: before + &marked + &after,
        }
    }
}
