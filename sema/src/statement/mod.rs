//! Statements. Each is parsed and analysed in turn, and appended to the current block.
//!
//! One that fails is reported, or in host code kept for later, and stands in the tree as a refusal.

mod body;
mod jumps;
mod loops;

use rcuda_frontend::diagnostic::{Diagnostic, Warning};
use rcuda_frontend::parse::{MAX_NESTING, Place};
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Op, Statement, Tokens};
use rcuda_frontend::token::{Keyword, Span, TokenKind};

use crate::context::{R, Sema, Stop};
use crate::names::ScopeKind;
use crate::tree::*;

/// What is known of the function whose body is being analysed.
#[derive(Default)]
pub(crate) struct BodyState<'a> {
    pub function: Option<FunctionId>,
    /// Its own `this`, which in a lambda points to the closure.
    pub this: Option<LocalId>,
    /// The context's count of dependent uses when the current statement began.
    pub uses_before_statement: u32,
    /// The warnings that hold if their expressions turn out to be live.
    pub suspects: Vec<Diagnostic>,
    /// The return type as it was written, if that has an `auto`.
    deduced_result: Option<Ty<'a>>,
    /// The statements of all open blocks.
    stmts: Vec<Stmt<'a>>,
    depth: u32,
    jumps: jumps::Jumps<'a>,
}

impl<'a> Sema<'a> {
    pub fn emit(&mut self, stmt: Stmt<'a>) {
        self.cx.body.stmts.push(stmt);
    }

    pub fn emit_discarded(&mut self, expr: Expr<'a>) -> R<()> {
        let expr = self.discarded(expr).map(|expr| self.full(expr))?;
        self.emit(Stmt::Expr(expr));
        Ok(())
    }

