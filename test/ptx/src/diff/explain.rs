//! Decides whether results that are not identical may still both be right.
//!
//! Each build is run again with one of its freedoms exercised: rounding, the order of threads, or undefined values.
//! How far a result moves then is how far two correct builds may be apart there. So the tolerance is tight where the
//! arithmetic is exact, and wide where it cancels, and an integer that never moves must be equal.

use super::memory::{locate, region};
use super::trial::{Outcome, Trial};
use crate::code::low_bits;
use crate::float::Format;
use crate::random::mix;
use crate::{Fault, Launch, Order};

/// One build's rounding noise counts up to this multiple of the other's, so that a loss of precision still shows.
const NOISE_RATIO: f64 = 256.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Freedom {
    Rounding,
    Order,
    Undefined,
}

/// The reruns, in turn, until nothing is left to explain. Rare flips of a comparison take many to find.
const RERUNS: [(Freedom, u64); 6] = [
    (Freedom::Rounding, 3),
    (Freedom::Undefined, 2),
    (Freedom::Order, 3),
    (Freedom::Undefined, 6),
    (Freedom::Rounding, 21),
    (Freedom::Order, 5),
];

pub(super) enum Finding {
    Same,
    /// The results differ only where the inputs make behaviour undefined on both sides.
    Undefined,
    /// The results differ only where one side's behaviour is undefined. The inputs may be to blame, or the compiler.
    Doubtful(String),
    Different(String),
}

/// An element whose two values are not the same.
struct Suspect {
    address: u64,
    size: u8,
    format: Option<Format>,
    values: [u64; 2],
    /// For each freedom and each side, the furthest that a rerun moved the element.
    moved: [[f64; 2]; 3],
    /// The nearest that a rerun with other rounding came to the other side's value.
    nearest: f64,
}

/// How far apart two values are. Integers are either equal or infinitely far apart.
fn distance(format: Option<Format>, a: u64, b: u64) -> f64 {
    let Some(format) = format.filter(|_| a != b) else { return if a == b { 0.0 } else { f64::INFINITY } };
    // An infinity is the number after the largest.
    let (largest, [x, y]) = (format.decode(format.largest()), [a, b].map(|bits| format.decode(bits)));
    // A small negative integer looks like a NaN, but no float instruction makes that one.
    let is_integer = |bits: u64| bits >> (format.bits() / 2) == low_bits(format.bits() / 2);
    match (x.is_nan(), y.is_nan()) {
        (true, true) if !(is_integer(a) && is_integer(b)) => 0.0,
        (false, false) if x == y => 0.0,
        (false, false) => {
            (x.clamp(-largest, largest) - y.clamp(-largest, largest)).abs().max(format.ulp(x.abs().min(y.abs())))
        }
        _ => f64::INFINITY,
    }
}

impl Suspect {
    fn gap(&self) -> f64 {
        distance(self.format, self.values[0], self.values[1])
    }

    /// Whether the values are as near as two correct maths libraries may leave them, which takes no rerun to see.
    fn is_close(&self) -> bool {
        let Some(format) = self.format else { return false };
        let ulps = if format.bits() == 16 { 1.0 } else { 4.0 };
        // Small integers look like subnormal numbers.
        let are_normal = self.values.iter().all(|&bits| !format.is_tiny(bits) && format.decode(bits).is_finite());
        self.gap() == 0.0 || (are_normal && self.gap() <= ulps * format.ulp(format.decode(self.values[0])))
    }

    /// Whether a compiler's choice of where to flush a denormal float could make the gap.
    fn is_within_flushing(&self) -> bool {
        self.format.is_some_and(|format| format.bits() <= 32) && self.gap() <= 4.0 * f64::from(f32::MIN_POSITIVE)
    }

    /// Whether rounding, or a race that both sides have, accounts for the gap.
    fn is_explained(&self) -> bool {
        // A rerun errs by one unit in each operation, and a library function may err by several.
        let margin = if self.format.is_some_and(|format| format.bits() == 16) { 3.0 } else { 8.0 };
        let ordered = |[a, b]: [f64; 2]| (a.min(b), a.max(b));
        let (quieter, noisier) = ordered(self.moved[Freedom::Rounding as usize]);
        let is_as_precise = quieter == 0.0 || self.nearest <= margin * quieter;
        let rounding = if is_as_precise { noisier } else { noisier.min(NOISE_RATIO * quieter) };
        let (race, _) = ordered(self.moved[Freedom::Order as usize]);
        self.gap() <= margin * (rounding + race)
    }

    fn is_undefined(&self, side: usize) -> bool {
        self.moved[Freedom::Undefined as usize][side] > 0.0
    }
}

