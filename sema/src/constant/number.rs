//! Integer and floating-point arithmetic, with the GPU's results.
//!
//! An integer is held as in [`crate::tree::ExprKind::Int`], and a floating-point number of any kind as an `f64`.

use std::cmp::Ordering;

use crate::tree::{BinaryOp, Case, CompareOp, FloatKind, LabelId, Repr, Switch, UnaryOp};

const DOUBLE_FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// The low `bits` bits of `value`, sign-extended if `signed`.
pub fn wrap_int(value: i128, bits: u32, signed: bool) -> i128 {
    let spare = i128::BITS.saturating_sub(bits);
    match value.checked_shl(spare) {
        Some(high) if signed => high >> spare,
        Some(high) => (high as u128 >> spare) as i128,
        None => 0,
    }
}

/// The number of this kind that is nearest to `value`, with ties to even.
pub fn round_float(value: f64, kind: FloatKind) -> f64 {
    match Narrow::of(kind) {
        Some(format) if value.is_finite() => format.round(value),
        _ => value,
    }
}

/// An integer type; `bool` has one bit.
#[derive(Clone, Copy, Debug)]
pub struct IntFormat {
    pub bits: u32,
    pub signed: bool,
}

impl IntFormat {
    pub fn of(repr: Repr) -> Option<Self> {
        match repr {
            Repr::Bool => Some(Self { bits: 1, signed: false }),
            Repr::Int { bits, signed } => Some(Self { bits, signed }),
            _ => None,
        }
    }

    pub fn wrap(self, value: i128) -> i128 {
        wrap_int(value, self.bits, self.signed)
    }

    /// An integer of any type, converted to this one.
    pub fn convert(self, value: i128) -> i128 {
        if self.bits == 1 { i128::from(value != 0) } else { self.wrap(value) }
    }

    pub fn unary(self, op: UnaryOp, value: i128) -> i128 {
        self.wrap(match op {
            UnaryOp::Negate => value.wrapping_neg(),
            UnaryOp::Not => !value,
        })
    }

    /// `None` for a division by zero.
    pub fn binary(self, op: BinaryOp, left: i128, right: i128) -> Option<i128> {
        let count = u32::try_from(right).unwrap_or(u32::MAX);
        Some(self.wrap(match op {
            BinaryOp::Add => left.wrapping_add(right),
            BinaryOp::Sub => left.wrapping_sub(right),
            BinaryOp::Mul => left.wrapping_mul(right),
            BinaryOp::Div | BinaryOp::Rem if right == 0 => return None,
            BinaryOp::Div if self.signed => left.wrapping_div(right),
            BinaryOp::Div => (left as u128 / right as u128) as i128,
            BinaryOp::Rem if self.signed => left.wrapping_rem(right),
            BinaryOp::Rem => (left as u128 % right as u128) as i128,
            BinaryOp::Shl => left.unbounded_shl(count),
            BinaryOp::Shr if self.signed => left.unbounded_shr(count),
            BinaryOp::Shr => (left as u128).unbounded_shr(count) as i128,
            BinaryOp::And => left & right,
            BinaryOp::Or => left | right,
            BinaryOp::Xor => left ^ right,
        }))
    }

    pub fn order(self, left: i128, right: i128) -> Ordering {
        if self.signed { left.cmp(&right) } else { (left as u128).cmp(&(right as u128)) }
    }

    /// The label that a `switch` on this type jumps to.
    pub fn choose(self, switch: &Switch, value: i128) -> Option<LabelId> {
        let covers = |case: &&Case| self.order(case.low, value).is_le() && self.order(value, case.high).is_le();
        switch.cases.iter().find(covers).map(|case| case.label).or(switch.default)
    }

    /// Whether the value is below zero, and its distance from zero.
    pub fn sign_and_magnitude(self, value: i128) -> (bool, u128) {
        if self.signed { (value < 0, value.unsigned_abs()) } else { (false, value as u128) }
    }

