//! Operators, from the comma down to postfix expressions.

use super::name::Setting;
use super::{Parsed, Parser};
use crate::stack::deeper;
use crate::syntax::*;
use crate::token::{Keyword as K, Span, TokenKind as T};

impl<'a> Parser<'a, '_> {
    /// A node from `start` to the last token taken.
    pub(super) fn node(&self, start: Span, kind: ExprKind<'a>) -> &'a Expr<'a> {
        self.alloc(Expr { kind, span: self.since(start) })
    }

    pub fn expression(&mut self) -> Parsed<&'a Expr<'a>> {
        let mut left = self.assignment()?;
        while self.binary_operator() == Some(Op::Comma) {
            self.tokens.bump();
            let right = self.assignment()?;
            left = self.node(left.span, ExprKind::Binary(Op::Comma, left, right));
        }
        Ok(left)
    }

    pub fn assignment(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.here();
        if self.tokens.eat_keyword(K::Throw) {
            let operand = self.tokens.take_until(&[T::Semi, T::Comma, T::Colon]);
            return Ok(self.node(start, ExprKind::HostOnly("'throw'", Some(self.alloc(operand)))));
        }
        let left = self.conditional()?;
        let Some(op) = self.binary_operator().filter(|op| op.is_assignment()) else { return Ok(left) };
        self.tokens.bump();
        let right = self.nested(Self::value)?;
        Ok(self.node(start, ExprKind::Binary(op, left, right)))
    }

    /// An assignment expression or a braced list.
    pub fn value(&mut self) -> Parsed<&'a Expr<'a>> {
        if self.tokens.kind() == T::LBrace { self.braced() } else { self.assignment() }
    }

    pub fn conditional(&mut self) -> Parsed<&'a Expr<'a>> {
        let condition = self.binary(1)?;
        if !self.tokens.eat(T::Question) {
            return Ok(condition);
        }
        let then = if self.tokens.kind() == T::Colon { None } else { Some(self.with_angles(false, Self::expression)?) };
        self.expect(T::Colon, ":")?;
        // A chain of conditionals is flat to its author, so it does not count as nesting.
        let otherwise = deeper(|| if self.language.is_cxx() { self.assignment() } else { self.conditional() })?;
        Ok(self.node(condition.span, ExprKind::Conditional(condition, then, otherwise)))
    }

    /// The operator here, unless it closes template arguments or belongs to a fold.
    fn binary_operator(&self) -> Option<Op> {
        let op = Op::from_token(self.tokens.kind())?;
        let closes = self.in_angles && matches!(op, Op::Greater | Op::Shr);
        let folds = self.tokens.kind_at(if op == Op::Shr { 2 } else { 1 }) == T::Ellipsis;
        (!closes && !folds).then_some(op)
    }

    pub(super) fn take_operator(&mut self) -> Option<Op> {
        let op = Op::from_token(self.tokens.kind())?;
        if self.tokens.bump().kind == T::ShrHalf {
            self.tokens.bump();
        }
        Some(op)
    }

    fn binary(&mut self, lowest: u8) -> Parsed<&'a Expr<'a>> {
        let mut left = self.cast()?;
        while let Some(op) = self.binary_operator()
            && let Some(precedence) = op.precedence().filter(|&precedence| precedence >= lowest)
        {
            self.take_operator();
            let right = self.binary(precedence + 1)?;
            left = self.node(left.span, ExprKind::Binary(op, left, right));
        }
        Ok(left)
    }

    pub(super) fn cast(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.here();
        // Nothing casts to a function type, so `(T()) + 1` is a sum.
        let Some(ty) = self.attempt(|p| Ok(p.parenthesised_type().filter(|ty| ty.declarator.function().is_none())))
        else {
            return self.unary();
        };
        if self.tokens.kind() == T::LBrace {
            let list = self.braced()?;
            return self.postfix(self.node(start, ExprKind::CompoundLiteral(ty, list)));
        }
        let operand = self.nested(Self::cast)?;
        Ok(self.node(start, ExprKind::Cast(CastKind::C, ty, operand)))
    }

    pub(super) fn parenthesised_type(&mut self) -> Option<&'a TypeId<'a>> {
        if self.tokens.kind() != T::LParen {
            return None;
        }
        self.attempt(|p| {
            p.tokens.bump();
            let ty = p.with_angles(false, |p| Ok(p.type_before(&[T::RParen])))?;
            p.tokens.bump();
            Ok(ty)
        })
    }

    /// What stands between the parentheses of `typeof` or `alignas`.
    pub fn type_or_expression(&mut self) -> Parsed<Arg<'a>> {
        match self.type_before(&[T::RParen, T::End]) {
            Some(ty) => Ok(Arg::Type(ty)),
            None => self.expression().map(Arg::Expr),
        }
    }

    fn unary(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.here();
        let is_global =
            matches!(self.tokens.kind_at(1), T::Keyword(K::New | K::Delete)) && self.tokens.eat(T::ColonColon);
        let before = self.tokens;
        let kind = match self.tokens.bump().kind {
            T::Keyword(K::Extension) => return self.nested(Self::cast),
            T::Keyword(K::Sizeof) if self.tokens.eat(T::Ellipsis) => {
                ExprKind::SizeofPack(self.parenthesised(Self::identifier)?.symbol)
            }
            T::Keyword(K::Sizeof) => ExprKind::Sizeof(self.measured()?),
            T::Keyword(K::Alignof) => ExprKind::Alignof(self.measured()?),
            T::Keyword(K::Noexcept) => ExprKind::Noexcept(self.parenthesised(Self::expression)?),
            T::Keyword(K::New) => self.new_expression(is_global)?,
            T::Keyword(K::Delete) => {
                let is_array = self.tokens.kind() == T::LBracket && self.tokens.group().is_some();
                ExprKind::Delete { is_global, is_array, pointer: self.nested(Self::cast)? }
            }
            kind => match Op::from_token(kind) {
                Some(op @ (Op::Plus | Op::Minus | Op::Star | Op::Amp | Op::Tilde | Op::Bang))
                | Some(op @ (Op::PlusPlus | Op::MinusMinus)) => ExprKind::Prefix(op, self.nested(Self::cast)?),
                _ => {
                    self.tokens = before;
                    let primary = self.primary()?;
                    return self.postfix(primary);
                }
            },
        };
        Ok(self.node(start, kind))
    }

    /// The operand of `sizeof` or `alignof`.
    fn measured(&mut self) -> Parsed<&'a Arg<'a>> {
        let ty = self.attempt(|p| Ok(p.parenthesised_type().filter(|_| p.tokens.kind() != T::LBrace)));
        let arg = match ty {
            Some(ty) => Arg::Type(ty),
            None => Arg::Expr(self.nested(Self::cast)?),
        };
        Ok(self.alloc(arg))
    }

    fn new_expression(&mut self, is_global: bool) -> Parsed<ExprKind<'a>> {
        let mut ty = self.parenthesised_type();
        let mut placement: Exprs = &[];
        if ty.is_none() && self.tokens.kind() == T::LParen {
            placement = self.arguments()?;
            ty = self.parenthesised_type();
        }
        let mut ty = *ty.map_or_else(|| self.nested(Self::pointer_type_id), Ok)?;
        let mut bounds = Vec::new();
        while self.tokens.kind() == T::LBracket {
            bounds.push(self.subscript()?);
        }
        let inner = bounds.iter().skip(1).rev().map(|&bound| Chunk::Array(Some(bound), Qualifiers::default()));
        ty.declarator.chunks = self.slice(&ty.declarator.chunks.iter().copied().chain(inner).collect::<Vec<_>>());
        let init = if self.tokens.kind() == T::Eq { Initializer::None } else { self.initializer()? };
        Ok(ExprKind::New(self.alloc(New {
            is_global,
            placement,
            ty: self.alloc(ty),
            count: bounds.first().copied(),
            init,
        })))
    }

    fn subscript(&mut self) -> Parsed<&'a Expr<'a>> {
        self.tokens.bump();
        let index =
            self.with_angles(false, |p| if p.tokens.kind() == T::LBrace { p.braced() } else { p.expression() })?;
        self.expect(T::RBracket, "]").map(|_| index)
    }

    fn postfix(&mut self, mut expr: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        loop {
            let kind = match self.tokens.kind() {
                T::LBracket if !self.at_attribute() => ExprKind::Binary(Op::Index, expr, self.subscript()?),
                T::LParen => ExprKind::Call(expr, self.arguments()?),
                T::Dot | T::Arrow => {
                    let arrow = self.tokens.bump().kind == T::Arrow;
                    ExprKind::Member {
                        object: expr,
                        arrow,
                        name: self.name(Setting::Member { object: expr, arrow })?.0,
                    }
                }
                T::PlusPlus if self.tokens.eat(T::PlusPlus) => ExprKind::Postfix(Op::PlusPlus, expr),
                T::MinusMinus if self.tokens.eat(T::MinusMinus) => ExprKind::Postfix(Op::MinusMinus, expr),
                T::Shl if self.tokens.kind_at(1) == T::Less => ExprKind::Launch(expr, self.launch()?),
                _ => return Ok(expr),
            };
            expr = self.node(expr.span, kind);
        }
    }

    /// Crosses `<<<…>>>` and parses the arguments after it.
    fn launch(&mut self) -> Parsed<Exprs<'a>> {
        let is_angle = |kind| matches!(kind, T::Greater | T::ShrHalf);
        while !((0..3).all(|ahead| is_angle(self.tokens.kind_at(ahead))) && self.tokens.kind_at(3) == T::LParen) {
            if matches!(self.tokens.kind(), T::Semi | T::End) {
                return self.expected("'>>>' and the kernel's arguments");
            }
            self.tokens.skip();
        }
        for _ in 0..3 {
            self.tokens.bump();
        }
        self.arguments()
    }

    pub(super) fn arguments(&mut self) -> Parsed<Exprs<'a>> {
        self.parenthesised(|p| p.list(T::RParen, Self::expandable))
    }

    /// The whole of a range, as the arguments of an attribute.
    pub fn expressions(&mut self) -> Parsed<Exprs<'a>> {
        let items = self.list(T::End, Self::expandable)?;
        self.finish().map(|()| items)
    }

    fn expandable(&mut self) -> Parsed<Expr<'a>> {
        let value = self.value()?;
        Ok(*if self.tokens.eat(T::Ellipsis) { self.node(value.span, ExprKind::Expansion(value)) } else { value })
    }

    pub fn initializer(&mut self) -> Parsed<Initializer<'a>> {
        Ok(match self.tokens.kind() {
            T::Eq if self.tokens.eat(T::Eq) => Initializer::Equals(self.value()?),
            T::LParen if self.language.is_cxx() => Initializer::Parens(self.arguments()?),
            T::LBrace if self.language.is_cxx() => Initializer::Braces(self.braced()?),
            _ => Initializer::None,
        })
    }

    pub(super) fn braced(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.expect(T::LBrace, "{")?.span();
        let items = self.with_angles(false, |p| p.list(T::RBrace, Self::designated))?;
        self.expect(T::RBrace, "}")?;
        Ok(self.node(start, ExprKind::Braced(items)))
    }

    fn designated(&mut self) -> Parsed<Expr<'a>> {
        let start = self.here();
        let mut designators = Vec::new();
        loop {
            if self.tokens.eat(T::Dot) {
                designators.push(Designator::Field(self.identifier()?));
            } else if self.at_index_designator() {
                self.tokens.bump();
                let first = self.conditional()?;
                let last = if self.tokens.eat(T::Ellipsis) { Some(self.conditional()?) } else { None };
                self.expect(T::RBracket, "]")?;
                designators.push(Designator::Index(first, last));
            } else if designators.is_empty() {
                return self.expandable();
            } else {
                break;
            }
        }
        if self.tokens.kind() != T::LBrace {
            self.expect(T::Eq, "=")?;
        }
        let value = self.value()?;
        Ok(*self.node(start, ExprKind::Designated(self.slice(&designators), value)))
    }

    /// Tells `[1] = x` from a lambda.
    fn at_index_designator(&self) -> bool {
        let mut ahead = self.tokens;
        ahead.kind() == T::LBracket && ahead.group().is_some() && matches!(ahead.kind(), T::Eq | T::Dot | T::LBracket)
    }
}
