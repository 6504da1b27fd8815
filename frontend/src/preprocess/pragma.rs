//! `#pragma` and `_Pragma`. One that is unknown or malformed is dropped, as the standard allows, but `-E` keeps it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Preprocessor, limits};
use crate::diagnostic::Warning;
use crate::lex::{self, Kind, Lexeme, Lexer};
use crate::literal::{self, Number};
use crate::source::{Origin, Text};
use crate::token::{Pos, Symbol, TokenKind};

#[derive(Default)]
pub(super) struct Pragmas {
    pub libraries: Vec<String>,
    enabled: FxHashSet<Symbol>,
    pub packing: Vec<(Pos, Option<u32>)>,
    pub extensions: Vec<(Pos, String, bool)>,
    pub forbids_contraction: bool,
    /// What `#pragma pack(push)` saved, with its label.
    saved_packing: Vec<(Option<Symbol>, Option<u32>)>,
    /// What `#pragma push_macro` saved.
    saved_macros: FxHashMap<Symbol, Vec<u32>>,
    /// Pragmas go to the output as text.
    pub shown: bool,
}

/// What a pragma asks for.
enum Pragma {
    Once,
    PushMacro,
    PopMacro,
    Pack,
    Library,
    /// The count follows this many lexemes.
    Unroll(usize),
    NoUnroll,
    ClangLoop,
    OpenCl,
    Message(usize, Option<Warning>),
    Other,
}

