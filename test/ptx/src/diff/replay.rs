//! Repeats the simulator's trials on a real GPU, and times them.
//!
//! The simulated run tells which bytes of which buffers a launch touches, so those can be allocated and filled. Only
//! trials whose results do not depend on the order of threads or on unwritten memory are repeated.

use std::collections::BTreeMap;

use super::explain::Finding;
use super::memory::{Stores, Word, region};
use super::pair::Pair;
use super::plan::{DYNAMIC_SHARED_BYTES, Plan};
use super::search::Search;
use super::trial::{Outcome, Trial};
use super::{Build, Compared, Options, Verdict};
use crate::driver::{self, Allocation, DriverError, Gpu};
use crate::machine::read_bytes;
use crate::{Launch, Order};

/// How many trials of each kernel are repeated, and how often each is launched to find its best time.
const TRIALS: usize = 8;
const LAUNCHES: usize = 5;
/// The most memory that a trial may span in one buffer.
const MAX_WINDOW: u64 = 64 << 20;
/// The alignment of the driver's allocations, which the simulator's buffers have too.
const ALIGNMENT: u64 = 256;

type Result<T> = std::result::Result<T, DriverError>;

/// The part of a buffer or a variable that a trial touches.
struct Window<'g> {
    simulated: u64,
    real: u64,
    size: usize,
    /// A variable has none.
    _allocation: Option<Allocation<'g>>,
}

/// One build's memory on the GPU.
struct Mirror<'a, 'g> {
    gpu: &'g Gpu,
    trial: &'a Trial<'a>,
    side: usize,
    windows: Vec<Window<'g>>,
}

impl Build {
    /// As [`Build::compare`], but kernels that agree in the simulator are then compared and timed on `gpu`.
    pub fn compare_on(&self, gpu: &Gpu, other: &Build, options: &Options) -> Result<Vec<Compared>> {
        let modules = [gpu.load(&self.0.text)?, gpu.load(&other.0.text)?];
        let (mut results, mut has_failed) = (Vec::new(), false);
        for found in self.matches(other) {
            let (verdict, microseconds) = match found.pair() {
                _ if has_failed => (Verdict::NotRun { reason: "the GPU is unusable after a fault".into() }, None),
                Ok(pair) => replay_kernel(gpu, &modules, &pair, options).unwrap_or_else(|verdict| {
                    has_failed = true;
                    (verdict, None)
                }),
                Err(verdict) => (verdict, None),
            };
            results.push(Compared { name: found.name, verdict, microseconds });
        }
        Ok(results)
    }
}

/// An `Err` is the verdict on a kernel that the GPU could not finish.
fn replay_kernel(
    gpu: &Gpu,
    modules: &[driver::Module; 2],
    pair: &Pair,
    options: &Options,
) -> std::result::Result<(Verdict, Option<[f32; 2]>), Verdict> {
    let mut search = Search::new(pair);
    let verdict = search.run(options);
    let Verdict::Agree { executed } = verdict else { return Ok((verdict, None)) };
    if pair.either(|analysis| analysis.uses_textures) {
        return Ok((Verdict::NotRun { reason: "it needs textures or surfaces".into() }, None));
    }
    let mut times = Vec::new();
    for plan in search.compared.iter().filter(|plan| plan.launch.shared_bytes <= DYNAMIC_SHARED_BYTES) {
        match replay_trial(gpu, modules, pair, plan) {
            Ok(Some((Finding::Different(difference), _))) => {
                let difference = format!("on the GPU, {difference}; {}", plan.describe(pair));
                return Ok((Verdict::Differ { executed, difference }, None));
            }
            Ok(replayed) => times.extend(replayed.map(|(_, time)| time)),
            Err(error) if error.is_out_of_resources() => {}
            Err(error) => {
                return Err(Verdict::Differ { executed, difference: format!("{error}; {}", plan.describe(pair)) });
            }
        }
        if times.len() == TRIALS {
            break;
        }
    }
    if times.is_empty() {
        return Ok((Verdict::NotRun { reason: "no trial suits a GPU".into() }, None));
    }
    Ok((verdict, Some([0, 1].map(|side| times.iter().map(|time| time[side]).sum()))))
}

/// `None` if the trial does not suit a GPU.
fn replay_trial(
    gpu: &Gpu,
    modules: &[driver::Module; 2],
    pair: &Pair,
    plan: &Plan,
) -> Result<Option<(Finding, [f32; 2])>> {
    let mut trial = Trial::new(pair, plan);
    trial.tolerates_races = false;
    let simulated = trial.run_both();
    let upset = Launch { order: Order::Interleaved(plan.data.seed), fill: !plan.launch.fill, ..plan.launch.clone() };
    let mut outcomes = [trial.run(0, &plan.launch), trial.run(1, &upset)];
    let is_sound =
        |outcome: &Outcome| outcome.run.error.is_none() && !outcome.went_wrong && outcome.run.report.output.is_empty();
    if !outcomes.iter().chain(&simulated).all(is_sound)
        || !matches!(trial.compare(&outcomes, &simulated), Finding::Same)
    {
        return Ok(None);
    }
    let Some(extents) = extents(&trial, &simulated) else { return Ok(None) };
    let mut times = [0.0; 2];
    for side in 0..2 {
        let mirror = Mirror::new(gpu, &modules[side], &trial, side, &extents)?;
        (outcomes[side].stores, times[side]) = mirror.run(&modules[side], &simulated[side].stores)?;
    }
    Ok(Some((trial.compare(&outcomes, &simulated), times)))
}

