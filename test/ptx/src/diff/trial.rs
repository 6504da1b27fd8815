//! Runs both builds of a kernel on the inputs of one plan.

use super::memory::{Image, Memory, Stores, locate, region};
use super::pair::Pair;
use super::plan::Plan;
use crate::machine::{self, Run};
use crate::{Error, Fault, Launch};

/// One run of one build.
pub(super) struct Outcome {
    pub run: Run,
    /// Only those that are results.
    pub stores: Stores,
    /// Whether it divided by zero, read outside shared memory, or touched a buffer implausibly far from its start.
    pub went_wrong: bool,
}

impl Outcome {
    pub fn fault(&self) -> Option<&Fault> {
        if let Some(Error::Fault { fault, .. }) = &self.run.error { Some(fault) } else { None }
    }

    pub fn has_results(&self) -> bool {
        !self.stores.is_empty() || !self.run.report.output.is_empty()
    }

    /// The step that last wrote the byte at `address`.
    pub fn writer(&self, address: u64) -> Option<usize> {
        let (key, _, mask) = locate(address, 1);
        let stored = self.stores.get(&key).filter(|stored| stored.word.known & mask != 0)?;
        Some(stored.writers[address as usize % 8] as usize)
    }
}

pub(super) struct Trial<'a> {
    pub pair: &'a Pair<'a>,
    pub plan: &'a Plan,
    pub image: Image,
    /// The steps of all its runs.
    pub cost: u64,
    /// Whether a race that both builds have explains a difference.
    pub tolerates_races: bool,
}

impl<'a> Trial<'a> {
    pub fn new(pair: &'a Pair<'a>, plan: &'a Plan) -> Self {
        Trial { pair, plan, image: plan.image(pair), cost: 0, tolerates_races: true }
    }

    /// Runs both builds as planned.
    pub fn run_both(&mut self) -> [Outcome; 2] {
        [0, 1].map(|side| self.run(side, &self.plan.launch))
    }

    pub fn run(&mut self, side: usize, launch: &Launch) -> Outcome {
        let side = &self.pair.sides[side];
        let mut memory = Memory::new(side, &mut self.image);
        let run = machine::run(side.linked(), side.kernel, launch, region::ARGUMENTS, &mut memory);
        self.cost += run.steps;
        memory.stores.retain(|&address, _| self.pair.is_observable(address));
        Outcome { went_wrong: memory.strayed || run.misbehaved, run, stores: memory.stores }
    }

    /// The addresses of the words that the two runs left different, in order.
    pub fn changed_words(&self, outcomes: &[Outcome; 2]) -> Vec<u64> {
        let mut words: Vec<u64> = outcomes.iter().flat_map(|outcome| outcome.stores.keys().copied()).collect();
        words.retain(|&word| self.value(0, &outcomes[0], word, 8) != self.value(1, &outcomes[1], word, 8));
        words.sort_unstable();
        words.dedup();
        words
    }

    /// A word before the given side ran.
    pub fn initial_word(&self, side: usize, key: u64) -> u64 {
        self.pair.sides[side].initial_word(key).unwrap_or_else(|| self.image.word(key))
    }

    /// What a run of the given side left in `size` bytes at `address`.
    pub fn value(&self, side: usize, outcome: &Outcome, address: u64, size: u8) -> u64 {
        let (key, shift, mask) = locate(address, size);
        let stored = outcome.stores.get(&key).map(|stored| stored.word).unwrap_or_default();
        let background = if stored.known & mask == mask { 0 } else { self.initial_word(side, key) };
        (stored.over(background) & mask) >> shift
    }
}