impl Trial<'_> {
    /// Compares two finished runs. Reruns are measured against `baseline`, the simulator's own runs as planned.
    pub fn compare(&mut self, outcomes: &[Outcome; 2], baseline: &[Outcome; 2]) -> Finding {
        let mut suspects = self.suspects(outcomes);
        suspects.retain(|suspect| !self.is_padding(suspect, outcomes));
        let mut output_differs = outcomes[0].run.report.output != outcomes[1].run.report.output;
        let mut undefined = Vec::new();
        let mut is_noise_steady = [false; 2];
        let reruns = RERUNS.iter().flat_map(|&(freedom, count)| (0..count).map(move |_| freedom));
        let tolerates_races = self.tolerates_races;
        for (freedom, seed) in reruns.zip(0..).filter(|&(freedom, _)| freedom != Freedom::Order || tolerates_races) {
            if suspects.is_empty() && !output_differs {
                break;
            }
            let mut output_moved = [false; 2];
            for (side, baseline) in baseline.iter().enumerate() {
                let launch = Launch { is_noise_steady: is_noise_steady[side], ..self.exercising(freedom, seed) };
                let rerun = self.run(side, &launch);
                // A loop that runs until its value stops changing may never end if each trip rounds afresh.
                is_noise_steady[side] |= freedom == Freedom::Rounding && rerun.fault() == Some(&Fault::OutOfSteps);
                if rerun.run.error.is_none() {
                    self.measure(&mut suspects, freedom, side, baseline, &rerun);
                    output_moved[side] = rerun.run.report.output != baseline.run.report.output;
                } else if freedom == Freedom::Undefined {
                    suspects.iter_mut().for_each(|suspect| suspect.moved[freedom as usize][side] = f64::INFINITY);
                }
            }
            output_differs &=
                if freedom == Freedom::Order { output_moved != [true; 2] } else { output_moved == [false; 2] };
            suspects.retain(|suspect| !suspect.is_explained() && !self.is_padding(suspect, outcomes));
            undefined.extend(suspects.extract_if(.., |suspect| suspect.is_undefined(0) || suspect.is_undefined(1)));
        }
        if let Some(suspect) = suspects.first() {
            return Finding::Different(self.describe(suspect, outcomes, suspects.len()));
        }
        if output_differs {
            let lines = outcomes[0].run.report.output.lines().zip(outcomes[1].run.report.output.lines());
            let (a, b) = lines.into_iter().find(|(a, b)| a != b).unwrap_or_default();
            return Finding::Different(format!("the output of printf differs: {a:?} vs {b:?}"));
        }
        match undefined.iter().find(|suspect| !suspect.is_undefined(0) || !suspect.is_undefined(1)) {
            Some(suspect) => {
                Finding::Doubtful(format!("{}, of which one is undefined", self.describe(suspect, outcomes, 1)))
            }
            None if undefined.is_empty() => Finding::Same,
            None => Finding::Undefined,
        }
    }

    fn exercising(&self, freedom: Freedom, number: u64) -> Launch {
        let (seed, launch) = (mix(self.plan.data.seed, number), self.plan.launch.clone());
        let order = [Order::Ascending, Order::Descending, Order::Interleaved(seed), Order::Shuffled(seed)];
        match freedom {
            Freedom::Rounding => Launch { rounding_noise: Some(seed), ..launch },
            Freedom::Order => Launch { order: order[(number as usize + 3) % order.len()], ..launch },
            Freedom::Undefined => Launch { junk: Some(seed), ..launch },
        }
    }

    fn measure(&self, suspects: &mut [Suspect], freedom: Freedom, side: usize, baseline: &Outcome, rerun: &Outcome) {
        for suspect in suspects {
            let [before, after] = [baseline, rerun].map(|run| self.value(side, run, suspect.address, suspect.size));
            let moved = &mut suspect.moved[freedom as usize][side];
            *moved = moved.max(distance(suspect.format, before, after));
            if freedom == Freedom::Rounding {
                suspect.nearest = suspect.nearest.min(distance(suspect.format, suspect.values[1 - side], after));
            }
        }
    }

    /// Whether the bytes that differ are blank on both sides, and one side stored them as only padding is stored: as a
    /// copy of memory that it never wrote, or as a cleared tail. Any other zero that one side leaves out is a difference.
    fn is_padding(&self, suspect: &Suspect, outcomes: &[Outcome; 2]) -> bool {
        let is_blank = |byte: u64, side: usize| {
            let value = self.value(side, &outcomes[side], byte, 1) as u8;
            [0, self.plan.launch.fill].contains(&value) || outcomes[side].writer(byte).is_none()
        };
        let differs =
            |byte: &u64| (suspect.values[0] ^ suspect.values[1]) >> (8 * (byte - suspect.address)) & 0xff != 0;
        let mut bytes = (suspect.address..suspect.address + u64::from(suspect.size)).filter(differs);
        (0..2).any(|side| suspect.is_undefined(side) || self.is_cleared_tail(side, suspect.address, outcomes))
            && bytes.all(|byte| is_blank(byte, 0) && is_blank(byte, 1))
    }

    /// Whether `side` cleared, byte by byte, what a wider member leaves of the word around `address`, as nvcc does at
    /// the end of a struct, and the other side stopped after the member.
    fn is_cleared_tail(&self, side: usize, address: u64, outcomes: &[Outcome; 2]) -> bool {
        let (word, own, other) = (address & !7, &outcomes[side], &outcomes[1 - side]);
        let width = |byte| Some(self.pair.sides[side].module.steps[own.writer(byte)?].access()?.size);
        let member_end = (word..word + 8).rfind(|&byte| other.writer(byte).is_some());
        member_end.is_some_and(|last| {
            let is_cleared = |byte| width(byte) == Some(1) && self.value(side, own, byte, 1) == 0;
            last < address && width(last) > Some(1) && (last + 1..word + 8).all(is_cleared)
        })
    }

    /// The elements that differ by more than a few units in the last place, by address.
    fn suspects(&self, outcomes: &[Outcome; 2]) -> Vec<Suspect> {
        let values = |address, size| [0, 1].map(|side| self.value(side, &outcomes[side], address, size));
        let differs = |address, size| matches!(values(address, size), [a, b] if a != b);
        let words = self.changed_words(outcomes);
        let mut suspects: Vec<Suspect> = Vec::new();
        for byte in words.iter().flat_map(|&word| word..=word + 7).filter(|&byte| differs(byte, 1)) {
            let (size, format) = self.element_at(byte, outcomes);
            let address = byte & !u64::from(size - 1);
            if suspects.last().is_none_or(|last| (last.address, last.size) != (address, size)) {
                suspects.push(Suspect {
                    address,
                    size,
                    format,
                    values: values(address, size),
                    moved: [[0.0; 2]; 3],
                    nearest: f64::INFINITY,
                });
            }
        }
        suspects.retain(|suspect| !suspect.is_close() && !self.pair.point_to_alike_constants(suspect.values));
        suspects.retain(|it| !(it.is_within_flushing() && self.pair.sides.iter().all(|side| side.module.flushes())));
        suspects
    }

    /// The size and format of the element that a byte belongs to, from the stores that wrote it.
    fn element_at(&self, byte: u64, outcomes: &[Outcome; 2]) -> (u8, Option<Format>) {
        let writers = self.pair.sides.iter().zip(outcomes).filter_map(|(side, outcome)| {
            let pc = outcome.writer(byte)?;
            let size = side.module.steps[pc].access()?.size;
            let format = side.analysis.writes[pc].format(size);
            Some((format.map_or(size, |format| (format.bits() / 8) as u8), format))
        });
        writers.min_by_key(|&(size, format)| (format.is_none(), size)).unwrap_or((1, None))
    }

    fn describe(&self, suspect: &Suspect, outcomes: &[Outcome; 2], count: usize) -> String {
        let [a, b] = [0, 1].map(|side| {
            let bits = suspect.values[side];
            let value = suspect.format.map_or(format!("{bits:#x}"), |format| format!("{:e}", format.decode(bits)));
            let bytes = suspect.address..suspect.address + u64::from(suspect.size);
            match bytes.into_iter().find_map(|byte| outcomes[side].writer(byte)) {
                Some(pc) => format!("{value} (line {})", self.pair.sides[side].module.origins[pc].line),
                None => "nothing".into(),
            }
        });
        let others = if count > 1 { format!(", and {} more differ", count - 1) } else { String::new() };
        format!("stored {a} vs {b} at {}{others}", self.place(suspect.address))
    }

    /// An address in terms of the argument or variable that it is reached from.
    pub fn place(&self, address: u64) -> String {
        let side = &self.pair.sides[0];
        let points_there = |&&at: &&u64| region::of(self.image.word(locate(at, 8).0)) == region::of(address);
        let holder = self.image.pointers.iter().find(points_there).and_then(|at| at.checked_sub(region::ARGUMENTS));
        let parameter =
            holder.and_then(|at| side.kernel.parameters.iter().position(|span| span.range(0).contains(&(at as usize))));
        match (region::slot(address).and_then(|slot| side.variables.get(slot)?.as_ref()), parameter) {
            (Some(variable), _) => format!("byte {} of `{}`", region::offset(address), variable.name),
            (None, Some(index)) => format!("byte {} from parameter {index}", region::offset(address)),
            (None, None) => format!("{address:#x}"),
        }
    }
}
