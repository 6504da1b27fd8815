//! Qualified names and template arguments.

use super::{NameKind, Parsed, Parser, fail};
use crate::syntax::{Arg, Expr, Name, Op, Segment, Word};
use crate::token::{Keyword as K, TokenKind as T};

const MAX_QUALIFIERS: usize = 256;

/// What surrounds a name.
#[derive(Clone, Copy)]
pub(super) enum Setting<'a> {
    Plain,
    /// Only a type can stand here, so `<` opens template arguments.
    Type,
    Member {
        object: &'a Expr<'a>,
        arrow: bool,
    },
}

impl<'a> Parser<'a, '_> {
    pub(super) fn at_name(&self) -> bool {
        matches!(self.tokens.kind(), T::Ident | T::ColonColon | T::Keyword(K::Operator | K::Decltype))
    }

    /// A name that can only be a type's or a namespace's.
    pub(super) fn type_name(&mut self) -> Parsed<&'a Name<'a>> {
        self.tokens.eat_keyword(K::Typename);
        self.name(Setting::Type).map(|(name, _)| name)
    }

    /// A name and what it is. It stops before the `::*` of a pointer to member.
    pub(super) fn name(&mut self, setting: Setting<'a>) -> Parsed<(&'a Name<'a>, NameKind)> {
        let offset = self.tokens.offset();
        // What was read on the guess that it is a type may turn out to be none.
        let key = (offset, matches!(setting, Setting::Type));
        if let Some(known) = self.memo.names.get(&key) {
            return known.clone().map(|(name, kind, after)| {
                self.tokens = after;
                (name, kind)
            });
        }
        let result = self.read_name(setting);
        if self.tokens.offset() > offset + 1 || self.tokens.kind() == T::Less {
            self.memo.names.insert(key, result.clone().map(|(name, kind)| (name, kind, self.tokens)));
        }
        result
    }

    fn read_name(&mut self, setting: Setting<'a>) -> Parsed<(&'a Name<'a>, NameKind)> {
        let start = self.here();
        let is_global = self.tokens.eat(T::ColonColon);
        let mut scope = Vec::new();
        loop {
            let is_template = self.tokens.eat_keyword(K::Template);
            let first = self.here();
            let last = Segment { word: self.word()?, args: None, span: self.since(first) };
            let mut name = Name { is_global, scope: self.slice(&scope), last, span: self.since(start) };
            let mut kind = NameKind::Unknown;
            if self.tokens.kind() != T::ColonColon || self.tokens.kind_at(1) == T::Star {
                kind = self.kind_of(&name, setting);
                if is_template && kind == NameKind::Dependent {
                    kind = NameKind::ValueTemplate;
                }
                name.last.args = self.arguments_of(kind, setting)?;
                (name.last.span, name.span) = (self.since(first), self.since(start));
            }
            if self.tokens.kind() == T::ColonColon && self.tokens.kind_at(1) != T::Star && self.continues(&name, kind) {
                if scope.len() == MAX_QUALIFIERS {
                    return fail(name.span, format!("a name has more qualifiers than the limit of {MAX_QUALIFIERS}"));
                }
                self.tokens.bump();
                scope.push(name.last);
                continue;
            }
            return Ok((self.alloc(name), kind));
        }
    }

    /// Whether a `::` after this belongs to the name.
    fn continues(&self, name: &Name<'a>, kind: NameKind) -> bool {
        matches!(name.last.word, Word::Ident(_) | Word::Decltype(_)) && kind != NameKind::Value
    }

    fn kind_of(&mut self, name: &Name<'a>, setting: Setting<'a>) -> NameKind {
        match (name.last.word, setting) {
            (Word::Decltype(_), _) => NameKind::Type,
            (Word::Destructor(_), _) => NameKind::ValueTemplate,
            (Word::Conversion(_), _) => NameKind::Value,
            (_, Setting::Type) => NameKind::TypeTemplate,
            (_, Setting::Plain) => self.names.classify(name),
            (_, Setting::Member { object, arrow }) => {
                // Asking costs an analysis of the object, so first see whether it could be a call with arguments.
                let mut ahead = self.tokens;
                if ahead.skip_angles() && matches!(ahead.kind(), T::LParen | T::ColonColon) {
                    self.names.classify_member(object, arrow, name)
                } else {
                    NameKind::Dependent
                }
            }
        }
    }

    fn arguments_of(&mut self, kind: NameKind, setting: Setting<'a>) -> Parsed<Option<&'a [Arg<'a>]>> {
        if self.tokens.kind() != T::Less || !self.language.is_cxx() {
            return Ok(None);
        }
        match (kind, setting) {
            (NameKind::TypeTemplate | NameKind::ValueTemplate | NameKind::Type, _) => {
                self.template_arguments().map(Some)
            }
            (NameKind::Unknown, _) => Ok(self.attempt(|p| p.template_arguments().map(Some)).or_else(|| {
                // The arguments of a template that we do not model need not make sense to us either.
                let mut ahead = self.tokens;
                let is_template = ahead.skip_angles() && matches!(ahead.kind(), T::Ident | T::ColonColon | T::LParen);
                is_template.then(|| self.tokens = ahead).map(|()| &[][..])
            })),
            _ => Ok(None),
        }
    }

    fn word(&mut self) -> Parsed<Word<'a>> {
        if self.tokens.eat_keyword(K::Decltype) {
            return self.parenthesised(Self::expression).map(Word::Decltype);
        }
        if self.tokens.eat(T::Tilde) {
            return self.identifier().map(|token| Word::Destructor(token.symbol));
        }
        if !self.tokens.eat_keyword(K::Operator) {
            return self.identifier().map(|token| Word::Ident(token.symbol));
        }
        let has_brackets = self.tokens.kind_at(1) == T::LBracket && self.tokens.kind_at(2) == T::RBracket;
        let (op, length) = match self.tokens.kind() {
            T::LParen => (Op::Call, 2),
            T::LBracket => (Op::Index, 2),
            T::ShrHalf => (Op::Shr, 2),
            T::Keyword(K::New) if has_brackets => (Op::NewArray, 3),
            T::Keyword(K::New) => (Op::New, 1),
            T::Keyword(K::Delete) if has_brackets => (Op::DeleteArray, 3),
            T::Keyword(K::Delete) => (Op::Delete, 1),
            T::String => {
                let quotes = self.tokens.bump();
                let suffix = if self.tokens.kind() == T::Ident { self.tokens.bump() } else { quotes };
                return Ok(Word::Literal(suffix.symbol));
            }
            kind => match Op::from_token(kind) {
                Some(op) => (op, 1),
                None => return self.nested(Self::pointer_type_id).map(Word::Conversion),
            },
        };
        for _ in 0..length {
            self.tokens.bump();
        }
        Ok(Word::Operator(op))
    }

    fn template_arguments(&mut self) -> Parsed<&'a [Arg<'a>]> {
        self.tokens.bump();
        let args = if self.tokens.kind() == T::ShrHalf {
            &[]
        } else {
            self.with_angles(true, |p| p.list(T::Greater, Self::expandable_argument))?
        };
        self.close_angle()?;
        Ok(args)
    }

    pub(super) fn close_angle(&mut self) -> Parsed<()> {
        if self.tokens.eat(T::ShrHalf) { Ok(()) } else { self.expect(T::Greater, ">").map(drop) }
    }

    pub(super) fn expandable_argument(&mut self) -> Parsed<Arg<'a>> {
        let arg = self.argument()?;
        Ok(if self.tokens.eat(T::Ellipsis) { Arg::Expansion(self.alloc(arg)) } else { arg })
    }

    /// A type if one stands here alone, and otherwise an expression.
    pub fn argument(&mut self) -> Parsed<Arg<'a>> {
        match self.type_before(&[T::Comma, T::Greater, T::ShrHalf, T::RParen, T::Ellipsis, T::End]) {
            Some(ty) => Ok(Arg::Type(ty)),
            None => self.assignment().map(Arg::Expr),
        }
    }
}