    /// Gives the statements that `work` emits, whose variables die at their end.
    fn collect<V>(&mut self, work: impl FnOnce(&mut Self) -> R<V>) -> R<(&'a [Stmt<'a>], V)> {
        let (start, cleanups) = (self.cx.body.stmts.len(), self.cx.body.jumps.cleanups.len());
        let result = deeper(|| work(self));
        let stmts = self.slice(&self.cx.body.stmts[start..]);
        self.cx.body.stmts.truncate(start);
        self.cx.body.jumps.leave_block(cleanups);
        result.map(|value| (stmts, value))
    }

    /// Like [`Self::collect`], in a scope of its own.
    fn scoped<V>(&mut self, at: Span, work: impl FnOnce(&mut Self) -> R<V>) -> R<(&'a [Stmt<'a>], V)> {
        if self.cx.body.depth >= MAX_NESTING {
            return self.too_deep(at);
        }
        let scope = self.new_scope(ScopeKind::Block);
        self.cx.body.depth += 1;
        let result = self.in_scope(scope, |s| s.collect(work));
        self.cx.body.depth -= 1;
        result
    }

    fn emit_scoped(&mut self, at: Span, work: impl FnOnce(&mut Self) -> R<()>) -> R<()> {
        let (stmts, ()) = self.scoped(at, work)?;
        self.emit(Stmt::Block(stmts));
        Ok(())
    }

    /// Statements up to a `}`, which it takes, or to the end of the range.
    fn statements(&mut self, tokens: &mut Tokens<'a>) {
        while !tokens.is_empty() && !tokens.eat(TokenKind::RBrace) && !self.has_given_up() {
            self.statement(tokens);
        }
    }

    /// The statement under an `if` or a loop.
    fn substatement(&mut self, tokens: &mut Tokens<'a>) -> R<Stmt<'a>> {
        let work = |s: &mut Self, tokens: &mut Tokens<'a>| {
            s.statement(tokens);
            Ok(())
        };
        // An `else if` declares nothing in a scope of its own, so a long chain does not count as nesting.
        let (stmts, ()) = match tokens.kind() {
            TokenKind::LBrace => self.collect(|s| work(s, tokens))?,
            _ if tokens.is(Keyword::If) && tokens.previous().kind == TokenKind::Keyword(Keyword::Else) => {
                self.collect(|s| work(s, tokens))?
            }
            _ => self.scoped(tokens.peek().span(), |s| work(s, tokens))?,
        };
        Ok(if let [only @ (Stmt::Block(_) | Stmt::Expr(_) | Stmt::If { .. })] = stmts {
            *only
        } else {
            Stmt::Block(stmts)
        })
    }

    /// One statement, with its labels.
    fn statement(&mut self, tokens: &mut Tokens<'a>) {
        loop {
            let start = *tokens;
            self.cx.body.uses_before_statement = self.cx.dependent_uses;
            match self.try_statement(tokens) {
                Ok(true) if !matches!(tokens.kind(), TokenKind::RBrace | TokenKind::End) => {}
                Ok(_) => return,
                Err(stop) => {
                    let span = start.peek().span();
                    let id = self.error_of(stop, span);
                    self.resume(id, start, tokens, Tokens::skip_statement);
                    let refused = self.refuse(
                        if stop == Stop::EmptyPack { stop } else { Stop::Error(id) },
                        self.types.void,
                        start.until(*tokens).span(),
                    );
                    return self.emit(Stmt::Expr(refused));
                }
            }
        }
    }

    /// Deals with an error in a body, and gives an expression of type `ty` that stands for what failed.
    fn refuse(&mut self, stop: Stop, ty: Ty<'a>, span: Span) -> Expr<'a> {
        let id = self.error_of(stop, span);
        self.cx.has_cleanups = false;
        if let Some(function) = self.cx.body.function {
            self.functions[function].error.get_or_insert(id);
        }
        let is_for_both = self.current_execution() == Some(Execution::HostDevice);
        match stop {
            // This is a lambda in the expansion of an empty pack, and will be thrown away.
            Stop::EmptyPack => {}
            _ if self.cx.is_host || is_for_both && self.is_opaque_error(id) => self.note_host_failure(span, id),
            _ => self.report(id),
        }
        self.prvalue(ExprKind::Refused(id), ty, span)
    }

    /// Gives whether it was only a label or a pragma, so that its statement is still to come.
    fn try_statement(&mut self, tokens: &mut Tokens<'a>) -> R<bool> {
        let span = tokens.peek().span();
        self.step(span)?;
        self.check_qualifier(*tokens)?;
        match self.parse(tokens, |p| p.statement())? {
            Statement::Empty => {}
            Statement::Expr(expr) => self.expr(expr).and_then(|expr| self.emit_discarded(expr))?,
            Statement::Declaration => self.declaration(tokens)?,
            Statement::Block => self.emit_scoped(span, |s| {
                s.statements(tokens);
                Ok(())
            })?,
            Statement::If { is_constexpr, header } => {
                self.with_header(header, |s, header| s.if_statement(is_constexpr, header, tokens))?
            }
            Statement::Switch(header) => self.with_header(header, |s, header| s.switch_statement(header, tokens))?,
            head @ (Statement::While(_) | Statement::For(_) | Statement::Do) => {
                self.loop_statement(head, Unroll::Unspecified, tokens, span)?
            }
            Statement::Unroll(count) => return self.unrolled_statement(count, tokens),
            Statement::Case(low, high) => return self.case_label(Some((low, high)), span).map(|()| true),
            Statement::Default => return self.case_label(None, span).map(|()| true),
            Statement::Label(name) => return self.label(name).map(|()| true),
            Statement::Goto(name) => self.goto(name),
            Statement::Break => self.loop_exit(Stmt::Break, span)?,
            Statement::Continue => self.loop_exit(Stmt::Continue, span)?,
            Statement::Return(value) => self.return_statement(value, span)?,
            Statement::Asm(asm) => self.asm_statement(asm, span.to(tokens.previous().span()))?,
            Statement::Try => self.try_block(tokens, span)?,
        }
        Ok(false)
    }

    /// The blocks are analysed only for the kernels that they launch.
    fn try_block(&mut self, tokens: &mut Tokens<'a>, span: Span) -> R<()> {
        let id = self.refusal(Diagnostic::error(span, "'try' cannot be used in device code"));
        self.emit(Stmt::Expr(self.prvalue(ExprKind::Refused(id), self.types.void, span)));
        self.statement(tokens);
        while tokens.eat_keyword(Keyword::Catch) {
            tokens.skip();
            let was_host = std::mem::replace(&mut self.cx.is_host, true);
            self.statement(tokens);
            self.cx.is_host = was_host;
        }
        Ok(())
    }

    /// Runs any init-statement in the parentheses of an `if` or `switch`, and then `work` on the rest.
    fn with_header(&mut self, mut header: Tokens<'a>, work: impl FnOnce(&mut Self, Tokens<'a>) -> R<()>) -> R<()> {
        let has_initializer = count_semicolons(header) > 0;
        if !has_initializer && !self.is_declaration(header) {
            return work(self, header);
        }
        self.emit_scoped(header.span(), |s| {
            if has_initializer {
                s.statement(&mut header);
            }
            work(s, header)
        })
    }

    fn is_declaration(&mut self, mut tokens: Tokens<'a>) -> bool {
        self.is_cxx() && self.parse(&mut tokens, |p| Ok(p.at_declaration())) == Ok(true)
    }

    /// The expression in a statement's parentheses as `analyse` makes it, or the variable that they declare.
    fn header_expr(
        &mut self,
        mut header: Tokens<'a>,
        analyse: fn(&mut Self, &'a ast::Expr<'a>) -> R<Expr<'a>>,
    ) -> R<Expr<'a>> {
        if !self.is_declaration(header) {
            return self.parse_all(header, |p| p.expression()).and_then(|expr| analyse(self, expr));
        }
        let (specifiers, declarator) =
            self.parse(&mut header, |p| Ok((p.specifiers(Place::Block)?, p.declarator(Place::Block)?)))?;
        let declaration = self.alloc(ast::TypeId { specifiers, declarator, span: declarator.span });
        let variable = self.base_type(&specifiers).and_then(|base| {
            self.local_variable(declaration, base, &mut |s| {
                s.parse_all(header, |p| p.initializer()).and_then(|init| s.init_of(init))
            })
        });
        let variable = declarator.name.map_or(variable, |name| self.poison(name, variable))?;
        self.place_of(variable, declarator.span)
    }

    /// The expression that an `if` or a loop tests.
    fn tested_expr(&mut self, syntax: &'a ast::Expr<'a>) -> R<Expr<'a>> {
        let expr = self.expr(syntax)?;
        if let ast::ExprKind::Binary(op @ (Op::Assign | Op::PipeEq), ..) = syntax.kind {
            let meant = if op == Op::Assign { "==" } else { "!=" };
            let message = format!("this condition assigns; write '{meant}' to compare, or put it in more parentheses");
            self.warn(Warning::Parentheses, syntax.span, message);
        }
        Ok(expr)
    }

    /// A condition as a full-expression. If it fails, what it guards is still analysed.
    fn test(&mut self, header: Tokens<'a>) -> Expr<'a> {
        match self.header_expr(header, Self::tested_expr).and_then(|expr| self.condition(expr)) {
            Ok(condition) => self.full(condition),
            Err(stop) => self.refuse(stop, self.types.bool, header.span()),
        }
    }

    fn if_statement(&mut self, is_constexpr: bool, header: Tokens<'a>, tokens: &mut Tokens<'a>) -> R<()> {
        let condition = if is_constexpr { self.unevaluated(|s| s.test(header)) } else { self.test(header) };
        // The library tests the target with a plain `if`, so that it reads the same in C.
        let literal = if self.is_library(header.peek().pos) { self.literal_of(condition) } else { None };
        let known = match literal {
            Some(literal) => Some(matches!(literal.kind, ExprKind::Int(1))),
            None => is_constexpr
                .then(|| self.integer_of(condition, "the condition of 'if constexpr'"))
                .transpose()?
                .map(|value| value != 0),
        };
        let branch = |s: &mut Self, tokens: &mut Tokens<'a>, is_taken: bool| {
            let start = *tokens;
            if known.is_none_or(|known| known == is_taken) {
                return s.substatement(tokens).map(Some);
            }
            tokens.skip_statement();
            s.settle_all(start.until(*tokens));
            Ok(None)
        };
        let then = branch(self, tokens, true)?;
        let otherwise = if tokens.eat_keyword(Keyword::Else) { branch(self, tokens, false)? } else { None };
        match (known, then) {
            (None, Some(then)) => self.emit(Stmt::If {
                condition,
                then: self.alloc(then),
                otherwise: otherwise.map(|stmt| self.alloc(stmt)),
            }),
            _ => then.or(otherwise).into_iter().for_each(|taken| self.emit(taken)),
        }
        Ok(())
    }

    /// `({ … })`
    pub fn statement_expression(&mut self, mut tokens: Tokens<'a>, span: Span) -> R<Expr<'a>> {
        if self.cx.body.function.is_none() {
            return self.error(span, "a statement expression belongs in a function");
        }
        let outer = std::mem::take(&mut self.cx.has_cleanups);
        let block = self.scoped(span, |s| {
            while !tokens.is_empty() && !s.has_given_up() {
                let mut ahead = tokens;
                match s.parse(&mut ahead, |p| p.statement()) {
                    Ok(Statement::Expr(last)) if ahead.is_empty() => {
                        return s.value(last).map(|value| Some(s.full(value)));
                    }
                    Ok(Statement::Label(name)) => s.label(name).map(|()| tokens = ahead)?,
                    _ => s.statement(&mut tokens),
                }
            }
            Ok(None)
        });
        self.cx.has_cleanups = outer;
        let (stmts, result) = block?;
        Ok(self.prvalue(ExprKind::Block { stmts, result }, result.map_or(self.types.void, |result| result.ty), span))
    }
}

/// The semicolons outside brackets.
fn count_semicolons(mut tokens: Tokens) -> usize {
    let mut count = 0;
    while !tokens.is_empty() {
        count += usize::from(tokens.kind() == TokenKind::Semi);
        tokens.skip();
    }
    count
}
