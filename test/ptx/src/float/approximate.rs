//! The `.approx` instructions, each with the worst error that the ISA allows it.

use std::f64::consts::PI;

use super::{Format, Numerics, Rounding};

/// Which of its permitted results an `.approx` instruction gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Approximation {
    /// The correctly rounded one.
    #[default]
    Nearest,
    /// The largest within the ISA's error bound.
    Up,
    /// The smallest within the ISA's error bound.
    Down,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Estimate {
    /// `div.approx`, which gives up on huge divisors.
    Divide,
    /// `div.full`.
    DivideFull,
    Reciprocal,
    SquareRoot,
    ReciprocalRoot,
    Sine,
    Cosine,
    Log2,
    Exp2,
    Tanh,
}

impl Estimate {
    fn exact(self, a: f64, b: f64) -> f64 {
        match self {
            Estimate::Divide if b.abs() > 2f64.powi(126) => a * 0f64.copysign(b),
            Estimate::Divide | Estimate::DivideFull => a / b,
            Estimate::Reciprocal => 1.0 / a,
            Estimate::SquareRoot => a.sqrt(),
            Estimate::ReciprocalRoot => reciprocal_root(a),
            Estimate::Sine => a.sin(),
            Estimate::Cosine => a.cos(),
            Estimate::Log2 => a.log2(),
            Estimate::Exp2 => a.exp2(),
            Estimate::Tanh => a.tanh(),
        }
    }

    /// The largest absolute error at the argument `a`, where the true result is `exact`.
    fn error(self, format: Format, a: f64, exact: f64) -> f64 {
        let relative = |power: f64| exact.abs() * power.exp2();
        // Just above a power of two, the ulps are the smaller ones that a result below it is made of.
        let ulps = |count: f64| count * format.ulp(exact.abs() - count * format.ulp(exact));
        match (self, format) {
            (Estimate::Exp2, Format::F16) => relative(-9.9),
            (Estimate::Exp2, Format::BF16) => relative(-7.0),
            (Estimate::Tanh, Format::F16) => (-10.987f64).exp2(),
            (Estimate::Tanh, Format::BF16) => (-8f64).exp2(),
            (Estimate::Tanh, _) => relative(-11.0),
            (Estimate::Reciprocal, _) | (_, Format::F64) => ulps(1.0),
            (Estimate::Divide | Estimate::DivideFull | Estimate::Exp2, _) => ulps(2.0),
            (Estimate::SquareRoot, _) => relative(-23.0),
            (Estimate::ReciprocalRoot, _) => relative(-22.9),
            (Estimate::Sine | Estimate::Cosine, _) if a.abs() <= 2.0 * PI => (-20.5f64).exp2(),
            (Estimate::Sine | Estimate::Cosine, _) => (-14.7f64).exp2(),
            (Estimate::Log2, _) => exact.abs().max(1.0) * (-22f64).exp2(),
        }
    }

    pub fn apply(self, format: Format, a: f64, b: f64, numerics: &Numerics) -> u64 {
        let exact = self.exact(a, b);
        let nearest = format.encode(exact);
        // The ISA tabulates the results for zeros and infinities.
        if a == 0.0 || !a.is_finite() || format.decode(nearest) == 0.0 || !format.holds(exact) {
            return nearest;
        }
        // The hardware is exact here, and nvcc's double-precision library relies on it.
        if self == Estimate::Exp2 && a.fract() == 0.0 && numerics.noise.is_some() {
            return nearest;
        }
        let moved = |sign: f64, inwards| format.round(exact + sign * self.error(format, a, exact), 0.0, inwards);
        let bits = match direction(numerics, exact) {
            Approximation::Nearest => return nearest,
            Approximation::Up => moved(1.0, Rounding::Down),
            Approximation::Down => moved(-1.0, Rounding::Up),
        };
        if (bits ^ nearest) & format.sign() != 0 && !matches!(self, Estimate::Sine | Estimate::Cosine | Estimate::Log2)
        {
            return nearest & format.sign();
        }
        bits
    }

    /// The `.approx.ftz.f64` forms, which read and write only the upper word.
    pub fn apply_coarse(self, bits: u64, numerics: &Numerics) -> u64 {
        let exact = self.exact(f64::from_bits(Format::F64.flush(bits >> 32 << 32)), 0.0);
        if exact.is_nan() {
            return 0x7fff_ffff << 32;
        }
        let upper = exact.to_bits() >> 32;
        let inexact = exact.to_bits() as u32 != 0;
        let outwards = match direction(numerics, exact) {
            Approximation::Nearest => exact.to_bits() >> 31 & 1 == 1,
            Approximation::Up => inexact && exact > 0.0,
            Approximation::Down => inexact && exact < 0.0,
        };
        Format::F64.flush((upper + u64::from(outwards)) << 32)
    }
}

/// Rounded as if once, which the double-precision instruction's bound of one ulp needs.
fn reciprocal_root(a: f64) -> f64 {
    let root = a.sqrt();
    let estimate = 1.0 / root;
    if !estimate.is_normal() {
        return estimate;
    }
    // Scaled to near 1, so that what the root lost to rounding cannot underflow.
    let scale = f64::from_bits(estimate.to_bits() >> 52 << 52);
    let (scaled, square) = (root * scale, a * scale * scale);
    let root_error = scaled.mul_add(scaled, -square) / (2.0 * square);
    estimate.mul_add(estimate.mul_add(-root, 1.0) + root_error, estimate)
}

fn direction(numerics: &Numerics, value: f64) -> Approximation {
    match numerics.toss(value) {
        Some(true) => Approximation::Up,
        Some(false) => Approximation::Down,
        None => numerics.approximation,
    }
}
