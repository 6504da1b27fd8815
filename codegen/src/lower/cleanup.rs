//! What runs when control leaves a block or a full-expression. There are no exceptions, so each exit gets a copy.

use rcuda_sema::tree::Expr;

use super::Body;
use super::expr::{Got, Want};
use super::place::Place;
use crate::llvm::Value;

/// How many deferred expressions and full-expressions are open at some point of a function.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    pub deferred: u32,
    pub full_expressions: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Action<'a, 'c> {
    Deferred(Expr<'a>),
    /// Destroys a temporary; if it may not have been made, only while the flag is set.
    Temporary(Expr<'a>, Option<Place<'c>>),
    /// Frees a stack slot for reuse.
    EndOfLife(Value<'c>),
}

#[derive(Default)]
pub(super) struct Cleanups<'a, 'c> {
    /// Each with the depth just after it was added.
    pending: Vec<(Action<'a, 'c>, Depth)>,
    depth: Depth,
    /// Whether the current position runs only on some paths through its full-expression.
    is_conditional: bool,
}

impl<'a, 'c> Cleanups<'a, 'c> {
    pub fn mark(&self) -> usize {
        self.pending.len()
    }

    pub fn push(&mut self, action: Action<'a, 'c>) {
        self.depth.deferred += u32::from(matches!(action, Action::Deferred(_)));
        self.pending.push((action, self.depth));
    }

    /// The mark that a jump to a label at `depth` unwinds to.
    pub fn mark_at(&self, depth: Depth) -> usize {
        let stays = |at: Depth| at.deferred <= depth.deferred && at.full_expressions <= depth.full_expressions;
        self.pending.partition_point(|&(_, at)| stays(at))
    }
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// Runs the cleanups above `mark`, latest first, and leaves them pending for other exits.
    pub(super) fn unwind(&mut self, mark: usize) {
        for index in (mark..self.frame.cleanups.mark()).rev() {
            if self.is_live() {
                self.clean(self.frame.cleanups.pending[index].0);
            }
        }
    }

    fn clean(&mut self, action: Action<'a, 'c>) {
        match action {
            Action::Deferred(expr) | Action::Temporary(expr, None) => self.discard(expr),
            Action::Temporary(expr, Some(flag)) => {
                let unset = self.ir.bool(false);
                let is_set = self.branch(self.ir.load(unset.get_type(), flag.pointer, 1));
                self.join(is_set.yes, "destroy");
                self.ir.store(unset, flag.pointer, 1);
                self.discard(expr);
                self.join(is_set.no, "destroyed");
            }
            Action::EndOfLife(slot) => _ = self.ir.intrinsic("llvm.lifetime.end", &[slot.get_type()], &[slot]),
        }
    }

    /// Runs `emit`, and then the cleanups that it added.
    pub(super) fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let cleanups = &mut self.frame.cleanups;
        let (mark, depth, is_conditional) = (cleanups.mark(), cleanups.depth, cleanups.is_conditional);
        cleanups.is_conditional = false;
        let result = emit(self);
        self.unwind(mark);
        let cleanups = &mut self.frame.cleanups;
        cleanups.pending.truncate(mark);
        (cleanups.depth, cleanups.is_conditional) = (depth, is_conditional);
        result
    }

    pub(super) fn full_expression(&mut self, operand: Expr<'a>, want: Want<'c>) -> Got<'c> {
        self.scoped(|this| {
            this.frame.cleanups.depth.full_expressions += 1;
            this.emit(operand, want)
        })
    }

    /// Runs `emit` for code that only some paths through the full-expression take.
    pub(super) fn conditionally<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame.cleanups.is_conditional, true);
        let result = emit(self);
        self.frame.cleanups.is_conditional = outer;
        result
    }

    /// Arranges for a temporary, which has just been made, to be destroyed.
    pub(super) fn destroy_later(&mut self, cleanup: Expr<'a>) {
        let flag = self.frame.cleanups.is_conditional.then(|| {
            let flag = self.slot(self.ir.int_type(1), 1);
            self.at_entry(|this| this.ir.store(this.ir.bool(false), flag.pointer, 1));
            self.ir.store(self.ir.bool(true), flag.pointer, 1);
            flag
        });
        self.frame.cleanups.push(Action::Temporary(cleanup, flag));
    }
}