/// The first and last word of each region that the trial touches or points to, unless some span too much.
fn extents(trial: &Trial, outcomes: &[Outcome; 2]) -> Option<Vec<(u64, u64)>> {
    let pointees = trial.image.pointers.iter().map(|&at| trial.image.word(at)).filter(|&pointer| pointer != 0);
    let stored = outcomes.iter().flat_map(|outcome| outcome.stores.keys().copied());
    let mut extents = BTreeMap::new();
    for word in trial.image.words.keys().copied().chain(stored).chain(pointees) {
        let (first, last) = extents.entry(region::of(word)).or_insert((word, word));
        (*first, *last) = (word.min(*first), word.max(*last));
    }
    extents.retain(|&of, _| of != region::of(region::ARGUMENTS) && of != region::of(region::HEAP));
    extents.values().all(|(first, last)| last - first < MAX_WINDOW).then(|| extents.into_values().collect())
}

impl<'a, 'g> Mirror<'a, 'g> {
    fn new(
        gpu: &'g Gpu,
        module: &driver::Module,
        trial: &'a Trial,
        side: usize,
        extents: &[(u64, u64)],
    ) -> Result<Self> {
        let window = |&(first, last): &(u64, u64)| {
            let variables = &trial.pair.sides[side].variables;
            Ok(if let Some(variable) = region::slot(first).and_then(|slot| variables[slot].as_ref()) {
                let offset = region::offset(first) as usize;
                let size = ((last - first) as usize + 8).min(variable.size - offset);
                Window {
                    simulated: first,
                    real: module.variable(variable.name)? + offset as u64,
                    size,
                    _allocation: None,
                }
            } else {
                let simulated = first / ALIGNMENT * ALIGNMENT;
                let size = (last + 8 - simulated).next_multiple_of(ALIGNMENT) as usize;
                let allocation = gpu.allocate(size)?;
                Window { simulated, real: allocation.address, size, _allocation: Some(allocation) }
            })
        };
        Ok(Mirror { gpu, trial, side, windows: extents.iter().map(window).collect::<Result<_>>()? })
    }

    /// The first contents of `size` bytes from a simulated address, with real pointers in them.
    fn contents(&self, start: u64, size: usize) -> Vec<u8> {
        let words = (start..).step_by(8).take(size.div_ceil(8)).map(|at| self.trial.initial_word(self.side, at));
        let mut words: Vec<u64> = words.collect();
        for at in &self.trial.image.pointers {
            let pointer = at.checked_sub(start).and_then(|offset| words.get_mut(offset as usize / 8));
            let points_into = |window: &&Window| region::of(window.simulated) == region::of(self.trial.image.word(*at));
            if let (Some(pointer), Some(window)) = (pointer, self.windows.iter().find(points_into)) {
                *pointer = window.real + (self.trial.image.word(*at) - window.simulated);
            }
        }
        bytemuck::cast_slice(&words)[..size].to_vec()
    }

    /// A word as the simulator would have it, if it is a real pointer.
    fn simulated(&self, word: u64) -> u64 {
        let window =
            self.windows.iter().find(|window| (window.real..=window.real + window.size as u64).contains(&word));
        window.map_or(word, |window| window.simulated + (word - window.real))
    }

    /// Gives what the kernel stored, credited to the instructions that did so in `expected`, and its best time.
    fn run(&self, module: &driver::Module, expected: &Stores) -> Result<(Stores, f32)> {
        let kernel = self.trial.pair.sides[self.side].kernel;
        let block = self.contents(region::ARGUMENTS, kernel.argument_size());
        let arguments: Vec<&[u8]> = kernel.parameters.iter().map(|span| &block[span.range(0)]).collect();
        let initial: Vec<Vec<u8>> =
            self.windows.iter().map(|window| self.contents(window.simulated, window.size)).collect();
        let reset =
            || self.windows.iter().zip(&initial).try_for_each(|(window, bytes)| self.gpu.write(window.real, bytes));
        let mut best = f32::INFINITY;
        for _ in 0..LAUNCHES {
            reset()?;
            best = best.min(module.launch(&kernel.name, &self.trial.plan.launch, &arguments)?);
        }
        let mut stores = expected.clone();
        for (window, before) in self.windows.iter().zip(&initial) {
            let mut after = vec![0; window.size];
            self.gpu.read(window.real, &mut after)?;
            for ((before, after), key) in before.chunks(8).zip(after.chunks(8)).zip((window.simulated..).step_by(8)) {
                if before != after || stores.contains_key(&key) {
                    let changed = (read_bytes(before) ^ read_bytes(after))
                        .to_le_bytes()
                        .map(|byte| if byte == 0 { 0 } else { 0xff });
                    let word = &mut stores.entry(key).or_default().word;
                    *word = Word {
                        bits: self.simulated(read_bytes(after)),
                        known: word.known | u64::from_le_bytes(changed),
                    };
                }
            }
        }
        // Variables outlive the trial.
        reset()?;
        Ok((stores, best))
    }
}
