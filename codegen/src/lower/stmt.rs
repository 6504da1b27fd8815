//! Statements. Dead ones are walked, since a label inside may be live, but emit nothing.

use inkwell::IntPredicate;
use inkwell::basic_block::BasicBlock;
use inkwell::values::{InstructionOpcode as Op, IntValue};
use rcuda_frontend::stack::deeper;
use rcuda_sema::tree::{Case, Expr, ExprKind, LocalId, Loop, Stmt, Switch, Unroll};

use super::Body;
use super::cleanup::Action;
use super::expr::Want;
use super::flow::{Edge, Outcomes};
use super::function::Variable;
use super::initialise::Destination;
use crate::llvm::{Node, Value, built};
use crate::pipeline::Unrolling;

/// LLVM's time and memory grow with the square of the depth.
const DEEPEST_LOOP: usize = 256;
/// Smaller variables almost always end up in registers, so marking their lifetime would only cost time.
const SMALLEST_MARKED_SLOT: u64 = 32;
/// Every exit from a scope ends each marked lifetime in it, so no more are marked once this many cleanups are pending.
const MOST_CLEANUPS: usize = 64;
/// A longer range of `case` values is tested by comparison.
const LONGEST_LISTED_RANGE: u128 = 64;

/// Where `break` or `continue` goes.
#[derive(Default)]
pub(super) struct Exit<'c> {
    edges: Vec<Edge<'c>>,
    /// The cleanups that stay pending.
    mark: usize,
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn stmt(&mut self, stmt: &'a Stmt<'a>) {
        deeper(|| match *stmt {
            Stmt::Expr(expr) => {
                self.locate_at(expr.span);
                self.discard(expr);
            }
            Stmt::Let { local, init } if self.is_live() => self.declare(local, init),
            Stmt::Defer(expr) => self.frame.cleanups.push(Action::Deferred(expr)),
            Stmt::Block(stmts) => self.scoped(|this| stmts.iter().for_each(|stmt| this.stmt(stmt))),
            Stmt::If { condition, then, otherwise } => self.choose(condition, then, otherwise),
            Stmt::Loop(repeat) => self.repeat(repeat),
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Label(label) => self.label(label),
            Stmt::Goto(label) if self.is_live() => self.goto(label),
            Stmt::Break => self.exit(|this| this.frame.breaks.last_mut()),
            Stmt::Continue => self.exit(|this| this.frame.continues.last_mut()),
            Stmt::Return(value) => self.return_from_frame(value),
            Stmt::Asm(id) if self.is_live() => self.asm(id),
            Stmt::Let { .. } | Stmt::Goto(_) | Stmt::Asm(_) => {}
        });
    }

    fn substatement(&mut self, stmt: &'a Stmt<'a>) {
        self.scoped(|this| this.stmt(stmt));
    }

    fn declare(&mut self, id: LocalId, init: Expr<'a>) {
        let local = &self.program.locals[id];
        if self.shared_table(id).is_some() {
            return;
        }
        self.locate_at(local.span);
        if self.fits_register(id) {
            let value = self.value(init);
            self.frame.variables.insert(id, Variable::Value(value));
            return;
        }
        let place = self.local(id);
        let is_worth_marking =
            self.program.size_of(local.ty) >= SMALLEST_MARKED_SLOT && self.frame.cleanups.mark() < MOST_CLEANUPS;
        if is_worth_marking
            && local.name.is_some()
            && self.options.level > 0
            && !self.frame.survey.bypassed.contains(&id)
        {
            self.ir.intrinsic("llvm.lifetime.start", &[place.pointer.get_type()], &[place.pointer]);
            self.frame.cleanups.push(Action::EndOfLife(place.pointer));
        }
        if let Some(table) = local.table {
            self.copy_table(place, table);
        } else if !matches!(init.kind, ExprKind::Uninit) {
            let to = Destination { is_volatile: local.ty.quals.is_volatile, ..place.into() };
            self.emit(init, Want::Into(to));
        }
    }

    fn located_test(&mut self, condition: Expr<'a>) -> Outcomes<'c> {
        self.locate_at(condition.span);
        self.test(condition)
    }

    /// A chain of `else if` ends in one block, since LLVM takes quadratic time to merge a block for each link.
    fn choose(&mut self, mut condition: Expr<'a>, mut then: &'a Stmt<'a>, mut otherwise: Option<&'a Stmt<'a>>) {
        let mut ends = Vec::new();
        loop {
            let Outcomes { yes, no } = self.located_test(condition);
            self.join(yes, "then");
            self.substatement(then);
            let Some(rest) = otherwise else { break ends.extend(no) };
            ends.extend(self.leave());
            self.join(no, "else");
            match *rest {
                Stmt::If { condition: c, then: t, otherwise: o } => (condition, then, otherwise) = (c, t, o),
                _ => break self.substatement(rest),
            }
        }
        self.join(ends, "endif");
    }

    fn new_exit(&self) -> Exit<'c> {
        Exit { edges: Vec::new(), mark: self.frame.cleanups.mark() }
    }

    fn exit(&mut self, exit: impl for<'s> Fn(&'s mut Self) -> Option<&'s mut Exit<'c>>) {
        let Some(mark) = exit(self).map(|exit| exit.mark) else { return };
        self.unwind(mark);
        let edge = self.leave();
        exit(self).into_iter().for_each(|exit| exit.edges.extend(edge));
    }

    fn repeat(&mut self, repeat: &'a Loop<'a>) {
        // A jump into the body of a dead loop brings the whole loop to life.
        if !self.is_live() && self.frame.survey.labels.is_empty() {
            return;
        }
        if self.frame.continues.len() >= DEEPEST_LOOP {
            return self.error(repeat.span, format!("loops are nested deeper than the limit of {DEEPEST_LOOP}"));
        }
        // `do … while (0)` wraps most statement-like macros, and is no loop.
        let runs_once = !repeat.tests_first && repeat.condition.is_some_and(is_false);
        let head = (!runs_once).then(|| self.new_block("loop"));
        if let Some(head) = head {
            self.link([], head);
            self.resume(head);
        }
        let (mut done, continued) = (self.new_exit(), self.new_exit());
        if repeat.tests_first {
            self.loop_test(repeat.condition, &mut done);
        }
        self.frame.breaks.push(done);
        self.frame.continues.push(continued);
        self.substatement(&repeat.body);
        let continued = self.frame.continues.pop().unwrap_or_default();
        let mut done = self.frame.breaks.pop().unwrap_or_default();
        self.join(continued.edges, "next");
        if let Some(step) = repeat.step {
            self.locate_at(step.span);
            self.discard(step);
        }
        if !repeat.tests_first {
            self.loop_test(repeat.condition, &mut done);
        }
        if let Some(head) = head.filter(|_| self.is_live()) {
            let latch = built(self.ir.builder.build_unconditional_branch(head));
            let request = match repeat.unroll {
                Unroll::Unspecified => Unrolling::Nothing,
                Unroll::Full => Unrolling::Full,
                Unroll::Count(count) => Unrolling::Count(count),
            };
            request.make(self.ir, Node::of(latch));
            self.suspend();
        }
        self.join(done.edges, "done");
    }

    fn loop_test(&mut self, condition: Option<Expr<'a>>, done: &mut Exit<'c>) {
        if let Some(condition) = condition {
            let Outcomes { yes, no } = self.located_test(condition);
            done.edges.extend(no);
            self.join(yes, "body");
        }
    }

    fn switch(&mut self, switch: &'a Switch<'a>) {
        self.locate_at(switch.value.span);
        let value = self.value(switch.value);
        let mut done = self.new_exit();
        if self.is_live() {
            let cases: Vec<_> = switch.cases.iter().flat_map(|case| self.list_case(value, case)).collect();
            let default = switch.default.map_or(self.limbo(), |label| self.label_block(label));
            if self.is_live() {
                built(self.ir.builder.build_switch(value.into_int_value(), default, &cases));
            }
            done.edges.extend(self.suspend().filter(|_| switch.default.is_none()).map(|at| Edge::Successor(at, 0)));
        }
        self.frame.breaks.push(done);
        self.substatement(&switch.body);
        let done = self.frame.breaks.pop().unwrap_or_default();
        self.join(done.edges, "done");
    }

    /// The entries of a case in the jump table. A long range has none, and is tested here and now.
    fn list_case(&mut self, value: Value<'c>, case: &Case) -> Vec<(IntValue<'c>, BasicBlock<'c>)> {
        let (ir, ty, target) = (self.ir, value.get_type(), self.label_block(case.label));
        let span = case.high.wrapping_sub(case.low);
        if case.high < case.low || span.cast_unsigned() < LONGEST_LISTED_RANGE {
            return (case.low..=case.high).map(|entry| (ir.int(ty, entry).into_int_value(), target)).collect();
        }
        let position = ir.binary(Op::Sub, value, ir.int(ty, case.low));
        let Outcomes { yes, no } = self.branch(ir.compare(IntPredicate::ULE, position, ir.int(ty, span)));
        self.link(yes, target);
        self.join(no, "cases");
        Vec::new()
    }
}

fn is_false(condition: Expr) -> bool {
    match condition.kind {
        ExprKind::Convert(operand) => matches!(operand.kind, ExprKind::Int(0)),
        kind => matches!(kind, ExprKind::Int(0)),
    }
}
