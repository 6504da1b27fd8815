//! Slips that leave the parser with a symptom, such as a missing semicolon, and whose cause shows in the tokens.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::Tokens;
use rcuda_frontend::token::{Token, TokenKind};

use crate::context::{R, Sema};
use crate::names::Key;
use crate::tree::RefusalId;

/// The keywords that often start a statement or a declaration.
const KEYWORDS: &str = "break case class const constexpr continue default else extern for inline namespace return \
                        static struct switch template typedef unsigned using volatile while";

/// The qualifiers that are macros, so that a slip in one looks like any other name.
const QUALIFIERS: [&str; 6] = ["__global__", "__device__", "__host__", "__shared__", "__constant__", "__forceinline__"];
const OPENCL_QUALIFIERS: [&str; 5] = ["__kernel", "__global", "__local", "__constant", "__private"];

/// Whether `word` is one slip from `keyword`. Many names are that near to a short one, so only a swap counts there.
fn is_slip_for(word: &str, keyword: &str) -> bool {
    word.len().abs_diff(keyword.len()) <= 1
        && strsim::osa_distance(word, keyword) == 1
        && (keyword.len() > 4 || strsim::hamming(word, keyword) == Ok(2) || word.eq_ignore_ascii_case(keyword))
}

fn keyword_like(word: &str) -> Option<&'static str> {
    KEYWORDS.split_ascii_whitespace().find(|keyword| is_slip_for(word, keyword))
}

impl<'a> Sema<'a> {
    /// Refuses a declaration that starts with something like a qualifier, and goes on with a keyword.
    pub fn check_qualifier(&mut self, tokens: Tokens<'a>) -> R<()> {
        let first = tokens.peek();
        if first.kind != TokenKind::Ident || !matches!(tokens.kind_at(1), TokenKind::Keyword(_)) {
            return Ok(());
        }
        let name = self.text(first.symbol).to_owned();
        let is_meant = |known: &&str| {
            name.starts_with('_') && strsim::osa_distance(&name, known) <= 2 || known.trim_matches('_') == name
        };
        let meant = match name.as_str() {
            "__kernel" | "kernel" if self.is_cxx() => Some("__global__"),
            "__local" if self.is_cxx() => Some("__shared__"),
            _ if self.is_cxx() => QUALIFIERS.into_iter().find(is_meant),
            "__global__" if self.is_opencl() => Some("__kernel"),
            "__shared__" if self.is_opencl() => Some("__local"),
            _ if self.is_opencl() => OPENCL_QUALIFIERS.into_iter().find(is_meant),
            _ => None,
        };
        match meant {
            Some(meant) if self.lookup_entity(Key::Name(first.symbol), first.span())?.is_none() => {
                let error = Diagnostic::error(first.span(), format!("unknown qualifier '{name}'"));
                Err(self.stop(error.help(format!("did you mean '{meant}'?"))))
            }
            _ => Ok(()),
        }
    }

    /// Refuses `stuct A { int x; }`, which would otherwise pass for a variable of a host-only type.
    pub(super) fn check_class_keyword(&mut self, mut tokens: Tokens<'a>) -> R<()> {
        if [0, 1, 2].map(|ahead| tokens.kind_at(ahead)) != [TokenKind::Ident, TokenKind::Ident, TokenKind::LBrace] {
            return Ok(());
        }
        let (first, _) = (tokens.bump(), tokens.bump());
        match tokens.group().and_then(|inside| inside.as_slice().last()) {
            Some(last) if last.kind == TokenKind::Semi && keyword_like(self.text(first.symbol)).is_some() => {
                self.error(first.span(), "expected 'struct', 'class' or 'namespace'")
            }
            _ => Ok(()),
        }
    }

    /// Rewords the error of the statement or declaration in `failed`, if a slip there explains it.
    pub(super) fn explain_slip(&mut self, error: RefusalId, failed: Tokens<'a>) {
        if self.cx.is_host || self.is_reported(error) {
            return;
        }
        let is_syntax = self.program.refusals[error].message.starts_with("expected");
        if is_syntax && let Some(marker) = conflict_marker(failed) {
            // Both sides of the conflict follow, and no more of the file can be trusted.
            self.program.refusals[error] = Diagnostic::error(marker.span(), "this marks a conflict of version control");
            return self.give_up(error);
        }
        if let Some(explained) = self.misspelt_keyword(error, failed.peek(), is_syntax) {
            self.program.refusals[error] = explained;
        } else if is_syntax && let Some(word) = self.plain_restrict(failed) {
            let explained = Diagnostic::error(word.span(), "'restrict' is not a keyword of C++");
            self.program.refusals[error] = explained.help("did you mean '__restrict__'?");
        }
    }

    fn misspelt_keyword(&mut self, error: RefusalId, first: Token, is_syntax: bool) -> Option<Diagnostic> {
        let symptom = &self.program.refusals[error];
        let is_unexplained = symptom.span?.first == first.pos && symptom.notes.iter().all(|note| note.span.is_some());
        if first.kind != TokenKind::Ident || !(is_syntax || is_unexplained) {
            return None;
        }
        let word = self.text(first.symbol);
        let meant = keyword_like(word)?;
        let explained = Diagnostic::error(first.span(), format!("use of undeclared name '{word}'"));
        let is_undeclared = matches!(self.lookup_entity(Key::Name(first.symbol), first.span()), Ok(None));
        is_undeclared.then(|| explained.help(format!("did you mean '{meant}'?")))
    }

    /// The `restrict` of C in `T *restrict name`.
    fn plain_restrict(&self, failed: Tokens<'a>) -> Option<Token> {
        let mut runs = failed.as_slice().windows(3);
        let run = runs.find(|run| {
            [run[0].kind, run[1].kind, run[2].kind] == [TokenKind::Star, TokenKind::Ident, TokenKind::Ident]
                && self.text(run[1].symbol) == "restrict"
        })?;
        self.is_cxx().then_some(run[1])
    }
}

/// The start of a `<<<<<<<`.
fn conflict_marker(failed: Tokens) -> Option<Token> {
    failed.as_slice().windows(3).find(|run| run.iter().all(|token| token.kind == TokenKind::Shl)).map(|run| run[0])
}
