//! Primary expressions.

use super::name::Setting;
use super::specifiers::is_simple_type;
use super::{NameKind, Parsed, Parser, Place, fail};
use crate::language::Dialect;
use crate::syntax::*;
use crate::token::{Keyword as K, TokenKind as T};

impl<'a> Parser<'a, '_> {
    pub(super) fn primary(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.here();
        let kind = match self.tokens.kind() {
            T::Number => ExprKind::Number(self.tokens.bump().symbol),
            T::Char => ExprKind::Char(self.tokens.bump().symbol),
            T::String => ExprKind::String(self.strings()?),
            T::LParen => self.parenthesised(Self::inside_parentheses)?,
            T::LBracket if self.language.is_cxx() => ExprKind::Lambda(self.nested(Self::lambda)?),
            T::Keyword(keyword) if is_simple_type(keyword) && self.language.is_cxx() => {
                let specifiers = self.specifiers(Place::TypeId)?;
                self.construction(specifiers)?
            }
            T::Caret if self.language.dialect == Dialect::OpenCl => return fail(start, "blocks are not supported"),
            T::AmpAmp
                if self.tokens.kind_at(1) == T::Ident
                    && matches!(self.tokens.previous().kind, T::Eq | T::LBrace | T::Comma) =>
            {
                return fail(start, "the address of a label is not supported, nor is computed 'goto'");
            }
            _ if self.at_name() => self.named()?,
            T::Keyword(keyword) => self.keyword_expression(keyword)?,
            _ => return self.expected("an expression"),
        };
        Ok(self.node(start, kind))
    }

    fn keyword_expression(&mut self, keyword: K) -> Parsed<ExprKind<'a>> {
        let before = self.tokens;
        self.tokens.bump();
        Ok(match keyword {
            K::True | K::False => ExprKind::Bool(keyword == K::True),
            K::Nullptr => ExprKind::Nullptr,
            K::This => ExprKind::This,
            K::StaticCast => self.named_cast(CastKind::Static)?,
            K::ConstCast => self.named_cast(CastKind::Const)?,
            K::ReinterpretCast => self.named_cast(CastKind::Reinterpret)?,
            K::DynamicCast => self.named_cast(CastKind::Dynamic)?,
            K::Generic => self.parenthesised(Self::generic_selection)?,
            K::Typeid => self.group(T::LParen, "(").map(|_| ExprKind::HostOnly("'typeid'", None))?,
            _ => {
                self.tokens = before;
                return self.expected("an expression");
            }
        })
    }

    fn named(&mut self) -> Parsed<ExprKind<'a>> {
        let (name, kind) = self.name(Setting::Plain)?;
        let next = self.tokens.kind();
        let is_type = match kind {
            NameKind::Type | NameKind::TypeTemplate => matches!(next, T::LParen | T::LBrace),
            NameKind::Unknown | NameKind::Dependent => next == T::LBrace,
            _ => false,
        };
        if is_type && self.language.is_cxx() {
            return self.construction(Specifiers {
                base: BaseType::Name(name),
                span: name.span,
                ..Specifiers::default()
            });
        }
        match name.simple() {
            Some(symbol) if kind == NameKind::Intrinsic => {
                Ok(ExprKind::Intrinsic(symbol, self.parenthesised(|p| p.list(T::RParen, Self::expandable_argument))?))
            }
            _ => Ok(ExprKind::Name(name)),
        }
    }

    fn construction(&mut self, specifiers: Specifiers<'a>) -> Parsed<ExprKind<'a>> {
        if !matches!(self.tokens.kind(), T::LParen | T::LBrace) {
            return fail(specifiers.span, "expected an expression, found a type");
        }
        let ty = self.alloc(TypeId { specifiers, declarator: Declarator::default(), span: specifiers.span });
        let init = self.initializer()?;
        Ok(ExprKind::Construct(ty, self.alloc(init)))
    }

    fn named_cast(&mut self, kind: CastKind) -> Parsed<ExprKind<'a>> {
        self.expect(T::Less, "<")?;
        let ty = self.nested(Self::type_id)?;
        self.close_angle()?;
        Ok(ExprKind::Cast(kind, ty, self.parenthesised(Self::expression)?))
    }

    fn inside_parentheses(&mut self) -> Parsed<ExprKind<'a>> {
        if self.tokens.kind() == T::LBrace {
            let body = self.group(T::LBrace, "{")?;
            return Ok(ExprKind::Statements(self.alloc(body)));
        }
        let left = if self.tokens.kind() == T::Ellipsis { None } else { Some(self.expression()?) };
        let before = left.and_then(|_| self.take_operator());
        if let (Some(inner), None) = (left, before) {
            return Ok(ExprKind::Paren(inner));
        }
        self.expect(T::Ellipsis, "...")?;
        let after = self.take_operator();
        let right = after.map(|_| self.cast()).transpose()?;
        match before.or(after) {
            Some(op) if after.is_none_or(|after| after == op) => Ok(ExprKind::Fold(op, left, right)),
            _ => fail(self.here(), "a fold needs one operator, the same on both sides of '...'"),
        }
    }

    fn generic_selection(&mut self) -> Parsed<ExprKind<'a>> {
        let control = self.assignment()?;
        self.expect(T::Comma, ",")?;
        let associations = self.list(T::End, |p| {
            let ty = if p.tokens.eat_keyword(K::Default) { None } else { Some(p.type_id()?) };
            p.expect(T::Colon, ":")?;
            Ok((ty, *p.assignment()?))
        })?;
        Ok(ExprKind::Generic(control, associations))
    }

    fn lambda(&mut self) -> Parsed<&'a Lambda<'a>> {
        self.tokens.bump();
        let default = match (self.tokens.kind(), self.tokens.kind_at(1)) {
            (T::Eq, _) => Some(CaptureMode::Copy),
            (T::Amp, T::Comma | T::RBracket) => Some(CaptureMode::Reference),
            _ => None,
        };
        if default.is_some() {
            self.tokens.bump();
            self.tokens.eat(T::Comma);
        }
        let captures = self.with_angles(false, |p| p.list(T::RBracket, Self::capture))?;
        self.expect(T::RBracket, "]")?;
        let mut template_params = None;
        if self.tokens.kind() == T::Less {
            template_params = Some(self.tokens).map(|mut params| (params.bump(), params).1);
            if !self.tokens.skip_angles() {
                return self.expected("template parameters without defaults");
            }
        }
        let mut attributes = Vec::new();
        self.attributes_into(&mut attributes)?;
        let has_params = self.tokens.kind() == T::LParen;
        let params = if has_params { self.group(T::LParen, "(")? } else { self.tokens.until(self.tokens) };
        let mut is_mutable = false;
        loop {
            self.attributes_into(&mut attributes)?;
            if self.tokens.eat_keyword(K::Mutable) {
                is_mutable = true;
            } else if !self.tokens.eat_keyword(K::Constexpr) {
                break;
            }
        }
        let qualifiers = Qualifiers { is_const: !is_mutable, ..Qualifiers::default() };
        let mut suffix = FunctionSuffix { params, qualifiers, is_rvalue: None, noexcept: None, trailing: None };
        self.function_end(&mut suffix, &mut attributes)?;
        let start = self.tokens;
        self.group(T::LBrace, "{")?;
        let (attributes, body) = (self.slice(&attributes), start.until(self.tokens));
        Ok(self.alloc(Lambda { default, captures, template_params, suffix, attributes, body }))
    }

    fn capture(&mut self) -> Parsed<Capture<'a>> {
        let is_reference = self.tokens.eat(T::Amp) || self.tokens.is(K::This);
        self.tokens.eat(T::Star);
        let name = if self.tokens.is(K::This) { self.tokens.bump() } else { self.identifier()? };
        let mode = if is_reference { CaptureMode::Reference } else { CaptureMode::Copy };
        Ok(Capture { name, mode, is_pack: self.tokens.eat(T::Ellipsis), init: self.initializer()? })
    }
}
