//! Execution of statements. A jump enters a statement from its top, passing over all that precedes the label.

use rcuda_frontend::stack::deeper;

use super::machine::{Datum, Eval, JUMP_STEPS, Machine, Place};
use super::number::IntFormat;
use crate::tree::{Expr, LabelId, Loop, Stmt, Switch};

/// How a statement ended.
pub enum Flow {
    Next,
    Break,
    Continue,
    Goto(LabelId),
    Return(Datum),
}

/// The deferred expressions of a block, each with the index of its statement.
type Deferred<'a> = Vec<(usize, Expr<'a>)>;

impl<'a> Machine<'_, 'a> {
    /// Runs a block, from the label `entry` if there is one.
    pub fn block(&mut self, stmts: &[Stmt<'a>], entry: Option<LabelId>) -> Eval<Flow> {
        let mut deferred = Vec::new();
        let flow = self.sequence(stmts, entry, &mut deferred)?;
        self.unwind(&mut deferred, 0)?;
        Ok(flow)
    }

    pub fn statement_expression(
        &mut self,
        stmts: &[Stmt<'a>],
        result: Option<Expr<'a>>,
        destination: Option<Place>,
    ) -> Eval<Datum> {
        let mut deferred = Vec::new();
        let Flow::Next = self.sequence(stmts, None, &mut deferred)? else {
            return self.fail("control leaves a statement expression");
        };
        let value = result.map_or(Ok(Datum::Nothing), |result| self.evaluate(result, destination))?;
        self.unwind(&mut deferred, 0)?;
        Ok(value)
    }

    fn sequence(&mut self, stmts: &[Stmt<'a>], entry: Option<LabelId>, deferred: &mut Deferred<'a>) -> Eval<Flow> {
        let mut flow = entry.map_or(Flow::Next, Flow::Goto);
        let mut index = 0;
        loop {
            let entry = match flow {
                Flow::Next => None,
                Flow::Goto(label) => {
                    let Some(target) = self.find_label(stmts, label)? else { return Ok(flow) };
                    self.spend(JUMP_STEPS)?;
                    self.unwind(deferred, target)?;
                    index = target;
                    Some(label)
                }
                _ => return Ok(flow),
            };
            let Some(stmt) = stmts.get(index) else { return Ok(flow) };
            if let Stmt::Defer(expr) = *stmt {
                deferred.push((index, expr));
            }
            flow = self.execute(stmt, entry)?;
            index += 1;
        }
    }

    /// Evaluates what the statements from `index` on have deferred.
    fn unwind(&mut self, deferred: &mut Deferred<'a>, index: usize) -> Eval<()> {
        while let Some((_, expr)) = deferred.pop_if(|(at, _)| *at >= index) {
            self.value(expr)?;
        }
        Ok(())
    }

    /// The index of the statement that is or contains `label`.
    fn find_label(&mut self, stmts: &[Stmt<'a>], label: LabelId) -> Eval<Option<usize>> {
        for (index, stmt) in stmts.iter().enumerate() {
            if self.contains_label(stmt, label)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn contains_label(&mut self, stmt: &Stmt<'a>, label: LabelId) -> Eval<bool> {
        self.spend(1)?;
        deeper(|| match *stmt {
            Stmt::Label(found) => Ok(found == label),
            Stmt::Block(stmts) => Ok(self.find_label(stmts, label)?.is_some()),
            Stmt::If { then, otherwise, .. } => Ok(self.contains_label(then, label)?
                || otherwise.map_or(Ok(false), |otherwise| self.contains_label(otherwise, label))?),
            Stmt::Loop(Loop { body, .. }) | Stmt::Switch(Switch { body, .. }) => self.contains_label(body, label),
            _ => Ok(false),
        })
    }

    fn execute(&mut self, stmt: &Stmt<'a>, entry: Option<LabelId>) -> Eval<Flow> {
        self.spend(1)?;
        deeper(|| match *stmt {
            Stmt::Expr(expr) => self.value(expr).map(|_| Flow::Next),
            Stmt::Let { local, init } => {
                let storage = self.declare(local);
                self.initialize(storage.into(), init).map(|()| Flow::Next)
            }
            Stmt::Defer(_) | Stmt::Label(_) => Ok(Flow::Next),
            Stmt::Block(stmts) => self.block(stmts, entry),
            Stmt::If { condition, then, otherwise } => {
                let holds = match entry {
                    Some(label) => self.contains_label(then, label)?,
                    None => self.truth(condition)?,
                };
                let chosen = if holds { Some(then) } else { otherwise };
                chosen.map_or(Ok(Flow::Next), |chosen| self.execute(chosen, entry))
            }
            Stmt::Loop(stmt) => self.repeat(stmt, entry),
            Stmt::Switch(stmt) => self.switch(stmt, entry),
            Stmt::Goto(label) => Ok(Flow::Goto(label)),
            Stmt::Break => Ok(Flow::Break),
            Stmt::Continue => Ok(Flow::Continue),
            Stmt::Return(None) => Ok(Flow::Return(Datum::Nothing)),
            Stmt::Return(Some(value)) => self.evaluate(value, self.frame.result).map(Flow::Return),
            Stmt::Asm(asm) => {
                self.span = self.program().asms[asm].span;
                self.fail("inline assembly cannot run at compile time")
            }
        })
    }

    fn repeat(&mut self, stmt: &Loop<'a>, mut entry: Option<LabelId>) -> Eval<Flow> {
        let mut tests = stmt.tests_first && entry.is_none();
        while !tests || stmt.condition.map_or(Ok(true), |condition| self.truth(condition))? {
            self.spend(JUMP_STEPS)?;
            match self.execute(&stmt.body, entry.take())? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => break,
                flow => return Ok(flow),
            }
            if let Some(step) = stmt.step {
                self.value(step)?;
            }
            tests = true;
        }
        Ok(Flow::Next)
    }

    fn switch(&mut self, stmt: &Switch<'a>, mut entry: Option<LabelId>) -> Eval<Flow> {
        if entry.is_none() {
            let value = self.int(stmt.value)?;
            self.spend(stmt.cases.len() as u64 / JUMP_STEPS)?;
            entry = IntFormat::of(self.repr(stmt.value.ty)).and_then(|format| format.choose(stmt, value));
        }
        if entry.is_none() {
            return Ok(Flow::Next);
        }
        Ok(match self.execute(&stmt.body, entry)? {
            Flow::Break => Flow::Next,
            flow => flow,
        })
    }
}
