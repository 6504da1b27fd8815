//! The loops of a function and how they count, as far as their shape shows.
//!
//! The answers only steer which loops LLVM is asked to unroll. A wrong one costs time, never correctness.

use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::Node;

/// Work on loops takes time in proportion to a function's loops times its blocks. Past this, they are left alone.
const MOST_WORK: usize = 2_000_000;
/// So are loops that on average nest deeper than this, since LLVM's time grows with a power of their depth.
const MOST_MEAN_DEPTH: usize = 32;

pub struct Loop<'c> {
    pub header: Node<'c>,
    /// The branch back to the header, which holds the loop's properties.
    pub latch: Node<'c>,
    /// With those of inner loops.
    pub blocks: FxHashSet<Node<'c>>,
}

/// A variable that a loop steps by the same amount each time, until it meets a fixed bound.
pub struct Counter<'c> {
    start: Node<'c>,
    step: Node<'c>,
    bound: Node<'c>,
    never_wraps: bool,
}

/// One loop for each branch back to an earlier block, inner loops first.
pub fn find<'c>(function: FunctionValue<'c>) -> Vec<Loop<'c>> {
    let mut predecessors = FxHashMap::<_, Vec<_>>::default();
    let (mut is_open, mut back_edges) = (FxHashMap::default(), Vec::new());
    let mut path = Vec::from_iter(Node::of(function).blocks().next().map(|entry| (entry, successors(entry))));
    while let Some((block, rest)) = path.last_mut() {
        let (block, next) = (*block, rest.next());
        is_open.insert(block, next.is_some());
        let Some(next) = next else {
            path.pop();
            continue;
        };
        predecessors.entry(next).or_default().push(block);
        match is_open.get(&next) {
            Some(true) => back_edges.push((block, next)),
            Some(false) => {}
            None => path.push((next, successors(next))),
        }
    }
    if back_edges.len() * is_open.len() > MOST_WORK {
        return Vec::new();
    }
    let enclose = |(latch, header): (Node<'c>, Node<'c>)| {
        let (mut blocks, mut pending) = (FxHashSet::from_iter([header]), vec![latch]);
        while let Some(block) = pending.pop() {
            if blocks.insert(block) {
                pending.extend(predecessors.get(&block).into_iter().flatten());
            }
        }
        Loop { header, latch: latch.terminator(), blocks }
    };
    let mut loops = Vec::from_iter(back_edges.into_iter().map(enclose));
    if loops.iter().map(|found| found.blocks.len()).sum::<usize>() > MOST_MEAN_DEPTH * is_open.len() {
        return Vec::new();
    }
    loops.sort_by_key(|found| found.blocks.len());
    loops
}

fn successors(block: Node) -> impl Iterator<Item = Node> {
    block.terminator().successors()
}

impl<'c> Loop<'c> {
    /// In no fixed order.
    pub fn instructions(&self) -> impl Iterator<Item = Node<'c>> {
        self.blocks.iter().copied().flat_map(Node::instructions)
    }

    pub fn contains(&self, value: Node<'c>) -> bool {
        value.block().is_some_and(|block| self.blocks.contains(&block))
    }

    /// The blocks from which the loop can be left.
    pub fn exits(&self) -> impl Iterator<Item = Node<'c>> {
        self.blocks.iter().copied().filter(|&block| successors(block).any(|next| !self.blocks.contains(&next)))
    }

    /// Whether the loop holds no other, and is left only by its latch.
    pub fn is_plain(&self, all: &[Self]) -> bool {
        all.iter().all(|other| other.latch == self.latch || !self.blocks.contains(&other.header))
            && self.exits().all(|block| Some(block) == self.latch.block())
    }

    /// The counter that the latch tests. Loops have that form once they are rotated.
    pub fn counter(&self) -> Option<Counter<'c>> {
        let test = self.latch.inputs().next().filter(|test| test.operation() == Some(Op::ICmp))?;
        let (tested, bound) = self.inside_and_outside(test)?;
        let is_phi = |value: Node<'c>| value.operation() == Some(Op::Phi) && value.block() == Some(self.header);
        let phi = [tested].into_iter().chain(tested.inputs()).find(|&value| is_phi(value))?;
        let (next, start) = self.inside_and_outside(phi)?;
        let (stepped, step) = self.inside_and_outside(next).filter(|_| next.operation() == Some(Op::Add))?;
        let counter = Counter { start, step, bound, never_wraps: next.never_wraps(true) || next.never_wraps(false) };
        (stepped == phi && (tested == phi || tested == next)).then_some(counter)
    }

    /// The two operands of an instruction, if the loop computes exactly one of them.
    fn inside_and_outside(&self, instruction: Node<'c>) -> Option<(Node<'c>, Node<'c>)> {
        let [first, second] = Vec::from_iter(instruction.inputs())[..] else { return None };
        match (self.contains(first), self.contains(second)) {
            (true, false) => Some((first, second)),
            (false, true) => Some((second, first)),
            _ => None,
        }
    }
}

impl Counter<'_> {
    /// The number of trips, give or take one, if it is a constant.
    pub fn trips(&self) -> Option<u64> {
        let distance = self.bound.integer()?.abs_diff(self.start.integer()?);
        Some(distance.checked_div(self.step.integer()?.unsigned_abs())?.saturating_add(1))
    }

    /// Whether the number of trips can be worked out before the first.
    pub fn is_predictable(&self) -> bool {
        self.never_wraps || self.step.integer().is_some_and(|step| step.unsigned_abs().is_power_of_two())
    }

    /// Whether working it out takes a 64-bit division, which costs more than most loops could gain.
    pub fn needs_long_division(&self) -> bool {
        !self.step.is_constant() && self.step.bits() != Some(32)
    }

    /// Whether the number of trips plainly depends on a variable.
    pub fn is_open_ended(&self) -> bool {
        let is_parameter = self.bound.operation().is_none() && !self.bound.is_constant();
        is_parameter || !self.step.is_constant() || self.start.is_constant() != self.bound.is_constant()
    }
}
