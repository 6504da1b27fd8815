//! Declarators, type names and parameters.

use super::name::Setting;
use super::specifiers::starts_specifiers;
use super::{NameKind, Parsed, Parser};
use crate::syntax::*;
use crate::token::{Keyword as K, Symbol, TokenKind as T};

/// Where a declarator stands, which decides whether it has a name and what `(` means after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Namespace,
    /// In the class of this name.
    Member(Option<Symbol>),
    Block,
    Parameter,
    TypeId,
}

impl<'a> Parser<'a, '_> {
    pub fn declarator(&mut self, place: Place) -> Parsed<Declarator<'a>> {
        let start = self.here();
        let (mut declarator, mut chunks, mut attributes) = (Declarator::default(), Vec::new(), Vec::new());
        self.declarator_into(place, &mut declarator, &mut chunks, &mut attributes)?;
        loop {
            if place != Place::TypeId && self.tokens.eat_keyword(K::Asm) {
                declarator.label = Some(self.parenthesised(Self::strings)?);
            } else if self.at_attribute() {
                self.attributes_into(&mut attributes)?;
            } else if matches!(place, Place::Member(_)) && (self.at_word("override") || self.at_word("final")) {
                self.tokens.bump();
            } else {
                break;
            }
        }
        declarator.span = declarator.name.map_or(self.since(start), |name| name.span);
        Ok(Declarator { chunks: self.slice(&chunks), attributes: self.slice(&attributes), ..declarator })
    }

    fn declarator_into(
        &mut self,
        place: Place,
        declarator: &mut Declarator<'a>,
        chunks: &mut Vec<Chunk<'a>>,
        attributes: &mut Vec<Attribute<'a>>,
    ) -> Parsed<()> {
        self.attributes_into(attributes)?;
        self.pointers(chunks, attributes)?;
        declarator.is_pack |= place == Place::Parameter && self.tokens.eat(T::Ellipsis);
        let mut inner = Vec::new();
        if self.tokens.kind() == T::LParen && self.opens_inner_declarator(place) {
            self.parenthesised(|p| p.declarator_into(place, declarator, &mut inner, attributes))?;
        } else if place != Place::TypeId && (self.at_name() || self.tokens.kind() == T::Tilde) {
            declarator.name = Some(self.declarator_name(place)?);
        } else if self.tokens.kind() == T::Caret && !self.language.is_cxx() {
            return super::fail(self.here(), "blocks are not supported");
        } else if !matches!(place, Place::Parameter | Place::TypeId) {
            return self.expected("a name");
        }
        let outer = chunks.len();
        loop {
            self.attributes_into(attributes)?;
            match self.tokens.kind() {
                T::LBracket => chunks.push(self.array_suffix()?),
                T::LParen if self.opens_parameters(place) => {
                    let suffix = self.function_suffix(attributes)?;
                    chunks.push(Chunk::Function(self.alloc(suffix)));
                }
                _ => break,
            }
        }
        chunks[outer..].reverse();
        chunks.append(&mut inner);
        Ok(())
    }

    fn declarator_name(&mut self, place: Place) -> Parsed<&'a Name<'a>> {
        let token = self.tokens.peek();
        let may_go_on = match self.tokens.kind_at(1) {
            T::ColonColon => true,
            T::Less => matches!(place, Place::Namespace | Place::Member(_)),
            _ => false,
        };
        if token.kind != T::Ident || may_go_on {
            return self.name(Setting::Type).map(|(name, _)| name);
        }
        self.tokens.bump();
        let last = Segment { word: Word::Ident(token.symbol), args: None, span: token.span() };
        Ok(self.alloc(Name { is_global: false, scope: &[], last, span: token.span() }))
    }

    fn pointers(&mut self, chunks: &mut Vec<Chunk<'a>>, attributes: &mut Vec<Attribute<'a>>) -> Parsed<()> {
        loop {
            let kind = self.tokens.kind();
            let first_attribute = attributes.len();
            chunks.push(if self.tokens.eat(T::Star) {
                Chunk::Pointer(self.qualifiers(attributes)?, self.slice(&attributes[first_attribute..]))
            } else if self.language.is_cxx() && (self.tokens.eat(T::Amp) || self.tokens.eat(T::AmpAmp)) {
                self.qualifiers(attributes)?;
                Chunk::Reference { is_rvalue: kind == T::AmpAmp }
            } else if let Some(class) = self.member_pointer_class() {
                Chunk::MemberPointer(class, self.qualifiers(attributes)?)
            } else {
                return Ok(());
            });
        }
    }

    /// The `Class::*` of a pointer to member.
    fn member_pointer_class(&mut self) -> Option<&'a Name<'a>> {
        if self.tokens.kind() != T::Ident || !matches!(self.tokens.kind_at(1), T::ColonColon | T::Less) {
            return None;
        }
        self.attempt(|p| {
            let name = p.type_name()?;
            Ok((p.tokens.eat(T::ColonColon) && p.tokens.eat(T::Star)).then_some(name))
        })
    }

    fn qualifiers(&mut self, attributes: &mut Vec<Attribute<'a>>) -> Parsed<Qualifiers> {
        let mut qualifiers = Qualifiers::default();
        loop {
            self.attributes_into(attributes)?;
            match self.tokens.kind() {
                T::Keyword(K::Const) => qualifiers.is_const = true,
                T::Keyword(K::Volatile) => qualifiers.is_volatile = true,
                T::Keyword(K::Restrict) => qualifiers.is_restrict = true,
                _ => return Ok(qualifiers),
            }
            self.tokens.bump();
        }
    }

    /// Whether the `(` before a declarator's name groups, rather than opens parameters.
    fn opens_inner_declarator(&mut self, place: Place) -> bool {
        !matches!(place, Place::Parameter | Place::TypeId)
            || self.looks_like(|p| {
                p.tokens.bump();
                p.attributes()?;
                Ok(match p.tokens.kind() {
                    T::Star | T::Amp | T::AmpAmp | T::LParen | T::LBracket => true,
                    T::Ident => p.member_pointer_class().is_some() || place == Place::Parameter && !p.at_type(),
                    _ => false,
                })
            })
    }

    /// Whether the `(` after a declarator opens parameters, rather than an initialiser or arguments.
    fn opens_parameters(&mut self, place: Place) -> bool {
        if !self.language.is_cxx() || matches!(place, Place::Member(_)) {
            return true;
        }
        let mut after = self.tokens;
        let Some(inside) = after.group() else { return true };
        if place == Place::Namespace && !matches!(after.kind(), T::Semi | T::Comma) {
            return true;
        }
        self.looks_like(|p| {
            p.tokens = inside;
            // Names cached inside the parentheses would resume with this shorter range.
            let outer = std::mem::take(&mut p.memo);
            let result = p.with_angles(false, |p| p.all_parameters(place));
            p.memo = outer;
            result
        })
    }

    fn all_parameters(&mut self, place: Place) -> Parsed<bool> {
        while !self.tokens.is_empty() && !self.tokens.eat(T::Ellipsis) {
            let is_unknown = |p: &mut Self| Ok(p.name(Setting::Plain)?.1 == NameKind::Unknown);
            let starts_well = matches!(self.tokens.kind(), T::Keyword(keyword) if starts_specifiers(keyword))
                || self.at_attribute()
                || self.at_type()
                || matches!(place, Place::Namespace | Place::Parameter) && self.looks_like(is_unknown);
            if !starts_well {
                return Ok(false);
            }
            self.parameter()?;
            self.more()?;
        }
        Ok(true)
    }

    fn array_suffix(&mut self) -> Parsed<Chunk<'a>> {
        self.tokens.bump();
        self.tokens.eat_keyword(K::Static);
        let qualifiers = self.qualifiers(&mut Vec::new())?;
        self.tokens.eat_keyword(K::Static);
        if self.tokens.kind_at(1) == T::RBracket {
            self.tokens.eat(T::Star);
        }
        let length =
            if self.tokens.kind() == T::RBracket { None } else { Some(self.with_angles(false, Self::assignment)?) };
        self.expect(T::RBracket, "]")?;
        Ok(Chunk::Array(length, qualifiers))
    }

    fn function_suffix(&mut self, attributes: &mut Vec<Attribute<'a>>) -> Parsed<FunctionSuffix<'a>> {
        let params = self.group(T::LParen, "(")?;
        let mut suffix = FunctionSuffix {
            params,
            qualifiers: Qualifiers::default(),
            is_rvalue: None,
            noexcept: None,
            trailing: None,
        };
        if self.language.is_cxx() {
            suffix.qualifiers = self.qualifiers(attributes)?;
            if matches!(self.tokens.kind(), T::Amp | T::AmpAmp) {
                suffix.is_rvalue = Some(self.tokens.bump().kind == T::AmpAmp);
            }
            self.function_end(&mut suffix, attributes)?;
        }
        Ok(suffix)
    }

    /// The exception specification and the trailing return type.
    pub(super) fn function_end(
        &mut self,
        suffix: &mut FunctionSuffix<'a>,
        attributes: &mut Vec<Attribute<'a>>,
    ) -> Parsed<()> {
        if self.tokens.eat_keyword(K::Throw) {
            suffix.noexcept = Some(self.group(T::LParen, "(")?).filter(Tokens::is_empty);
        } else if self.tokens.eat_keyword(K::Noexcept) {
            let has_condition = self.tokens.kind() == T::LParen;
            suffix.noexcept =
                Some(if has_condition { self.group(T::LParen, "(")? } else { self.tokens.until(self.tokens) });
        }
        self.attributes_into(attributes)?;
        if self.tokens.eat(T::Arrow) {
            suffix.trailing =
                Some(self.tokens.take_until(&[T::LBrace, T::Semi, T::Eq, T::Comma, T::Greater, T::ShrHalf]));
        }
        Ok(())
    }

    /// The whole of a [`FunctionSuffix::trailing`] range.
    pub fn trailing_type(&mut self) -> Parsed<&'a TypeId<'a>> {
        let ty = self.type_id()?;
        while self.at_word("override") || self.at_word("final") {
            self.tokens.bump();
        }
        self.finish().map(|()| ty)
    }

    pub fn parameter(&mut self) -> Parsed<Parameter<'a>> {
        let ty = self.typed(Place::Parameter)?;
        Ok(Parameter { ty, default: self.tokens.eat(T::Eq).then(|| self.tokens.take_until(&[T::Comma])) })
    }

    pub fn type_id(&mut self) -> Parsed<&'a TypeId<'a>> {
        self.typed(Place::TypeId)
    }

    pub(super) fn typed(&mut self, place: Place) -> Parsed<&'a TypeId<'a>> {
        let specifiers = self.type_specifiers()?;
        let declarator = self.declarator(place)?;
        Ok(self.alloc(TypeId { specifiers, declarator, span: self.since(specifiers.span) }))
    }

    fn type_specifiers(&mut self) -> Parsed<Specifiers<'a>> {
        let specifiers = self.specifiers(Place::TypeId)?;
        if matches!(specifiers.base, BaseType::None) { self.expected("a type") } else { Ok(specifiers) }
    }

    /// A type with no suffixes, as after `operator` and `new`.
    pub(super) fn pointer_type_id(&mut self) -> Parsed<&'a TypeId<'a>> {
        let specifiers = self.type_specifiers()?;
        let mut chunks = Vec::new();
        self.pointers(&mut chunks, &mut Vec::new())?;
        let span = self.since(specifiers.span);
        let declarator = Declarator { chunks: self.slice(&chunks), span, ..Declarator::default() };
        Ok(self.alloc(TypeId { specifiers, declarator, span }))
    }

    /// A type, if one stands here and one of `follow` comes after it.
    pub(super) fn type_before(&mut self, follow: &[T]) -> Option<&'a TypeId<'a>> {
        let offset = self.tokens.offset();
        if self.memo.bad_types.contains(&offset) || !self.at_type() {
            return None;
        }
        self.attempt(|p| {
            let ty = p.type_id().inspect_err(|_| _ = p.memo.bad_types.insert(offset))?;
            Ok(follow.contains(&p.tokens.kind()).then_some(ty))
        })
    }
}
