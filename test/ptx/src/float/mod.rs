//! Floating-point arithmetic on bit patterns, in every format and rounding mode of the ISA.

mod approximate;
mod arithmetic;
mod format;

pub use approximate::Approximation;
pub(crate) use approximate::Estimate;
pub(crate) use arithmetic::Operation;
pub(crate) use format::{Format, Rounding};

use std::cell::Cell;

use crate::random::mix;

/// The choices that the ISA leaves open, as one launch makes them.
#[derive(Default)]
pub(crate) struct Numerics {
    pub approximation: Approximation,
    /// See `Launch::rounding_noise`.
    pub noise: Option<u64>,
    /// See `Launch::is_noise_steady`.
    pub is_noise_steady: bool,
    /// See `Launch::junk`.
    pub junk: Option<u64>,
    /// The step being executed, so that equal values computed in two places get different noise.
    pub site: Cell<usize>,
    /// Set by an integer division by zero, or an unsigned one by a small negative number.
    pub had_bad_divisor: Cell<bool>,
}

impl Numerics {
    /// A coin that depends on no more than the step and `value`, so that a retry loop settles. `None` without noise.
    fn toss(&self, value: f64) -> Option<bool> {
        let varying = if self.is_noise_steady { 0 } else { value.to_bits() };
        self.noise.map(|seed| mix(seed ^ self.site.get() as u64, varying) & 1 == 1)
    }

    /// How to round a result near `value`, when the instruction asks for `rounding`.
    pub fn rounding(&self, rounding: Rounding, format: Format, value: f64) -> Rounding {
        match self.toss(value) {
            // Maths libraries round to an integer by adding a number whose last place is 1: that must keep working.
            Some(up) if rounding == Rounding::Nearest && !format.counts_in_ones(value) && format.holds(value) => {
                if up {
                    Rounding::Up
                } else {
                    Rounding::Down
                }
            }
            _ => rounding,
        }
    }

    /// `usual`, or junk in a launch that probes for undefined behaviour.
    pub fn undefined(&self, usual: u64) -> u64 {
        self.junk.map_or(usual, |seed| mix(seed, usual))
    }
}
