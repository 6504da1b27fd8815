//! Measures what the comparison catches, by planting single faults in one build.
//!
//! A fault goes on an instruction picked at random from the kernel and the functions that it calls. Many such
//! faults change nothing, as when a fast path is never taken, so each one not caught is examined further.

use std::fmt;

use rayon::prelude::*;

use super::pair::Pair;
use super::search::Search;
use super::{Build, Match, Options, Verdict};
use crate::code::{Function, Module};
use crate::decode::{self, Type};
use crate::random::{Random, mix, shuffle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// Such as `sub` for `add`.
    Operator,
    /// Such as `le` or `ge` for `lt`.
    Comparison,
    /// An integer off by one, or a float by a factor of two.
    Constant,
    /// An access off by its own size.
    Address,
    /// A missing `bar.sync`.
    Barrier,
}

impl FaultKind {
    pub const ALL: [FaultKind; 5] =
        [FaultKind::Operator, FaultKind::Comparison, FaultKind::Constant, FaultKind::Address, FaultKind::Barrier];
}

/// One planted fault, and what became of it.
#[derive(Clone, Debug)]
pub struct Planted {
    pub kernel: String,
    pub kind: FaultKind,
    pub line: u32,
    pub original: String,
    pub replacement: String,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Caught,
    /// Not caught, though a longer search on other inputs, with no tolerance, saw it change a stored bit.
    Missed,
    /// Not caught, and not seen to change anything in that search either, though the instruction ran.
    Harmless,
    /// Not caught, and in code that no input reached.
    Unreached,
}

/// How many faults met each fate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census([u32; 4]);

impl Census {
    pub fn add(&mut self, fault: &Planted) {
        self.0[fault.fate as usize] += 1;
    }

    /// The share caught, of the faults that were not found harmless.
    pub fn share_of_harmful(&self) -> f64 {
        let [caught, missed, _, unreached] = self.0.map(f64::from);
        caught / (caught + missed + unreached).max(1.0)
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ([caught, missed, harmless, unreached], all) = (self.0, self.0.iter().sum::<u32>());
        let shares = [f64::from(caught) / f64::from(all.max(1)), self.share_of_harmful()].map(|share| 100.0 * share);
        write!(f, "{caught} caught, {missed} missed, {unreached} unreached, {harmless} harmless: ")?;
        write!(f, "{:.1}% of all, {:.1}% without the harmless", shares[0], shares[1])
    }
}

/// How many times longer the search is that tells missed faults from harmless ones.
const SCRUTINY: usize = 4;

const OPERATORS: [(&str, &str); 14] = [
    ("add", "sub"),
    ("sub", "add"),
    ("mul", "add"),
    ("div", "mul"),
    ("rem", "div"),
    ("min", "max"),
    ("max", "min"),
    ("and", "or"),
    ("or", "and"),
    ("xor", "and"),
    ("shl", "shr"),
    ("neg", "abs"),
    ("abs", "neg"),
    ("sin", "cos"),
];

/// Each comparison, with its negation and with the one that differs only for equal operands.
const COMPARISONS: [(&str, [&str; 2]); 6] = [
    ("lt", ["ge", "le"]),
    ("le", ["gt", "lt"]),
    ("gt", ["le", "ge"]),
    ("ge", ["lt", "gt"]),
    ("eq", ["ne", "ne"]),
    ("ne", ["eq", "eq"]),
];

