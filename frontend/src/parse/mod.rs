//! A recursive-descent parser that sema drives, one piece of a declaration or statement at a time.
//!
//! It learns what a name is only through [`Names`]. It stops at the first error and leaves recovery to its caller.

mod declaration;
mod declarator;
mod expression;
mod name;
mod primary;
mod specifiers;
mod statement;

pub use declarator::Place;
pub use specifiers::starts_type;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::stack::deeper;
use crate::syntax::{Expr, Name, Tokens};
use crate::token::{Span, Symbol, Token, TokenKind as T};

/// How deeply brackets, operands and declarators may nest.
pub const MAX_NESTING: u32 = 10_000;

pub type Parsed<V> = Result<V, Box<Diagnostic>>;

/// What the grammar needs to know of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Type,
    /// A class or alias template, which may also stand alone.
    TypeTemplate,
    /// A function or variable template.
    ValueTemplate,
    Value,
    Namespace,
    /// A member of a type that depends on a template parameter.
    Dependent,
    /// A builtin whose arguments may be types.
    Intrinsic,
    /// Undeclared, or something that rcuda does not model.
    Unknown,
}

/// The parser's view of sema.
pub trait Names<'a> {
    /// What the name is, here. Any template arguments of its last segment are ignored.
    fn classify(&mut self, name: &Name<'a>) -> NameKind;
    /// What `object.name` or `object->name` is.
    fn classify_member(&mut self, object: &'a Expr<'a>, arrow: bool, name: &Name<'a>) -> NameKind;
    fn spelling(&self, symbol: Symbol) -> &str;

    /// Counts one level of parsing. False if that is past a limit on work, which has then been reported.
    fn may_descend(&mut self, at: Span) -> bool;
}

pub struct Parser<'a, 'n> {
    pub tokens: Tokens<'a>,
    arena: &'a Bump,
    names: &'n mut dyn Names<'a>,
    language: Language,
    /// Whether `>` closes template arguments here.
    in_angles: bool,
    depth: u32,
    /// Once a limit is met, no other reading is tried at each of the levels above.
    is_too_deep: bool,
    memo: Memo<'a>,
}

/// A name, what it is, and the cursor after it.
type ReadName<'a> = (&'a Name<'a>, NameKind, Tokens<'a>);

/// What has been learnt at each offset of a range, so that backtracking does not double the work at each level.
#[derive(Default)]
struct Memo<'a> {
    /// The names that were more than a glance to read.
    names: FxHashMap<(u32, bool), Parsed<ReadName<'a>>>,
    /// Where a type starts and has a syntax error.
    bad_types: FxHashSet<u32>,
}

impl<'a, 'n> Parser<'a, 'n> {
    pub fn new(tokens: Tokens<'a>, arena: &'a Bump, names: &'n mut dyn Names<'a>, language: Language) -> Self {
        Self { tokens, arena, names, language, in_angles: false, depth: 0, is_too_deep: false, memo: Memo::default() }
    }

    /// Takes a punctuator, which `spelling` names in the error.
    pub fn expect(&mut self, kind: T, spelling: &str) -> Parsed<Token> {
        if self.tokens.kind() == kind {
            return Ok(self.tokens.bump());
        }
        if kind == T::Semi {
            let previous = self.tokens.previous();
            return fail(previous.span(), format!("expected ';' after '{}'", self.names.spelling(previous.symbol)));
        }
        self.expected(&format!("'{spelling}'"))
    }

    /// Fails unless the whole range has been parsed.
    pub fn finish(&mut self) -> Parsed<()> {
        let token = self.tokens.peek();
        match token.kind {
            T::End => Ok(()),
            _ => fail(token.span(), format!("unexpected '{}'", self.names.spelling(token.symbol))),
        }
    }

    /// Takes the comma between the items of a range; false at its end.
    pub fn more(&mut self) -> Parsed<bool> {
        if self.tokens.is_empty() { Ok(false) } else { self.expect(T::Comma, ",").map(|_| true) }
    }

    pub fn identifier(&mut self) -> Parsed<Token> {
        if self.tokens.kind() == T::Ident { Ok(self.tokens.bump()) } else { self.expected("a name") }
    }

