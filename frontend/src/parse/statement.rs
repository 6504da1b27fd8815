//! The starts of statements.

use super::specifiers::{is_simple_type, starts_specifiers};
use super::{Parsed, Parser, Place, fail};
use crate::syntax::*;
use crate::token::{Keyword as K, TokenKind as T};

impl<'a> Parser<'a, '_> {
    pub fn statement(&mut self) -> Parsed<Statement<'a>> {
        while self.tokens.eat_keyword(K::Extension) {}
        if self.at_attribute() {
            let before = self.tokens;
            self.attributes()?;
            if self.at_declaration() {
                self.tokens = before;
                return Ok(Statement::Declaration);
            }
        }
        let before = self.tokens;
        let token = self.tokens.bump();
        Ok(match token.kind {
            T::Semi => Statement::Empty,
            T::LBrace => Statement::Block,
            T::Ident if self.tokens.eat(T::Colon) => Statement::Label(token),
            T::PragmaUnroll => Statement::Unroll(self.parenthesised(|p| p.expression_before(T::RParen))?),
            T::Keyword(K::If) => Statement::If {
                is_constexpr: self.tokens.eat_keyword(K::Constexpr),
                header: self.group(T::LParen, "(")?,
            },
            T::Keyword(K::While) => Statement::While(self.group(T::LParen, "(")?),
            T::Keyword(K::For) => Statement::For(self.group(T::LParen, "(")?),
            T::Keyword(K::Switch) => Statement::Switch(self.group(T::LParen, "(")?),
            T::Keyword(K::Else) => return fail(token.span(), "this 'else' follows no 'if'"),
            T::Keyword(K::Do) => Statement::Do,
            T::Keyword(K::Try) => Statement::Try,
            T::Keyword(K::Case) => {
                let low = self.conditional()?;
                let high = if self.tokens.eat(T::Ellipsis) { Some(self.conditional()?) } else { None };
                self.expect(T::Colon, ":").map(|_| Statement::Case(low, high))?
            }
            T::Keyword(K::Default) => self.expect(T::Colon, ":").map(|_| Statement::Default)?,
            T::Keyword(K::Goto) if self.tokens.kind() == T::Star => {
                return fail(token.span(), "computed 'goto' is not supported");
            }
            T::Keyword(K::Goto) => Statement::Goto(self.terminated(Self::identifier)?),
            T::Keyword(K::Break) => self.terminated(|_| Ok(Statement::Break))?,
            T::Keyword(K::Continue) => self.terminated(|_| Ok(Statement::Continue))?,
            T::Keyword(K::Return) => Statement::Return(self.terminated(|p| p.expression_before(T::Semi))?),
            T::Keyword(K::Asm) => Statement::Asm(self.terminated(Self::asm)?),
            _ => {
                self.tokens = before;
                if self.at_declaration() {
                    Statement::Declaration
                } else {
                    Statement::Expr(self.terminated(Self::expression)?)
                }
            }
        })
    }

    /// An expression or a braced list, unless `end` comes first.
    pub fn expression_before(&mut self, end: T) -> Parsed<Option<&'a Expr<'a>>> {
        match self.tokens.kind() {
            kind if kind == end => Ok(None),
            T::LBrace => self.braced().map(Some),
            _ => self.expression().map(Some),
        }
    }

    /// Whether a declaration starts here, where an expression could too.
    pub fn at_declaration(&mut self) -> bool {
        match self.tokens.kind() {
            T::Keyword(K::Using | K::Namespace | K::StaticAssert) => return true,
            T::Keyword(keyword) if starts_specifiers(keyword) && !is_simple_type(keyword) => return true,
            _ if !self.at_type() => return false,
            _ if !self.language.is_cxx() => return true,
            _ => {}
        }
        let mut is_expression = false;
        self.looks_like(|p| {
            p.specifiers(Place::Block)?;
            is_expression = matches!(p.tokens.kind(), T::LParen | T::LBrace);
            if p.tokens.kind() == T::LParen {
                p.declarator(Place::Block)?;
                is_expression = !matches!(p.tokens.kind(), T::Semi | T::Comma | T::Eq | T::LBrace | T::Colon);
            }
            Ok(true)
        });
        !is_expression
    }

    /// The `while (…);` that ends a `do`.
    pub fn do_condition(&mut self) -> Parsed<&'a Expr<'a>> {
        self.expect(T::Keyword(K::While), "while")?;
        self.terminated(|p| p.parenthesised(Self::expression))
    }

    fn asm(&mut self) -> Parsed<&'a Asm<'a>> {
        let mut is_volatile = false;
        while matches!(self.tokens.kind(), T::Keyword(K::Volatile | K::Inline)) {
            is_volatile |= self.tokens.bump().kind == T::Keyword(K::Volatile);
        }
        if self.tokens.is(K::Goto) {
            return fail(self.here(), "'asm goto' is not supported");
        }
        self.parenthesised(|p| {
            let template = p.strings()?;
            let mut asm = Asm { is_volatile, is_extended: false, template, outputs: &[], inputs: &[], clobbers: &[] };
            let mut section = 0;
            while matches!(p.tokens.kind(), T::Colon | T::ColonColon) {
                section += if p.tokens.bump().kind == T::Colon { 1 } else { 2 };
                asm.is_extended = true;
                match section {
                    _ if matches!(p.tokens.kind(), T::Colon | T::ColonColon | T::RParen) => {}
                    1 => asm.outputs = p.asm_operands()?,
                    2 => asm.inputs = p.asm_operands()?,
                    3 => asm.clobbers = p.list(T::End, Self::strings)?,
                    _ => break,
                }
            }
            Ok(p.alloc(asm))
        })
    }

    /// nvcc lets the commas between operands be left out.
    fn asm_operands(&mut self) -> Parsed<&'a [AsmOperand<'a>]> {
        let mut operands = vec![self.asm_operand()?];
        while self.tokens.eat(T::Comma) || self.tokens.kind() == T::String {
            operands.push(self.asm_operand()?);
        }
        Ok(self.slice(&operands))
    }

    fn asm_operand(&mut self) -> Parsed<AsmOperand<'a>> {
        let mut name = None;
        if self.tokens.eat(T::LBracket) {
            name = Some(self.identifier()?);
            self.expect(T::RBracket, "]")?;
        }
        Ok(AsmOperand { name, constraint: self.strings()?, value: self.parenthesised(Self::expression)? })
    }
}