    pub fn to_float(self, value: i128, kind: FloatKind) -> f64 {
        let (negative, mut magnitude) = self.sign_and_magnitude(value);
        if Narrow::of(kind).is_some() {
            // Rounding to odd on the way through `f64` keeps the second rounding correct.
            let excess = magnitude.bit_width().saturating_sub(f64::MANTISSA_DIGITS);
            let is_inexact = magnitude.trailing_zeros() < excess;
            magnitude = (magnitude >> excess | u128::from(is_inexact)) << excess;
        }
        let rounded = round_float(magnitude as f64, kind);
        if negative { -rounded } else { rounded }
    }

    /// A floating-point number converted to this type. The hardware saturates, at 32 bits or more.
    pub fn truncate(self, value: f64) -> i128 {
        let spare = i128::BITS - self.bits.max(32);
        match self {
            Self { bits: 1, .. } => i128::from(value != 0.0),
            Self { signed: true, .. } => self.wrap((value as i128).clamp(i128::MIN >> spare, i128::MAX >> spare)),
            Self { signed: false, .. } => self.wrap((value as u128).min(u128::MAX >> spare) as i128),
        }
    }
}

/// Whether a comparison holds of operands in this order, which is `None` if one is a NaN.
pub fn holds(op: CompareOp, order: Option<Ordering>) -> bool {
    order.map_or(
        op == CompareOp::Ne,
        match op {
            CompareOp::Eq => Ordering::is_eq,
            CompareOp::Ne => Ordering::is_ne,
            CompareOp::Lt => Ordering::is_lt,
            CompareOp::Le => Ordering::is_le,
            CompareOp::Gt => Ordering::is_gt,
            CompareOp::Ge => Ordering::is_ge,
        },
    )
}

/// `None` for an operator that takes only integers.
pub fn float_binary(op: BinaryOp, left: f64, right: f64, kind: FloatKind) -> Option<f64> {
    // An `f64` has more than twice the digits of each narrower kind, so rounding twice is harmless.
    let result = match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::Div => left / right,
        _ => return None,
    };
    Some(float_result(result, kind))
}

/// Rounds the result of an operation. The sign and payload of a NaN must not depend on the host's processor.
pub fn float_result(value: f64, kind: FloatKind) -> f64 {
    if value.is_nan() { f64::NAN } else { round_float(value, kind) }
}

/// The least positive number of this kind that is not a denormal.
pub fn least_normal(kind: FloatKind) -> f64 {
    Narrow::of(kind).map_or(f64::MIN_POSITIVE, |format| power_of_two(1 - format.bias()))
}

/// The NaN of this kind that has the low bits of `payload`.
pub fn not_a_number(payload: u64, is_quiet: bool, kind: FloatKind) -> f64 {
    let quiet_bit = 1 << (Narrow::of(kind).map_or(DOUBLE_FRACTION_BITS, |format| format.fraction) - 1);
    let fraction = match payload & (quiet_bit - 1) {
        payload if is_quiet => payload | quiet_bit,
        0 => quiet_bit >> 1,
        payload => payload,
    };
    decode_float(encode_float(f64::INFINITY, kind) | fraction, kind)
}

/// The bits in memory of a number that this kind can represent.
pub fn encode_float(value: f64, kind: FloatKind) -> u64 {
    Narrow::of(kind).map_or(value.to_bits(), |format| format.encode(value))
}

/// The inverse of [`encode_float`]. A NaN keeps its payload, and stays signalling if it was.
pub fn decode_float(bits: u64, kind: FloatKind) -> f64 {
    Narrow::of(kind).map_or(f64::from_bits(bits), |format| format.decode(bits))
}

/// An IEEE format narrower than `f64`, by the widths of its fields.
#[derive(Clone, Copy)]
struct Narrow {
    exponent: u32,
    fraction: u32,
}

