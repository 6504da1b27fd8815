//! Gives a phi and the values that it takes one register where their lives do not overlap, which spares the moves.
//!
//! A life runs from a register's first mention to its last, and on to the end of each loop that starts in between.
//! Each line has two times: one at which it reads, and one at which it writes.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use rustc_hash::FxHashMap;

use super::code::{Code, Operand, Register};

/// A phi's register, and what an edge sets it to.
pub type Move<'m> = (Register, Operand<'m>);

/// The lives of the registers that moves mention.
#[derive(Default)]
pub struct Lives {
    /// For the first line of each loop, the last line that branches to it.
    ways_back: BTreeMap<usize, usize>,
    /// For each register that is in no other, the start and the end of its life and of those of the registers in it.
    times: FxHashMap<Register, BTreeMap<usize, usize>>,
}

impl Lives {
    /// All loops come before any register.
    pub fn add_loop(&mut self, first_line: usize, last_line: usize) {
        let known = self.ways_back.entry(first_line).or_default();
        *known = last_line.max(*known);
    }

    /// A phi has its value before the first line of its block.
    pub fn add_phi(&mut self, code: &Code, phi: Register, first_line: usize) {
        self.add(code, phi, 2 * first_line);
    }

    fn add(&mut self, code: &Code, register: Register, start: usize) {
        let Some(extent) = code.extent(register).filter(|_| !self.times.contains_key(&register)) else { return };
        let mut last = extent.last;
        for (&header, &latch) in self.ways_back.range((Excluded(start / 2), Unbounded)) {
            if header > last {
                break;
            }
            last = last.max(latch);
        }
        self.times.insert(register, BTreeMap::from([(start, start.max(2 * last))]));
    }

    /// Makes a move needless, if that is safe. All phis have been added.
    pub fn merge(&mut self, code: &mut Code, (phi, source): Move) {
        let (phi, Operand::Register(source)) = (code.merged(phi), code.resolve(source)) else { return };
        let Some(extent) = code.extent(source).filter(|_| source != phi && source.class == phi.class) else { return };
        self.add(code, source, 2 * extent.first + usize::from(!code.is_set_early(source)));
        let [few, many] =
            if self.times[&source].len() <= self.times[&phi].len() { [source, phi] } else { [phi, source] };
        if !self.times[&few].iter().any(|(&start, &end)| self.overlaps(many, start, end)) {
            let times = self.times.remove(&few).unwrap_or_default();
            self.times.entry(many).or_default().extend(times);
            code.merge(few, many);
        }
    }

    /// Whether a phi's register may hold something that is needed from this line on.
    pub fn is_needed_at(&self, phi: Register, line: usize) -> bool {
        self.overlaps(phi, 2 * line, 2 * line)
    }

    fn overlaps(&self, register: Register, start: usize, end: usize) -> bool {
        self.times[&register].range(..=end).next_back().is_some_and(|(_, &own_end)| own_end >= start)
    }
}
