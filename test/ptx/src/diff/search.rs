//! Tries plans on a kernel until its builds differ, or new plans stop reaching new code.
//!
//! A plan that reaches new code on either side is kept, and later plans are variations of those kept: that is how
//! the sizes and the block shape that a kernel needs are found without being told.

use super::explain::Finding;
use super::pair::Pair;
use super::plan::Plan;
use super::trial::{Outcome, Trial};
use super::{Options, Verdict};
use crate::random::Random;
use crate::{Error, Fault, Launch};

/// The steps that one run may take at first. It is raised for a kernel that never finishes in so few.
const FIRST_STEP_LIMIT: u64 = 400_000;
const LAST_STEP_LIMIT: u64 = 64 * FIRST_STEP_LIMIT;
/// The steps that all runs of a kernel may take: until a few trials have compared results, and then.
const BUDGETS: [u64; 2] = [400 * FIRST_STEP_LIMIT, 60 * FIRST_STEP_LIMIT];
const A_FEW: usize = 4;
/// The search ends after this many trials in a row that reach no new code.
const PATIENCE: usize = 105;
const MAX_TRIALS: usize = 600;
/// Until this many trials have compared results, the search goes on past its patience.
const ENOUGH: usize = 21;

/// A build that executes this many times more instructions than the other is taken never to finish.
const SLOWDOWN: u64 = 500;

/// Something that one side did wrong, though perhaps only because the inputs were invalid.
struct Doubt {
    description: String,
    ground: Ground,
}

enum Ground {
    /// A step faulted on one side. Cleared if that step works in another trial.
    Fault { side: usize, pc: usize },
    /// One side did not finish. If no trial compared results, the kernel was merely not run.
    Endless,
    /// A result was undefined on one side. Cleared by any trial whose results are sound.
    Undefined,
    /// The results differed under a speculative plan, with this coverage. A compiler sends an impossible case to the
    /// code of another, so this is cleared unless each side ran code that no other plan reaches.
    Speculative([Vec<u8>; 2]),
}

pub(super) struct Search<'a> {
    pair: &'a Pair<'a>,
    /// Whether any changed bit is a difference.
    is_exact: bool,
    /// The plans that reached new code.
    fruitful: Vec<Plan>,
    /// Each side's coverage in the trials that failed.
    reached: [Vec<u8>; 2],
    /// Whether the last trial's accesses were misaligned.
    was_misaligned: bool,
    /// The plans under which both sides finished with results.
    pub compared: Vec<Plan>,
    /// Each side's coverage in the trials that both finished.
    pub coverage: [Vec<u8>; 2],
    /// Each side's instructions in those with results: with other data, and with typical data.
    executed: [[u64; 2]; 2],
    doubts: Vec<Doubt>,
    /// Whether the sides ever had the same results with nothing undefined in them.
    has_agreed: bool,
    /// The plans that gave the same results, but with zeros in unwritten memory.
    agreed_on_zeros: Vec<Plan>,
    /// Why the last trial that failed did.
    obstacle: Option<String>,
    timeouts: usize,
    cost: u64,
}

/// Adds the outcomes' coverage to what is known, and returns whether any of it was new.
fn merge(pair: &Pair, known: &mut [Vec<u8>; 2], outcomes: &[Outcome; 2]) -> bool {
    let mut is_news = false;
    for ((side, known), outcome) in pair.sides.iter().zip(known).zip(outcomes) {
        for steps in &side.analysis.steps {
            for (known, &new) in known[steps.clone()].iter_mut().zip(&outcome.run.coverage[steps.clone()]) {
                is_news |= new & !*known != 0;
                *known |= new;
            }
        }
    }
    is_news
}

impl<'a> Search<'a> {
    pub fn new(pair: &'a Pair<'a>) -> Self {
        let coverage = pair.sides.each_ref().map(|side| vec![0; side.module.steps.len()]);
        Search {
            pair,
            is_exact: false,
            fruitful: Vec::new(),
            compared: Vec::new(),
            reached: coverage.clone(),
            was_misaligned: false,
            coverage,
            executed: [[0; 2]; 2],
            doubts: Vec::new(),
            has_agreed: false,
            agreed_on_zeros: Vec::new(),
            obstacle: None,
            timeouts: 0,
            cost: 0,
        }
    }

    pub fn bit_for_bit(pair: &'a Pair<'a>) -> Self {
        Search { is_exact: true, ..Search::new(pair) }
    }