    /// Takes a bracket and gives what it holds.
    pub fn group(&mut self, open: T, spelling: &str) -> Parsed<Tokens<'a>> {
        if self.tokens.kind() != open {
            return self.expected(&format!("'{spelling}'"));
        }
        let span = self.tokens.peek().span();
        self.tokens.group().map_or_else(|| fail(span, format!("this '{spelling}' is never closed")), Ok)
    }

    /// One or more adjacent string literals.
    pub fn strings(&mut self) -> Parsed<&'a [Token]> {
        let start = self.tokens;
        while self.tokens.eat(T::String) {}
        match start.until(self.tokens).as_slice() {
            [] => self.expected("a string literal"),
            strings => Ok(strings),
        }
    }

    fn expected<V>(&self, what: &str) -> Parsed<V> {
        let token = self.tokens.peek();
        match token.kind {
            T::End => fail(token.span(), format!("expected {what}")),
            T::PragmaUnroll => fail(token.span(), format!("expected {what}, found '#pragma unroll'")),
            _ => fail(token.span(), format!("expected {what}, found '{}'", self.names.spelling(token.symbol))),
        }
    }

    /// Whether the next token is an identifier with this spelling.
    fn at_word(&self, word: &str) -> bool {
        let token = self.tokens.peek();
        token.kind == T::Ident && self.names.spelling(token.symbol) == word
    }

    fn here(&self) -> Span {
        self.tokens.peek().span()
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        Span { first: start.first, last: self.tokens.previous().pos.max(start.first) }
    }

    fn alloc<V: Copy>(&self, value: V) -> &'a V {
        self.arena.alloc(value)
    }

    fn slice<V: Copy>(&self, values: &[V]) -> &'a [V] {
        self.arena.alloc_slice_copy(values)
    }

    /// Runs one level of recursion.
    fn nested<V>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<V>) -> Parsed<V> {
        self.is_too_deep = self.is_too_deep || self.depth >= MAX_NESTING || !self.names.may_descend(self.here());
        if self.is_too_deep {
            return fail(self.here(), format!("nesting is deeper than the limit of {MAX_NESTING}"));
        }
        self.depth += 1;
        let result = deeper(|| parse(self));
        self.depth -= 1;
        result
    }

    fn with_angles<V>(&mut self, in_angles: bool, parse: impl FnOnce(&mut Self) -> Parsed<V>) -> Parsed<V> {
        let outer = std::mem::replace(&mut self.in_angles, in_angles);
        let result = self.nested(parse);
        self.in_angles = outer;
        result
    }

    fn parenthesised<V>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<V>) -> Parsed<V> {
        self.expect(T::LParen, "(")?;
        let value = self.with_angles(false, parse)?;
        self.expect(T::RParen, ")")?;
        Ok(value)
    }

    /// Runs `parse`, and goes back to where it began unless it gives a value.
    fn attempt<V>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Option<V>>) -> Option<V> {
        let start = self.tokens;
        let result = parse(self).ok().flatten();
        if result.is_none() {
            self.tokens = start;
        }
        result
    }

    /// Runs `test` and always goes back.
    fn looks_like(&mut self, test: impl FnOnce(&mut Self) -> Parsed<bool>) -> bool {
        let start = self.tokens;
        let result = test(self).unwrap_or(false);
        self.tokens = start;
        result
    }

    /// Items between commas, up to a token of kind `close`, which stays.
    fn list<V: Copy>(&mut self, close: T, mut item: impl FnMut(&mut Self) -> Parsed<V>) -> Parsed<&'a [V]> {
        let mut items = Vec::new();
        let mut more = self.tokens.kind() != close;
        while more {
            items.push(item(self)?);
            more = self.tokens.eat(T::Comma) && !(close == T::RBrace && self.tokens.kind() == close);
        }
        Ok(self.slice(&items))
    }
}

fn fail<V>(span: Span, message: impl Into<String>) -> Parsed<V> {
    Err(Box::new(Diagnostic::error(span, message)))
}
