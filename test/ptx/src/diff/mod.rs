//! Compares two builds of the same kernels by running them, with no description of how they are launched.
//!
//! `analysis` infers what each input is, `plan` and `data` make inputs up, `search` steers them towards new code,
//! `trial` runs both builds, and `explain` tells a real difference from rounding, races and undefined behaviour.

mod analysis;
mod data;
mod explain;
mod memory;
mod names;
mod pair;
mod plan;
mod plant;
mod replay;
mod search;
mod trial;
mod uses;

use std::fmt;

use rayon::prelude::*;

use crate::code::{Function, Module};
use crate::{Error, decode};
use pair::Pair;
pub use plant::{Census, Fate, FaultKind, Planted};
use search::Search;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Picks the inputs.
    pub seed: u64,
    /// Multiplies the number of trials.
    pub effort: usize,
}

impl Default for Options {
    fn default() -> Self {
        Options { seed: 0, effort: 1 }
    }
}

/// `executed` counts each build's instructions, over the same launches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Agree { executed: [u64; 2] },
    Differ { executed: [u64; 2], difference: String },
    NotRun { reason: String },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Verdict::Agree { executed: [a, b] } => write!(f, "agree, executed {a} vs {b}"),
            Verdict::Differ { executed: [a, b], .. } => write!(f, "differ, executed {a} vs {b}"),
            Verdict::NotRun { reason } => write!(f, "not run, {reason}"),
        }
    }
}

/// The result for one kernel.
#[derive(Clone, Debug, PartialEq)]
pub struct Compared {
    /// Demangled.
    pub name: String,
    pub verdict: Verdict,
    /// Each build's time on a GPU, over the same launches.
    pub microseconds: Option<[f32; 2]>,
}

impl fmt::Display for Compared {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.verdict)?;
        self.microseconds.map_or(Ok(()), |[a, b]| write!(f, ", took {a:.1} vs {b:.1} us"))
    }
}

/// How many kernels had each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub agree: usize,
    pub differ: usize,
    pub not_run: usize,
}

impl Tally {
    pub fn add(&mut self, verdict: &Verdict) {
        match verdict {
            Verdict::Agree { .. } => self.agree += 1,
            Verdict::Differ { .. } => self.differ += 1,
            Verdict::NotRun { .. } => self.not_run += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} agree, {} differ, {} not run", self.agree, self.differ, self.not_run)
    }
}

/// One file of PTX.
pub struct Build(Module);

/// A kernel's demangled name, and its code in each file that has it.
struct Match<'a> {
    name: String,
    kernels: [Option<(&'a Module, &'a Function)>; 2],
}

impl<'a> Match<'a> {
    /// The two builds, or why there are not two.
    fn pair(&self) -> Result<Pair<'a>, Verdict> {
        match self.kernels {
            [Some(a), Some(b)] => Ok(Pair::new([a, b])),
            [first, _] => {
                let file = if first.is_none() { "first" } else { "second" };
                Err(Verdict::NotRun { reason: format!("missing from the {file} file") })
            }
        }
    }
}

impl Build {
    pub fn parse(ptx: &str) -> Result<Build, Error> {
        decode::module(ptx).map(Build)
    }

    /// Compares each kernel of either file, this one's first.
    pub fn compare(&self, other: &Build, options: &Options) -> Vec<Compared> {
        let verdict =
            |found: &Match| found.pair().map_or_else(|verdict| verdict, |pair| Search::new(&pair).run(options));
        self.matches(other)
            .into_par_iter()
            .map(|found| Compared { verdict: verdict(&found), name: found.name, microseconds: None })
            .collect()
    }

    fn matches<'a>(&'a self, other: &'a Build) -> Vec<Match<'a>> {
        let named = |kernel: &'a Function| (names::canonical(&kernel.name), kernel);
        let mut unmatched: Vec<_> = other.0.kernels().map(named).collect();
        let mut matches = Vec::new();
        for (name, kernel) in self.0.kernels().map(named) {
            let exact = unmatched.iter().position(|(_, theirs)| theirs.name == kernel.name);
            let found = exact.or_else(|| unmatched.iter().position(|(theirs, _)| *theirs == name));
            let theirs = found.map(|index| (&other.0, unmatched.remove(index).1));
            matches.push(Match { name, kernels: [Some((&self.0, kernel)), theirs] });
        }
        let extra =
            unmatched.into_iter().map(|(name, kernel)| Match { name, kernels: [None, Some((&other.0, kernel))] });
        matches.into_iter().chain(extra).collect()
    }
}
