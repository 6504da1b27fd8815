//! The starts and ends of declarations.

use super::{Parsed, Parser, Place, fail};
use crate::syntax::*;
use crate::token::{Keyword as K, Token, TokenKind as T};

impl<'a> Parser<'a, '_> {
    pub fn declaration(&mut self) -> Parsed<Declaration<'a>> {
        while self.tokens.eat_keyword(K::Extension) {}
        if let Some(access) = self.access() {
            return self.expect(T::Colon, ":").map(|_| Declaration::Access(access));
        }
        let before = self.tokens;
        Ok(match (self.tokens.bump().kind, self.tokens.kind()) {
            (T::Semi, _) => Declaration::Empty,
            (T::RBrace, _) => {
                self.tokens = before;
                return fail(self.here(), "this '}' closes nothing");
            }
            (T::PragmaUnroll, _) => self.group(T::LParen, "(").map(|_| Declaration::Empty)?,
            (T::Keyword(K::Namespace), _) => self.namespace(false)?,
            (T::Keyword(K::Inline), T::Keyword(K::Namespace)) => {
                self.tokens.bump();
                self.namespace(true)?
            }
            (T::Keyword(K::Using), _) => self.terminated(Self::using)?,
            (T::Keyword(K::StaticAssert), _) => self.terminated(|p| p.parenthesised(Self::static_assertion))?,
            (T::Keyword(K::Extern), T::String) => {
                let language = self.tokens.bump();
                let body = if self.tokens.kind() == T::LBrace { Some(self.group(T::LBrace, "{")?) } else { None };
                Declaration::Linkage(language, body)
            }
            (T::Keyword(K::Extern), T::Keyword(K::Template)) => {
                self.tokens.bump();
                Declaration::Instantiation { is_extern: true }
            }
            (T::Keyword(K::Template), _) if self.tokens.eat(T::Less) => Declaration::Template,
            (T::Keyword(K::Template), _) => Declaration::Instantiation { is_extern: false },
            (T::Keyword(K::Asm), _) => self.terminated(|p| p.group(T::LParen, "(").map(|_| Declaration::Asm))?,
            _ => {
                self.tokens = before;
                Declaration::Simple
            }
        })
    }

    pub(super) fn terminated<V>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<V>) -> Parsed<V> {
        let value = parse(self)?;
        self.expect(T::Semi, ";").map(|_| value)
    }

    fn namespace(&mut self, is_inline: bool) -> Parsed<Declaration<'a>> {
        self.attributes()?;
        let mut path = Vec::new();
        while self.tokens.kind() == T::Ident {
            path.push(self.tokens.bump());
            self.tokens.eat(T::ColonColon);
        }
        self.attributes()?;
        match path[..] {
            [alias] if self.tokens.eat(T::Eq) => {
                Ok(Declaration::NamespaceAlias(alias, self.terminated(Self::type_name)?))
            }
            _ => Ok(Declaration::Namespace { path: self.slice(&path), is_inline, body: self.group(T::LBrace, "{")? }),
        }
    }

    fn using(&mut self) -> Parsed<Declaration<'a>> {
        if self.tokens.eat_keyword(K::Namespace) {
            return self.type_name().map(Declaration::UsingNamespace);
        }
        let alias = self.attempt(|p| {
            let alias = (p.identifier()?, p.attributes()?);
            Ok(p.tokens.eat(T::Eq).then_some(alias))
        });
        match alias {
            Some((name, attributes)) => Ok(Declaration::Alias(name, attributes, self.type_id()?)),
            None => self.list(T::End, |p| Ok((p.type_name()?, p.tokens.eat(T::Ellipsis)))).map(Declaration::Using),
        }
    }

    fn static_assertion(&mut self) -> Parsed<Declaration<'a>> {
        let condition = self.conditional()?;
        let message = if self.tokens.eat(T::Comma) { Some(self.strings()?) } else { None };
        Ok(Declaration::StaticAssert(condition, message))
    }

    /// The next parameter after `template <`, or `None` at the `>`, which it takes.
    pub fn template_parameter(&mut self, is_first: bool) -> Parsed<Option<TemplateParam<'a>>> {
        if self.tokens.eat(T::Greater) || self.tokens.eat(T::ShrHalf) {
            return Ok(None);
        }
        if !is_first {
            self.expect(T::Comma, ",")?;
        }
        self.with_angles(true, |p| {
            let mut param = p.template_parameter_head()?;
            if p.tokens.eat(T::Eq) {
                let default = p.argument()?;
                param.default = Some(p.alloc(default));
            }
            Ok(Some(param))
        })
    }

    fn template_parameter_head(&mut self) -> Parsed<TemplateParam<'a>> {
        let is_template = self.tokens.eat_keyword(K::Template);
        if is_template {
            self.expect(T::Less, "<")?;
            let mut is_first = true;
            while self.template_parameter(is_first)?.is_some() {
                is_first = false;
            }
        }
        let starts_name =
            matches!(self.tokens.kind_at(2), T::ColonColon | T::Less) || self.tokens.kind_at(1) == T::ColonColon;
        if (self.tokens.is(K::Class) || self.tokens.is(K::Typename)) && !starts_name {
            self.tokens.bump();
            let is_pack = self.tokens.eat(T::Ellipsis);
            let name = (self.tokens.kind() == T::Ident).then(|| self.tokens.bump());
            let kind = if is_template { TemplateParamKind::Template } else { TemplateParamKind::Type };
            return Ok(TemplateParam { kind, name, is_pack, default: None });
        }
        let ty = self.typed(Place::Parameter)?;
        let name = ty.declarator.name.and_then(|name| Some(Token::new(T::Ident, name.simple()?, name.span.first)));
        Ok(TemplateParam { kind: TemplateParamKind::Value(ty), name, is_pack: ty.declarator.is_pack, default: None })
    }

    /// Crosses a function's body, or reads what stands for one.
    pub fn function_tail(&mut self) -> Parsed<FunctionTail<'a>> {
        let start = self.tokens;
        if self.tokens.eat(T::Eq) {
            let tail = match self.tokens.kind() {
                T::Keyword(K::Default) => FunctionTail::Default,
                T::Keyword(K::Delete) => FunctionTail::Delete,
                T::Number => FunctionTail::Pure,
                _ => return self.expected("'default', 'delete' or '0'"),
            };
            self.tokens.bump();
            return Ok(tail);
        }
        if !matches!(self.tokens.kind(), T::LBrace | T::Colon | T::Keyword(K::Try)) {
            return Ok(FunctionTail::None);
        }
        self.tokens.eat_keyword(K::Try);
        while self.tokens.eat(T::Colon) || self.tokens.eat(T::Comma) {
            if self.tokens.eat_keyword(K::Decltype) {
                self.tokens.skip();
            }
            self.tokens.take_until(&[T::LParen, T::LBrace, T::Semi]);
            self.tokens.skip();
            self.tokens.eat(T::Ellipsis);
        }
        self.group(T::LBrace, "{")?;
        while self.tokens.eat_keyword(K::Catch) {
            self.tokens.skip();
            self.tokens.skip();
        }
        Ok(FunctionTail::Body(start.until(self.tokens)))
    }

    /// The list before a constructor's braces, if there is one.
    pub fn member_initializers(&mut self) -> Parsed<&'a [MemberInitializer<'a>]> {
        if !self.tokens.eat(T::Colon) {
            return Ok(&[]);
        }
        self.list(T::End, |p| {
            Ok(MemberInitializer { name: p.type_name()?, init: p.initializer()?, is_pack: p.tokens.eat(T::Ellipsis) })
        })
    }

    /// Crosses a variable's initialiser, if it has one.
    pub fn skip_initializer(&mut self) -> Option<Tokens<'a>> {
        matches!(self.tokens.kind(), T::Eq | T::LParen | T::LBrace)
            .then(|| self.tokens.take_until(&[T::Comma, T::Semi]))
    }

    pub fn enumerator(&mut self) -> Parsed<(Token, Option<&'a Expr<'a>>)> {
        let name = self.identifier()?;
        self.attributes()?;
        Ok((name, if self.tokens.eat(T::Eq) { Some(self.conditional()?) } else { None }))
    }

    /// The `&[a, b]` of a structured binding: the reference, as a declarator, and the names.
    pub fn structured_binding(&mut self) -> Option<(Declarator<'a>, &'a [Token])> {
        self.attempt(|p| {
            let (start, kind) = (p.here(), p.tokens.kind());
            let is_reference = p.tokens.eat(T::Amp) || p.tokens.eat(T::AmpAmp);
            if !p.tokens.eat(T::LBracket) {
                return Ok(None);
            }
            let names = p.list(T::End, Self::identifier)?;
            p.expect(T::RBracket, "]")?;
            let reference = [Chunk::Reference { is_rvalue: kind == T::AmpAmp }];
            let chunks = p.slice(&reference[..usize::from(is_reference)]);
            Ok(Some((Declarator { chunks, span: p.since(start), ..Declarator::default() }, names)))
        })
    }
}
