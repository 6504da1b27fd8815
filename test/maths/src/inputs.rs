//! The arguments that a function is tried on: every special value, then seeded random ones of several kinds.

use std::f64::consts::{FRAC_PI_4, LN_2, LOG10_2, SQRT_2};

use fastrand::Rng;

use crate::Precision;

/// The most arguments that a function takes.
pub const ARITY: usize = 4;

pub type Arguments = [f64; ARITY];

#[derive(Clone, Copy)]
pub enum Domain {
    /// Any value, and often one between these two, where the function does most of its work.
    Real(f64, f64),
    /// Only the integers between these two.
    Integer(i32, i32),
    /// Any value, and often an exponent that keeps the previous argument's power in range.
    Exponent,
}

/// Where a result cancels or is hard to reduce, apart from the multiples of simple constants.
const LANDMARKS: [f64; 14] = [
    // The zeros of j0, j1, y0 and y1 below 8.
    2.404825557695773,
    5.520078110286311,
    3.8317059702075125,
    7.015586669815619,
    0.8935769662791675,
    3.957678419314858,
    7.086051060301773,
    2.197141326031017,
    5.429681040794135,
    // The floats and doubles nearest to a multiple of pi / 2, below and above the limit of the quick reduction.
    252.898208618164,
    7.729178919452904e28,
    45.553093477052,
    321307.9594422229,
    5.319372648326541e255,
];

pub fn inputs(domains: &[Domain], precision: Precision, count: usize, seed: u64) -> Vec<Arguments> {
    let mut sampler = Sampler { precision, rng: Rng::with_seed(seed) };
    let mut inputs = special_inputs(domains, precision);
    inputs.extend((0..count).map(|_| sampler.arguments(domains)));
    inputs
}

/// Every combination of special values. Long argument lists draw on fewer of them.
fn special_inputs(domains: &[Domain], precision: Precision) -> Vec<Arguments> {
    let largest = precision.pick(f32::MAX.into(), f64::MAX);
    let whole = 2f64.powi(precision.digits());
    let smallest = precision.decode(1);
    let magnitudes =
        [0.0, f64::INFINITY, largest, smallest, 1.0, precision.min_normal(), 0.5, 2.0, 3.0, whole - 1.0, whole];
    let magnitudes = &magnitudes[..if domains.len() > 2 { 4 } else { magnitudes.len() }];
    let mut reals: Vec<f64> = magnitudes.iter().flat_map(|&value| [value, -value]).chain([f64::NAN]).collect();
    if domains.len() == 1 {
        reals.extend(LANDMARKS.map(|landmark| precision.narrow(landmark)));
    }
    let mut inputs = vec![[0.0; ARITY]];
    for (index, domain) in domains.iter().enumerate() {
        let values = match *domain {
            Domain::Integer(low, high) => vec![low.into(), 0.0, 1.0, high.into()],
            _ => reals.clone(),
        };
        let extended = |mut arguments: Arguments| {
            values.iter().map(move |&value| {
                arguments[index] = value;
                arguments
            })
        };
        inputs = inputs.into_iter().flat_map(extended).collect();
    }
    inputs
}

struct Sampler {
    precision: Precision,
    rng: Rng,
}

impl Sampler {
    fn arguments(&mut self, domains: &[Domain]) -> Arguments {
        let mut arguments = [0.0; ARITY];
        let mut previous = 0f64;
        for (argument, domain) in arguments.iter_mut().zip(domains) {
            let value = match *domain {
                Domain::Integer(low, high) => self.rng.i32(low..=high).into(),
                Domain::Exponent if self.rng.bool() => self.exponent() / previous.abs().log2(),
                Domain::Exponent if self.rng.bool() => self.rng.i32(-20..=20).into(),
                // Neighbouring magnitudes are rare by chance, and the usual case for a length or a remainder.
                Domain::Real(..) if previous != 0.0 && self.rng.u8(..4) == 0 => previous * self.between(-4.0, 4.0),
                Domain::Real(low, high) => self.real(low, high),
                Domain::Exponent => self.real(-10.0, 10.0),
            };
            previous = self.precision.narrow(value);
            *argument = previous;
        }
        arguments
    }

    fn real(&mut self, low: f64, high: f64) -> f64 {
        let magnitude = match self.rng.u8(..8) {
            0..3 => return self.between(low, high),
            3 => return self.precision.decode(self.rng.u64(..)),
            4 => self.between(-30.0, 34.0).exp2(),
            5 => self.between(-3.0, 4.0).exp2(),
            6 if self.rng.bool() => self.exponent().exp2(),
            6 => self.exponent() * [1.0, LN_2, LOG10_2][self.rng.usize(..3)],
            _ => self.near_landmark(),
        };
        if self.rng.bool() { magnitude } else { -magnitude }
    }

    /// A power of two's exponent, often just inside or outside the format's range.
    fn exponent(&mut self) -> f64 {
        let top = f64::from(self.precision.max_exponent());
        match self.rng.u8(..4) {
            0 => top + self.between(-3.0, 2.0),
            1 => -top + self.between(-f64::from(self.precision.digits()), 4.0),
            _ => self.between(-top, top),
        }
    }

    fn near_landmark(&mut self) -> f64 {
        let multiple = self.between(0.0, 4.5).exp2().exp2().floor() - 1.0;
        let landmark = match self.rng.u8(..6) {
            0 => LANDMARKS[self.rng.usize(..LANDMARKS.len())],
            1 => 1.0,
            choice => multiple * [0.5, FRAC_PI_4, SQRT_2 / 2.0, LN_2 / 2.0][usize::from(choice - 2)],
        };
        let closeness = self.between(-f64::from(self.precision.digits()), -1.0).exp2();
        landmark * (1.0 + closeness * self.between(-1.0, 1.0))
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }
}