impl Preprocessor<'_> {
    pub(super) fn pragma_operator(&mut self, name: Lexeme) {
        let Some(operand) = self.operand(name) else { return };
        let text = match self.expanded(&operand)[..] {
            [string] if string.kind == Kind::STRING => destringised(self.text(string)),
            _ => return self.error(name.origin, "'_Pragma' takes one string literal"),
        };
        self.spend(text.len(), name);
        let mut lexer = Lexer::new(Arc::new(Text::new(text.into())), 0, self.input.language);
        let line = std::iter::from_fn(|| lexer.next_on_line(self.sources));
        let line: Vec<_> = line.map(|lexeme| Lexeme { origin: name.origin, ..lexeme }).collect();
        self.pragma(name.origin, &line);
    }

    fn classify_pragma(&self, line: &[Lexeme]) -> Pragma {
        let word = |index: usize| line.get(index).map_or("", |&lexeme| self.text(lexeme));
        match (word(0), word(1)) {
            ("once", _) => Pragma::Once,
            ("push_macro", _) => Pragma::PushMacro,
            ("pop_macro", _) => Pragma::PopMacro,
            ("pack", _) => Pragma::Pack,
            ("rcuda", "library") => Pragma::Library,
            ("nounroll", _) => Pragma::NoUnroll,
            ("GCC", "unroll") if word(2) == "0" => Pragma::NoUnroll,
            ("GCC", "unroll") => Pragma::Unroll(2),
            ("unroll", _) => Pragma::Unroll(1),
            ("clang", "loop") => Pragma::ClangLoop,
            ("OPENCL", _) => Pragma::OpenCl,
            ("message", _) => Pragma::Message(1, Some(Warning::PragmaMessage)),
            ("GCC", "warning") => Pragma::Message(2, Some(Warning::Cpp)),
            ("GCC", "error") => Pragma::Message(2, None),
            _ => Pragma::Other,
        }
    }

    pub(super) fn pragma(&mut self, origin: Origin, line: &[Lexeme]) {
        match self.classify_pragma(line) {
            Pragma::Once => {
                if let Some(file) = self.includes.stack.last() {
                    self.files.contents[file.found.content].once = true;
                }
            }
            Pragma::PushMacro => self.save_or_restore_macro(line, true),
            Pragma::PopMacro => self.save_or_restore_macro(line, false),
            Pragma::Pack => {
                let operands = self.expanded(&line[1..]);
                if self.pack(&operands).is_none() {
                    self.warn(Warning::Pragmas, origin, "ignoring a malformed '#pragma pack'");
                } else if self.pragmas.saved_packing.len() > limits::NESTING {
                    self.past_limit(origin, "nested '#pragma pack(push)'", limits::NESTING);
                }
                self.show(origin, &[&line[..1], &operands].concat());
            }
            Pragma::Library => {
                if let [_, _, name] = *line
                    && self.pragmas.enabled.insert(name.symbol)
                {
                    self.pragmas.libraries.push(self.text(name).to_owned());
                    self.show(origin, line);
                }
            }
            Pragma::Unroll(words) => {
                // nvcc lets a stray semicolon pass.
                let count = line[words..].split(|lexeme| lexeme.is(TokenKind::Semi)).next().unwrap_or_default();
                self.unroll(origin, count);
            }
            Pragma::NoUnroll => self.forbid_unrolling(origin),
            Pragma::ClangLoop => self.clang_loop(origin, &line[2..]),
            Pragma::Message(words, kind) => self.pragma_message(origin, &line[words..], kind),
            Pragma::OpenCl => self.opencl_pragma(origin, line),
            Pragma::Other => self.show(origin, line),
        }
    }

    fn show(&mut self, origin: Origin, line: &[Lexeme]) {
        if self.pragmas.shown {
            let text = self.sources.intern(&self.spell(line));
            self.expander.unread([Lexeme::new(Kind::Pragma, text, origin)].into_iter());
        }
    }

    fn opencl_pragma(&mut self, origin: Origin, line: &[Lexeme]) {
        match line[1..].iter().map(|&word| self.sources.text(word.symbol)).collect::<Vec<_>>()[..] {
            ["EXTENSION", name, ":", state @ ("enable" | "disable")] => {
                self.pragmas.extensions.push((self.sources.next_pos(), name.to_owned(), state == "enable"));
            }
            ["EXTENSION", ..] => {
                self.warn(Warning::Pragmas, origin, "expected an extension, ':', and 'enable' or 'disable'")
            }
            ["FP_CONTRACT", "OFF"] => self.pragmas.forbids_contraction = true,
            _ => {}
        }
        self.show(origin, line);
    }

    fn save_or_restore_macro(&mut self, line: &[Lexeme], save: bool) {
        let Some(name) = line.get(2).and_then(|&string| self.string_value(string)) else {
            return self.error(line[0].origin, "expected a macro's name in quotes and parentheses");
        };
        let name = self.sources.intern(&name);
        let (saved, binding) = (self.pragmas.saved_macros.entry(name).or_default(), self.macros.binding_mut(name));
        if save {
            saved.push(binding.definition);
        } else if let Some(definition) = saved.pop() {
            binding.definition = definition;
        }
    }

    /// Runs `pack()`, `pack(N)`, `pack(push[, label][, N])` or `pack(pop[, label][, N])`.
    fn pack(&mut self, operands: &[Lexeme]) -> Option<()> {
        let [Lexeme { kind: Kind::LPAREN, .. }, inner @ .., Lexeme { kind: Kind::RPAREN, .. }] = operands else {
            return None;
        };
        let mut words = inner.iter().filter(|lexeme| lexeme.kind == Kind::IDENT);
        let (action, label) = (words.next(), words.next().map(|label| label.symbol));
        let alignment = match inner.last().filter(|last| last.kind == Kind::NUMBER) {
            Some(&number) => match literal::number(self.text(number)) {
                Ok(Number::Int { value: value @ (0 | 1 | 2 | 4 | 8 | 16), .. }) => Some(value as u32),
                _ => return None,
            },
            None => None,
        };
        let current = self.pragmas.packing.last().and_then(|last| last.1);
        let saved = &mut self.pragmas.saved_packing;
        let base = match action.map(|action| self.sources.text(action.symbol)) {
            Some("push") => {
                saved.push((label, current));
                current
            }
            Some("pop") => {
                let index = saved.iter().rposition(|entry| label.is_none() || entry.0 == label)?;
                saved.drain(index..).next()?.1
            }
            Some(_) => return None,
            None => None,
        };
        self.pragmas.packing.push((self.sources.next_pos(), alignment.or(base).filter(|&value| value != 0)));
        Some(())
    }

    fn unroll(&mut self, origin: Origin, count: &[Lexeme]) {
        let hint: Vec<_> = lex::unroll_hint(origin, count).collect();
        if lex::group_length(&hint[1..]) == Some(hint.len() - 1) {
            self.expander.unread(hint.into_iter());
        } else {
            self.error(origin, "the parentheses of this unrolling count do not match");
        }
    }

    fn forbid_unrolling(&mut self, origin: Origin) {
        let one = Lexeme::new(Kind::NUMBER, self.sources.intern("1"), origin);
        self.unroll(origin, &[one]);
    }

    /// Keeps the unrolling option of `#pragma clang loop`; the others are for CPUs.
    fn clang_loop(&mut self, origin: Origin, options: &[Lexeme]) {
        let Some(start) = options.iter().position(|&word| matches!(self.text(word), "unroll" | "unroll_count")) else {
            return;
        };
        let operand = &options[start + 1..];
        if self.text(options[start]) == "unroll_count" {
            let length = lex::group_length(operand).unwrap_or(operand.len());
            self.unroll(origin, &operand[..length]);
        } else if operand.get(1).is_some_and(|&word| self.text(word) == "disable") {
            self.forbid_unrolling(origin);
        } else {
            self.unroll(origin, &[]);
        }
    }

    fn pragma_message(&mut self, origin: Origin, operand: &[Lexeme], kind: Option<Warning>) {
        let message: String = self.expanded(operand).iter().filter_map(|&part| self.string_value(part)).collect();
        match kind {
            Some(kind) => self.warn(kind, origin, message),
            None => self.error(origin, message),
        }
    }
}

/// The text of a `_Pragma` operand: only `\"` and `\\` are escapes.
fn destringised(literal: &str) -> String {
    let (prefix, rest) = literal.split_once('"').unwrap_or_default();
    let body = rest.rsplit_once('"').unwrap_or_default().0;
    if prefix.ends_with('R') {
        return literal::raw_body(body).to_owned();
    }
    body.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