/// The instruction at `pc` with a fault of the given kind, if it can have one.
fn mutate(module: &Module, pc: usize, kind: FaultKind, random: &mut Random) -> Option<String> {
    let (text, opcode) = (module.instruction(pc), module.opcode(pc));
    let (name, modifiers) = opcode.split_once('.')?;
    let operands = &text[opcode.len()..];
    match kind {
        FaultKind::Operator => {
            let (_, other) = OPERATORS.iter().find(|(known, _)| *known == name)?;
            let ty = Type::named(modifiers.rsplit('.').next()?)?;
            let modifiers = match (name, ty.format()) {
                ("mul", None) => modifiers.strip_prefix("lo.")?.into(),
                ("div", None) => format!("lo.{modifiers}"),
                ("div", _) => modifiers.replace("approx.", "").replace("full.", ""),
                _ => modifiers.to_owned(),
            };
            Some(format!("{other}.{modifiers}{operands}"))
        }
        FaultKind::Comparison if name == "setp" => {
            let (_, others) = COMPARISONS.iter().find(|(known, _)| modifiers.starts_with(known))?;
            Some(format!("setp.{}{}{operands}", random.pick(others), &modifiers[2..]))
        }
        FaultKind::Constant if !operands.contains(['[', '{', '(']) && !name.starts_with("bar") => {
            let mut operands: Vec<String> = operands.split(',').map(String::from).collect();
            // The last operand of a warp's instruction is its mask.
            let count = operands.len() - usize::from(modifiers.contains("sync"));
            let (index, changed) = (0..count).find_map(|index| Some((index, nearby(operands[index].trim())?)))?;
            operands[index] = format!(" {changed}");
            Some(format!("{opcode}{}", operands.join(",")))
        }
        FaultKind::Address if !modifiers.contains("param") => {
            let access = module.steps[pc].access()?;
            Some(text.replacen(']', &format!("+{}]", access.align), 1))
        }
        FaultKind::Barrier if name.starts_with("bar") && modifiers.ends_with("sync") => Some("membar.cta".into()),
        _ => None,
    }
}

fn nearby(literal: &str) -> Option<String> {
    if let Some(digits) = literal.strip_prefix("0f") {
        return Some(format!("0f{:08X}", nudge(u64::from_str_radix(digits, 16).ok()?, 23, 1f32.to_bits().into())));
    }
    if let Some(digits) = literal.strip_prefix("0d") {
        return Some(format!("0d{:016X}", nudge(u64::from_str_radix(digits, 16).ok()?, 52, 1f64.to_bits())));
    }
    literal.parse::<i64>().ok().map(|value| value.wrapping_add(1).to_string())
}

/// Doubles or halves a float, and makes a zero 1.
fn nudge(bits: u64, fraction_bits: u32, one: u64) -> u64 {
    if bits == 0 { one } else { bits ^ 1 << fraction_bits }
}

fn fate([reference, original, faulty]: [(&Module, &Function); 3], pc: usize, options: &Options) -> Fate {
    if matches!(Search::new(&Pair::new([reference, faulty])).run(options), Verdict::Differ { .. }) {
        return Fate::Caught;
    }
    let pair = Pair::new([original, faulty]);
    let mut search = Search::bit_for_bit(&pair);
    match search.run(&Options { seed: !options.seed, effort: SCRUTINY * options.effort }) {
        Verdict::Differ { .. } => Fate::Missed,
        _ if search.coverage[0][pc] == 0 => Fate::Unreached,
        _ => Fate::Harmless,
    }
}

impl Build {
    /// Plants up to `count` faults, one at a time, in each kernel of `other` that agrees with this build's.
    pub fn plant_faults(&self, other: &Build, count: usize, options: &Options) -> Vec<Planted> {
        self.matches(other).par_iter().flat_map_iter(|found| found.plant(count, options)).collect()
    }
}

impl Match<'_> {
    fn plant(&self, count: usize, options: &Options) -> Vec<Planted> {
        let Ok(pair) = self.pair() else { return Vec::new() };
        if !matches!(Search::new(&pair).run(options), Verdict::Agree { .. }) {
            return Vec::new();
        }
        let [sound, victim] = &pair.sides;
        let module = victim.module;
        let mut random = Random(
            self.name.bytes().fold(options.seed ^ module.text.len() as u64, |seed, byte| mix(seed, byte.into())),
        );
        let steps = victim.analysis.steps.iter().cloned().flatten();
        let mut faults: Vec<_> =
            steps.filter(|&pc| module.steps[pc].counted).flat_map(|pc| FaultKind::ALL.map(|kind| (pc, kind))).collect();
        shuffle(&mut faults, random.next());
        let planted = faults.into_iter().filter_map(|(pc, kind)| {
            let replacement = mutate(module, pc, kind, &mut random)?;
            let mut text = module.text.clone();
            text.replace_range(module.origins[pc].span.clone(), &replacement);
            let faulty = decode::module(&text).ok()?;
            let faulty = (&faulty, &faulty.functions[victim.kernel.index]);
            let fate = fate([(sound.module, sound.kernel), (module, victim.kernel), faulty], pc, options);
            Some(Planted {
                kernel: self.name.clone(),
                kind,
                line: module.origins[pc].line,
                original: module.instruction(pc).into(),
                replacement,
                fate,
            })
        });
        planted.take(count).collect()
    }
}