    pub fn run(&mut self, options: &Options) -> Verdict {
        let [a, b] = self.pair.sides.each_ref().map(|side| &side.kernel.parameters);
        if a != b {
            return self.differ("the parameters are laid out differently".into());
        }
        let (mut random, mut limit, mut last_news) = (Random(options.seed), FIRST_STEP_LIMIT, 0);
        for number in 0..MAX_TRIALS * options.effort {
            if self.timeouts >= 6 * (self.compared.len() + 1) && limit < LAST_STEP_LIMIT {
                (limit, self.timeouts) = (4 * limit, 0);
            }
            let is_spent = self.cost > BUDGETS[usize::from(self.compared.len() >= A_FEW)] * options.effort as u64;
            if is_spent || (number > last_news + PATIENCE * options.effort && self.compared.len() >= ENOUGH) {
                break;
            }
            let mut plan = match &self.fruitful[..] {
                kept if kept.is_empty() || number < 8 || random.one_in(3) => {
                    Plan::fresh(self.pair, number, &mut random)
                }
                kept => kept[random.between(kept.len() as i64 / 2, kept.len() as i64 - 1) as usize].varied(
                    self.pair,
                    number,
                    &mut random,
                ),
            };
            plan.launch.max_steps = limit;
            let known = self.fruitful.len();
            let mut verdict = self.attempt(&plan);
            if verdict.is_none() && std::mem::take(&mut self.was_misaligned) {
                verdict = self.attempt(&plan.aligned(self.pair, &mut random));
                self.was_misaligned = false;
            }
            if let Some(verdict) = verdict {
                return verdict;
            }
            if self.fruitful.len() > known {
                last_news = number;
            }
        }
        self.settle_undefined().unwrap_or_else(|| self.conclude())
    }

    /// A slow kernel gets few trials, and those in which nothing seemed undefined may all have had zeros in unwritten
    /// memory. They are repeated without, so that a doubt does not stand for want of a trial that could clear it.
    fn settle_undefined(&mut self) -> Option<Verdict> {
        for mut plan in std::mem::take(&mut self.agreed_on_zeros).into_iter().take(ENOUGH) {
            if self.has_agreed || !self.doubts.iter().any(|doubt| matches!(doubt.ground, Ground::Undefined)) {
                break;
            }
            plan.launch.fill = plan.revealing_fill();
            if let Some(verdict) = self.attempt(&plan) {
                return Some(verdict);
            }
        }
        None
    }

    fn executed(&self) -> [u64; 2] {
        self.executed[usize::from(self.executed[1] != [0; 2])]
    }

    fn differ(&self, difference: String) -> Verdict {
        Verdict::Differ { executed: self.executed(), difference }
    }

    /// Gives a verdict if this trial settles it.
    fn attempt(&mut self, plan: &Plan) -> Option<Verdict> {
        let mut trial = Trial::new(self.pair, plan);
        let outcomes = trial.run_both();
        let is_hopeless = |outcome: &&Outcome| {
            matches!(outcome.fault(), Some(Fault::Unsupported | Fault::Undefined(_)))
                || matches!(outcome.run.error, Some(Error::Launch(_)))
        };
        if let Some(error) = outcomes.iter().find(is_hopeless).and_then(|outcome| outcome.run.error.as_ref()) {
            return Some(Verdict::NotRun { reason: error.to_string() });
        }
        let finding = match [&outcomes[0].run.error, &outcomes[1].run.error] {
            // The inputs are invalid, so a difference would mean nothing.
            _ if outcomes[0].went_wrong && outcomes[1].went_wrong => {
                self.obstacle.get_or_insert_with(|| "no inputs kept its divisors and indices valid".into());
                None
            }
            [None, None] if plan.is_speculative(self.pair) => {
                if let Finding::Different(description) = trial.compare(&outcomes, &outcomes) {
                    let ground = Ground::Speculative(outcomes.each_ref().map(|outcome| outcome.run.coverage.clone()));
                    self.doubts.push(Doubt { description, ground });
                    return plan.grounded(self.pair).iter().find_map(|plan| self.attempt(plan));
                }
                None
            }
            _ if plan.is_speculative(self.pair) => None,
            [None, None] => self.finished(&mut trial, &outcomes),
            [Some(_), Some(_)] => None,
            [first, _] => self.one_failed(&mut trial, &outcomes, usize::from(first.is_none())),
        };
        if let Some(error) = outcomes.iter().find_map(|outcome| outcome.run.error.as_ref()) {
            let is_timeout = matches!(error, Error::Fault { fault: Fault::OutOfSteps, .. });
            self.timeouts += usize::from(is_timeout);
            self.was_misaligned = matches!(error, Error::Fault { fault: Fault::Misaligned(_), .. });
            // A variation of a plan that got further than any may get through.
            if merge(self.pair, &mut self.reached, &outcomes) && !is_timeout && self.compared.is_empty() {
                self.fruitful.push(plan.clone());
            }
            self.obstacle = Some(error.to_string());
        }
        self.cost += trial.cost;
        finding.map(|difference| self.differ(format!("{difference}; {}", plan.describe(self.pair))))
    }

