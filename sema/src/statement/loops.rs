//! Loops, and `#pragma unroll`.

use rcuda_frontend::parse::Place;
use rcuda_frontend::syntax::{self as ast, Op, Statement, Tokens};
use rcuda_frontend::token::{Keyword, Span, TokenKind};

use super::count_semicolons;
use crate::context::{R, Sema, Stop};
use crate::expr::Operand;
use crate::init::Init;
use crate::names::{Key, Variable};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Gives true if no loop follows, so that the pragma means nothing.
    pub(super) fn unrolled_statement(&mut self, count: Option<&'a ast::Expr<'a>>, tokens: &mut Tokens<'a>) -> R<bool> {
        if !matches!(tokens.kind(), TokenKind::Keyword(Keyword::For | Keyword::While | Keyword::Do)) {
            return Ok(true);
        }
        let unroll = match count.map(|count| self.integer_constant(count, "the count of '#pragma unroll'")) {
            None => Unroll::Full,
            Some(Ok((_, count))) => {
                u32::try_from(count).map_or(Unroll::Unspecified, |count| Unroll::Count(count.max(1)))
            }
            Some(Err(stop)) => {
                self.refuse(stop, self.types.void, tokens.previous().span());
                Unroll::Unspecified
            }
        };
        let (span, head) = (tokens.peek().span(), self.parse(tokens, |p| p.statement())?);
        self.loop_statement(head, unroll, tokens, span).map(|()| false)
    }

    pub(super) fn loop_statement(
        &mut self,
        head: Statement<'a>,
        unroll: Unroll,
        tokens: &mut Tokens<'a>,
        span: Span,
    ) -> R<()> {
        let shape = Loop { condition: None, tests_first: true, body: Stmt::Block(&[]), step: None, unroll, span };
        self.emit_scoped(span, |s| {
            let repeat = match head {
                Statement::While(condition) => s.tested_loop(shape, Some(condition), None, tokens)?,
                Statement::For(header) => s.for_loop(shape, header, tokens)?,
                _ => {
                    let body = s.loop_body(tokens)?;
                    let condition = s
                        .parse(tokens, |p| p.do_condition())
                        .and_then(|test| s.tested_expr(test))
                        .and_then(|test| s.condition(test))?;
                    Loop { condition: Some(s.full(condition)), tests_first: false, body, ..shape }
                }
            };
            s.emit(Stmt::Loop(s.alloc(repeat)));
            Ok(())
        })
    }

    fn loop_body(&mut self, tokens: &mut Tokens<'a>) -> R<Stmt<'a>> {
        self.cx.body.jumps.loops += 1;
        let body = self.substatement(tokens);
        self.cx.body.jumps.loops -= 1;
        body
    }

    fn for_loop(&mut self, shape: Loop<'a>, mut header: Tokens<'a>, tokens: &mut Tokens<'a>) -> R<Loop<'a>> {
        let semicolons = count_semicolons(header);
        let has_range = |mut rest: Tokens| {
            !rest.take_until(&[TokenKind::Colon, TokenKind::Question]).is_empty() && rest.kind() == TokenKind::Colon
        };
        if semicolons != 2 && !(self.is_cxx() && semicolons < 2 && has_range(header)) {
            return self.error(header.span(), "a 'for' needs two semicolons between its parentheses");
        }
        if semicolons > 0 {
            self.statement(&mut header);
        }
        if semicolons < 2 {
            return self.range_loop(shape, header, tokens);
        }
        let condition = header.take_until(&[TokenKind::Semi]);
        header.bump();
        let [condition, step] = [condition, header].map(|part| Some(part).filter(|part| !part.is_empty()));
        self.tested_loop(shape, condition, step, tokens)
    }

    fn tested_loop(
        &mut self,
        shape: Loop<'a>,
        condition: Option<Tokens<'a>>,
        step: Option<Tokens<'a>>,
        tokens: &mut Tokens<'a>,
    ) -> R<Loop<'a>> {
        // A variable in the condition is made anew each time round, so it and its test go inside the body.
        let is_declared = condition.is_some_and(|condition| self.is_declaration(condition));
        let (stmts, (test, step)) = self.collect(|s| {
            let test = condition.map(|condition| s.test(condition));
            if let Some(condition) = test.filter(|_| is_declared) {
                s.emit(Stmt::If { condition, then: s.alloc(Stmt::Block(&[])), otherwise: Some(s.alloc(Stmt::Break)) });
            }
            let step = step.map(|step| {
                let expr = s
                    .parse_all(step, |p| p.expression())
                    .and_then(|expr| s.expr(expr))
                    .and_then(|expr| s.discarded(expr));
                expr.map(|expr| s.full(expr)).unwrap_or_else(|stop| s.refuse(stop, s.types.void, step.span()))
            });
            let body = s.loop_body(tokens)?;
            s.emit(body);
            Ok((test, step))
        })?;
        Ok(Loop { condition: test.filter(|_| !is_declared), step, body: Stmt::Block(stmts), ..shape })
    }

    fn range_loop(&mut self, shape: Loop<'a>, mut header: Tokens<'a>, tokens: &mut Tokens<'a>) -> R<Loop<'a>> {
        let (specifiers, (declarator, names), range) = self.parse(&mut header, |p| {
            let specifiers = p.specifiers(Place::Block)?;
            let declarator = p
                .structured_binding()
                .map_or_else(|| p.declarator(Place::Block).map(|declarator| (declarator, &[][..])), Ok)?;
            p.expect(TokenKind::Colon, ":")?;
            let range = p.value()?;
            p.finish().map(|()| (specifiers, declarator, range))
        })?;
        let declaration = self.alloc(ast::TypeId { specifiers, declarator, span: declarator.span });
        let (condition, step, element) = match self.iteration(range) {
            Ok(parts) => parts,
            Err(stop) => {
                let refused = self.refuse(stop, self.types.bool, range.span);
                (refused, refused, Err(if let ExprKind::Refused(id) = refused.kind { Stop::Error(id) } else { stop }))
            }
        };
        let (stmts, ()) = self.scoped(shape.span, |s| {
            let init = element
                .and_then(|iterator| s.unary(Op::Star, iterator, false, iterator.span))
                .map(|element| Init::Copy(Operand::Expr(element)));
            let declared = match declarator.name {
                None => s.structured_binding(declaration, names, init),
                Some(name) => {
                    let variable =
                        s.base_type(&specifiers).and_then(|base| s.local_variable(declaration, base, &mut |_| init));
                    s.mark_dependent(
                        name.simple().map_or(Key::This, Key::Name),
                        s.cx.dependent_uses != s.cx.body.uses_before_statement,
                    );
                    s.poison(name, variable).map(drop)
                }
            };
            if let Err(stop) = declared {
                let refused = s.refuse(stop, s.types.void, declarator.span);
                s.emit(Stmt::Expr(refused));
            }
            s.loop_body(tokens).map(|body| s.emit(body))
        })?;
        Ok(Loop { condition: Some(condition), step: Some(step), body: Stmt::Block(stmts), ..shape })
    }

    /// Declares a range's iterators, and gives the loop's test, its step and the current iterator.
    fn iteration(&mut self, range: &'a ast::Expr<'a>) -> R<(Expr<'a>, Expr<'a>, R<Expr<'a>>)> {
        let (span, auto) = (range.span, self.types.auto());
        let mut operand = self.operand(range)?;
        if let Operand::List(list @ crate::expr::List { items: [first, ..], .. }) = operand {
            let element = self.deduce_auto(auto, first.value)?.qualified(Quals::CONST);
            operand = Operand::Expr(self.initialize(self.types.array(element, None), Init::List(list), span)?);
        }
        let operand = Operand::Expr(self.plain(operand)?);
        let range = self.hidden_variable(self.types.reference(auto, RefKind::RValue), operand)?;
        let range = self.place_of(Variable::Local(range), span)?;
        let are_members =
            !self.methods_named(range, "begin")?.is_empty() && !self.methods_named(range, "end")?.is_empty();
        let mut ends = Vec::new();
        for name in ["begin", "end"] {
            let end = match *range.ty.kind() {
                TypeKind::Array(_, Some(length)) => {
                    let index = self.int(if ends.is_empty() { 0 } else { length.into() }, self.types.long, span);
                    self.binary(Op::Plus, Operand::Expr(range), Operand::Expr(index), span)?
                }
                _ => self.call_by_protocol(name, are_members, None, range)?,
            };
            let local = self.hidden_variable(auto, Operand::Expr(end))?;
            ends.push(self.place_of(Variable::Local(local), span)?);
        }
        let test = self
            .binary(Op::BangEq, Operand::Expr(ends[0]), Operand::Expr(ends[1]), span)
            .and_then(|test| self.condition(test))?;
        let test = self.full(test);
        let step = self.unary(Op::PlusPlus, ends[0], false, span).and_then(|step| self.discarded(step))?;
        Ok((test, self.full(step), Ok(ends[0])))
    }
}