impl Narrow {
    fn of(kind: FloatKind) -> Option<Self> {
        match kind {
            FloatKind::BFloat16 => Some(Self { exponent: 8, fraction: 7 }),
            FloatKind::Half => Some(Self { exponent: 5, fraction: 10 }),
            FloatKind::Float => Some(Self { exponent: 8, fraction: 23 }),
            FloatKind::Double | FloatKind::LongDouble => None,
        }
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    /// The exponent field of infinities and NaNs.
    fn special(self) -> u64 {
        (1 << self.exponent) - 1
    }

    /// The exponent that a finite `value` has in this format, where denormals share the least normal one.
    fn exponent_of(self, value: f64) -> i32 {
        let exponent = (value.abs().to_bits() >> DOUBLE_FRACTION_BITS) as i32 - (f64::MAX_EXP - 1);
        exponent.max(1 - self.bias())
    }

    /// The distance between neighbours that have this exponent.
    fn quantum(self, exponent: i32) -> f64 {
        power_of_two(exponent - self.fraction as i32)
    }

    fn round(self, value: f64) -> f64 {
        let quantum = self.quantum(self.exponent_of(value));
        let rounded = (value / quantum).round_ties_even() * quantum;
        if rounded.abs() < power_of_two(self.bias() + 1) { rounded } else { f64::INFINITY.copysign(value) }
    }

    fn encode(self, value: f64) -> u64 {
        let magnitude = if value.is_finite() {
            // The leading digit of a normal number carries into the exponent field.
            let exponent = self.exponent_of(value);
            (((exponent + self.bias() - 1) as u64) << self.fraction) + (value.abs() / self.quantum(exponent)) as u64
        } else {
            let payload = value.to_bits() >> (DOUBLE_FRACTION_BITS - self.fraction) & ((1 << self.fraction) - 1);
            let quiet = u64::from(value.is_nan() && payload == 0) << (self.fraction - 1);
            self.special() << self.fraction | payload | quiet
        };
        u64::from(value.is_sign_negative()) << (self.exponent + self.fraction) | magnitude
    }

    fn decode(self, bits: u64) -> f64 {
        let fraction = bits & ((1 << self.fraction) - 1);
        let magnitude = match bits >> self.fraction & self.special() {
            0 => fraction as f64 * self.quantum(1 - self.bias()),
            field if field == self.special() => {
                f64::from_bits(f64::INFINITY.to_bits() | fraction << (DOUBLE_FRACTION_BITS - self.fraction))
            }
            field => (fraction | 1 << self.fraction) as f64 * self.quantum(field as i32 - self.bias()),
        };
        if bits >> (self.exponent + self.fraction) & 1 == 1 { -magnitude } else { magnitude }
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + f64::MAX_EXP - 1) as u64) << DOUBLE_FRACTION_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeded() -> impl Iterator<Item = u64> {
        let next = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
        std::iter::successors(Some(1), next).take(100_000)
    }

    #[test]
    fn float_agrees_with_the_host() {
        for bits in seeded() {
            let value = f64::from_bits(bits >> 12) * 1e300 * 1e8 * power_of_two((bits >> 40) as i32 % 300 - 160);
            let rounded = round_float(value, FloatKind::Float);
            assert_eq!(encode_float(rounded, FloatKind::Float), u64::from((value as f32).to_bits()), "{value:e}");
            let integer = i128::from(bits as i64) << (bits >> 58);
            let converted = IntFormat { bits: 128, signed: true }.to_float(integer, FloatKind::Float);
            assert_eq!(converted, f64::from(integer as f32), "{integer}");
        }
    }

    #[test]
    fn every_16_bit_pattern_survives_and_ties_go_to_even() {
        for kind in [FloatKind::Half, FloatKind::BFloat16] {
            for bits in 0..0xffff {
                let (value, next) = (decode_float(bits, kind), decode_float(bits + 1, kind));
                assert_eq!(encode_float(round_float(value, kind), kind), bits);
                if value.is_finite() && next.is_finite() {
                    assert_eq!(encode_float(round_float((value + next) / 2.0, kind), kind), bits + bits % 2);
                }
            }
        }
        assert_eq!(round_float(65519.0, FloatKind::Half), 65504.0);
        assert_eq!(round_float(65520.0, FloatKind::Half), f64::INFINITY);
    }

    #[test]
    fn an_integer_is_rounded_once() {
        let just_above_a_tie = (1 << 62) + (1 << 54) + 1;
        let converted = IntFormat { bits: 64, signed: true }.to_float(just_above_a_tie, FloatKind::BFloat16);
        assert_eq!(converted, power_of_two(62) + power_of_two(55));
    }
}
