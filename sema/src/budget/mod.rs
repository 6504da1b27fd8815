//! One limit on all the work of an analysis, which bounds its time and memory.
//!
//! A few lines can ask for any amount of work: templates, default arguments and packs all multiply. So the arena's
//! bytes are counted, and whatever searches or allocates elsewhere adds what it costs. Nothing reads a clock, so a
//! file gets the same verdict on every machine.

#[cfg(test)]
mod tests;

use std::cell::Cell;

use rcuda_frontend::token::Span;

use crate::context::{R, Sema};

/// The units that any file may use. One is about a byte, or a few nanoseconds.
const BASE_UNITS: u64 = 1_800_000_000;
/// What each token adds to that, so that mere length is never refused.
const UNITS_PER_TOKEN: u64 = 256;

/// A kind of work, and its cost in units.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    /// Passing over one entry of a list.
    Glance = 3,
    /// Searching one scope, trying one overload, or parsing or analysing one construct.
    Step = 24,
    /// Keeping a scope, a declaration or an error.
    Record = 400,
}

pub(crate) struct Budget {
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub fn new(tokens: usize) -> Self {
        Self { limit: BASE_UNITS + UNITS_PER_TOKEN * tokens as u64, spent: Cell::new(0) }
    }
}

impl Sema<'_> {
    /// Counts work, for the next [`Self::step`] to judge.
    pub fn spend(&self, work: Work, count: usize) {
        self.budget.spent.set(self.budget.spent.get() + work as u64 * count as u64);
    }

    /// Counts one step, and ends the analysis if it is past the limit. Every recursion that can multiply takes one.
    pub fn step(&mut self, span: Span) -> R<()> {
        self.spend(Work::Step, 1);
        if self.units_used() > self.budget.limit {
            return self.overspent(span);
        }
        Ok(())
    }

    fn units_used(&self) -> u64 {
        self.budget.spent.get() + (self.arena.allocated_bytes() - self.arena.chunk_capacity()) as u64
    }

    #[cold]
    fn overspent(&mut self, span: Span) -> R<()> {
        self.fatal(span, format!("analysing this file takes more work than the limit of {} units", self.budget.limit))
    }
}
