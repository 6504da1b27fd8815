//! Reference results for the functions that MPFR lacks, or defines otherwise than CUDA does.

use rug::Float;
use rug::float::Constant;

/// The working precision: enough that a reference rounds like the exact value.
pub const BITS: u32 = 160;

/// Enough for the product of two doubles plus a third to be exact.
pub const FUSED_BITS: u32 = 4400;

pub fn float(value: f64) -> Float {
    Float::with_val(BITS, value)
}

fn sqrt_pi() -> Float {
    Float::with_val(BITS, Constant::Pi).sqrt()
}

pub fn length(elements: &[Float]) -> Float {
    elements.iter().fold(float(0.0), |length, element| length.hypot(element))
}

/// `x = fraction 2^exponent`, as C's `frexp` has it.
pub fn split(x: Float) -> (Float, i32) {
    let exponent = x.get_exp().unwrap_or(0);
    (x >> exponent, exponent)
}

pub fn logb(x: Float) -> Float {
    x.get_exp().map_or_else(|| x.abs().log2(), |exponent| float(f64::from(exponent - 1)))
}

pub fn fraction(x: Float) -> Float {
    if x.is_infinite() { x.recip() } else { x.fract() }
}

/// The three low bits of the quotient that belongs to `remainder`, with its sign.
pub fn low_quotient(x: &Float, y: &Float) -> Float {
    let period = y.clone().abs() * 8u32;
    let rest = x.clone().abs() % period;
    let bits: Float = (rest / y.clone().abs()).round_even() % 8;
    (if x.is_sign_negative() == y.is_sign_negative() { bits } else { -bits }) + float(0.0)
}

pub fn erfcx(x: Float) -> Float {
    if x > 1e4 {
        // The asymptotic series, where erfc would leave even MPFR's range.
        let ratio = -(x.clone().square() * 2u32).recip();
        let series = (1..8u32).rev().fold(float(1.0), |sum, k| sum * &ratio * (2 * k - 1) + 1u32);
        return series / (x * sqrt_pi());
    }
    x.clone().square().exp() * x.erfc()
}

pub fn normcdf(x: Float) -> Float {
    (-x / float(2.0).sqrt()).erfc() / 2
}

pub fn erfinv(x: Float) -> Float {
    if x.clone().abs() < 1e-20 { x * sqrt_pi() / 2 } else { erfcinv(1 - x) }
}

pub fn erfcinv(y: Float) -> Float {
    if y > 1 {
        return -erfcinv(2 - y);
    }
    // log(erfc) is concave, so Newton's method closes in from this overestimate.
    let target = y.ln();
    let mut x = (-target.clone()).sqrt().abs();
    while x.is_normal() {
        let step: Float = (x.clone().erfc().ln() - &target) * erfcx(x.clone()) * sqrt_pi() / 2;
        x += &step;
        if step.abs() << 44 < x {
            break;
        }
    }
    x
}

pub fn normcdfinv(p: Float) -> Float {
    float(0.0) - erfcinv(p * 2) * float(2.0).sqrt()
}

/// The modified Bessel function of order 0 or 1, by its series, whose terms are all of one sign.
pub fn bessel_i(order: u32, x: Float) -> Float {
    let half: Float = x / 2;
    let first = if order == 0 { float(1.0) } else { half.clone() };
    let square = half.square();
    if !square.is_finite() || square > 1e6 {
        return first * square * f64::INFINITY;
    }
    let (mut term, mut sum) = (float(1.0), float(0.0));
    for k in 1.. {
        sum += &term;
        term = term * &square / (k * (k + order));
        if term.clone() << BITS < sum {
            break;
        }
    }
    first * sum
}