    /// Gives the difference, if there is one.
    fn finished(&mut self, trial: &mut Trial, outcomes: &[Outcome; 2]) -> Option<String> {
        let plan = trial.plan;
        if merge(self.pair, &mut self.coverage, outcomes) {
            self.fruitful.push(plan.clone());
        }
        if !outcomes.iter().any(Outcome::has_results) {
            return None;
        }
        self.compared.push(plan.clone());
        for (total, outcome) in self.executed[usize::from(plan.data.floats.is_typical())].iter_mut().zip(outcomes) {
            *total += outcome.run.report.instructions;
        }
        if self.is_exact {
            return trial.changed_words(outcomes).first().map(|&word| format!("{} changed", trial.place(word)));
        }
        match trial.compare(outcomes, outcomes) {
            // Zeros in unwritten memory can hide a missing initialisation.
            Finding::Same if plan.launch.fill == 0 => self.agreed_on_zeros.push(plan.clone()),
            Finding::Same => self.has_agreed = true,
            Finding::Undefined => {}
            Finding::Doubtful(description) => self.doubts.push(Doubt { description, ground: Ground::Undefined }),
            Finding::Different(difference) => return Some(difference),
        }
        None
    }

    /// Gives the difference, if no invalid input could make only this side fail.
    fn one_failed(&mut self, trial: &mut Trial, outcomes: &[Outcome; 2], side: usize) -> Option<String> {
        let (failed, finished) = (&outcomes[side], &outcomes[1 - side]);
        let description = format!("only the {} file: {}", ["first", "second"][side], failed.run.error.as_ref()?);
        let (pc, frame) = (failed.run.last_pc, |side: usize| self.pair.sides[side].kernel.local_area.size);
        let ground = match failed.fault()? {
            _ if finished.went_wrong => return None,
            Fault::OutOfSteps if self.is_endless(trial, finished, side) => Ground::Endless,
            Fault::OutOfSteps => return None,
            _ if self.is_exact => return Some(description),
            // Compilers make vectors of neighbouring accesses, but never need more of a single element.
            Fault::Misaligned(address) if address.is_multiple_of(self.pair.sides[side].element_size(pc)) => {
                Ground::Fault { side, pc }
            }
            // An invalid index goes unnoticed in the build that keeps the array in registers.
            Fault::OutOfBounds { space: "local", .. } if frame(side) > frame(1 - side) => return None,
            // They drop unused loads, keep parts of arrays in registers, and make constant arrays into variables.
            Fault::OutOfBounds { space: "local" | "global", .. } | Fault::BadTarget | Fault::StackOverflow => {
                Ground::Fault { side, pc }
            }
            // They move a load past the test that leaves a thread with nothing to do.
            Fault::Misaligned(_) if !finished.has_results() => Ground::Fault { side, pc },
            _ => return Some(description),
        };
        self.doubts.push(Doubt { description, ground });
        None
    }

    /// Whether a side that ran out of steps would take far longer than the other did, on inputs that cannot explain
    /// it: a compiler may replace a loop by a formula, which shows only if the count is huge.
    fn is_endless(&self, trial: &mut Trial, finished: &Outcome, side: usize) -> bool {
        let max_steps = finished.run.steps.saturating_mul(SLOWDOWN).max(trial.plan.launch.max_steps);
        max_steps <= LAST_STEP_LIMIT
            && trial.plan.is_modest(self.pair)
            && !self.doubts.iter().any(|doubt| matches!(doubt.ground, Ground::Endless))
            && trial.run(side, &Launch { max_steps, ..trial.plan.launch.clone() }).fault() == Some(&Fault::OutOfSteps)
    }

    fn conclude(&self) -> Verdict {
        let stands = |doubt: &&Doubt| match &doubt.ground {
            Ground::Fault { side, pc } => self.coverage[*side][*pc] == 0,
            Ground::Endless => !self.compared.is_empty(),
            Ground::Undefined => !self.has_agreed,
            Ground::Speculative(coverage) => coverage
                .iter()
                .zip(&self.coverage)
                .all(|(theirs, known)| theirs.iter().zip(known).any(|(&theirs, &known)| theirs != 0 && known == 0)),
        };
        match (self.doubts.iter().find(stands), &self.obstacle) {
            (Some(doubt), _) => self.differ(doubt.description.clone()),
            _ if !self.compared.is_empty() => Verdict::Agree { executed: self.executed() },
            (None, Some(reason)) => Verdict::NotRun { reason: reason.clone() },
            (None, None) => Verdict::NotRun { reason: "it stored nothing".into() },
        }
    }
}
