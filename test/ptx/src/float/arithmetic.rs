//! The correctly rounded operations.
//!
//! Formats narrower than `f64` are computed in `f64` together with the sign of what that lost, and rounded once.
//! `f64` itself goes to a software implementation when the rounding is directed.

use rustc_apfloat::ieee::Double;
use rustc_apfloat::{Float, Round};

use super::{Format, Numerics, Rounding};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    Fused,
    Divide,
    Reciprocal,
    SquareRoot,
}

impl Operation {
    pub fn arity(self) -> usize {
        match self {
            Operation::Reciprocal | Operation::SquareRoot => 1,
            Operation::Fused => 3,
            _ => 2,
        }
    }

    /// The host's own arithmetic, which serves for `f32` when rounding to nearest.
    #[inline]
    pub fn single(self, [a, b, c]: [f32; 3]) -> u64 {
        let value = match self {
            Operation::Add => a + b,
            Operation::Subtract => a - b,
            Operation::Multiply => a * b,
            Operation::Fused => a.mul_add(b, c),
            Operation::Divide => a / b,
            Operation::Reciprocal => 1.0 / a,
            Operation::SquareRoot => a.sqrt(),
        };
        if value.is_nan() { Format::F32.nan() } else { value.to_bits().into() }
    }

    fn double(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Operation::Add => a + b,
            Operation::Subtract => a - b,
            Operation::Multiply => a * b,
            Operation::Fused => a.mul_add(b, c),
            Operation::Divide => a / b,
            Operation::Reciprocal => 1.0 / a,
            Operation::SquareRoot => a.sqrt(),
        }
    }

    pub fn apply(self, format: Format, rounding: Rounding, operands: [f64; 3], numerics: &Numerics) -> u64 {
        let [a, b, c] = operands;
        // Another compiler might not have contracted this one.
        if self == Operation::Fused && rounding == Rounding::Nearest && numerics.toss(a + b) == Some(true) {
            let product = format.decode(Operation::Multiply.apply(format, rounding, operands, numerics));
            return Operation::Add.apply(format, rounding, [product, c, 0.0], numerics);
        }
        let value = self.double(operands);
        // The sign of a NaN is unspecified too.
        if value.is_nan() && numerics.toss(0.0) == Some(true) {
            return format.nan() ^ format.sign();
        }
        let rounding = if value == 0.0 { rounding } else { numerics.rounding(rounding, format, value) };
        if format != Format::F64 {
            let (value, rest) = self.narrow(value, operands, rounding);
            format.round(value, rest, rounding)
        } else if rounding == Rounding::Nearest || value.is_nan() {
            format.encode(value)
        } else {
            self.directed(value, operands, rounding)
        }
    }

    /// The nearest `f64` and the side on which the exact result lies, for operands whose products are exact.
    fn narrow(self, value: f64, [a, b, c]: [f64; 3], rounding: Rounding) -> (f64, f64) {
        let sum = |x: f64, y: f64| {
            let part = value - x;
            // An exact zero is negative when rounding down, unless both terms are positive.
            let signed = if value == 0.0 && rounding == Rounding::Down { -(-x - y) } else { value };
            (signed, (x - (value - part)) + (y - part))
        };
        match self {
            Operation::Add => sum(a, b),
            Operation::Subtract => sum(a, -b),
            Operation::Fused => sum(a * b, c),
            Operation::Multiply => (value, 0.0),
            Operation::Divide => (value, (-value).mul_add(b, a) * b),
            Operation::Reciprocal => (value, (-value).mul_add(a, 1.0) * a),
            Operation::SquareRoot => (value, (-value).mul_add(value, a)),
        }
    }

    fn directed(self, value: f64, operands: [f64; 3], rounding: Rounding) -> u64 {
        let soft = |value: f64| Double::from_bits(value.to_bits().into());
        let [a, b, c] = operands.map(soft);
        let round = match rounding {
            Rounding::Down => Round::TowardNegative,
            Rounding::Up => Round::TowardPositive,
            _ => Round::TowardZero,
        };
        let result = match self {
            Operation::Add => a.add_r(b, round),
            Operation::Subtract => a.sub_r(b, round),
            Operation::Multiply => a.mul_r(b, round),
            Operation::Fused => a.mul_add_r(b, c, round),
            Operation::Divide => a.div_r(b, round),
            Operation::Reciprocal => soft(1.0).div_r(a, round),
            Operation::SquareRoot => {
                // Scaling keeps the remainder from underflowing.
                let scale = if value < 1.0 { 2f64.powi(200) } else { 1.0 };
                let rest = (-value * scale).mul_add(value * scale, operands[0] * scale * scale);
                return Format::F64.round(value, rest, rounding);
            }
        };
        result.value.to_bits() as u64
    }
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::{BFloat, Half, Single};

    use super::*;
    use crate::code::low_bits;
    use crate::random::mix;

    fn matches_software<F: Float>(format: Format) {
        let modes = [
            (Rounding::Nearest, Round::NearestTiesToEven),
            (Rounding::Zero, Round::TowardZero),
            (Rounding::Down, Round::TowardNegative),
            (Rounding::Up, Round::TowardPositive),
        ];
        for case in 0..20_000 {
            let mut bits = [0, 1, 2].map(|operand| mix(operand, case) & low_bits(format.bits()));
            if case % 4 == 0 {
                bits[1] = bits[0] ^ format.sign() ^ (bits[1] & 3);
            }
            let ([a, b, c], (rounding, round)) = (bits.map(|x| F::from_bits(x.into())), modes[case as usize / 4 % 4]);
            for (operation, expected) in [
                (Operation::Add, a.add_r(b, round)),
                (Operation::Subtract, a.sub_r(b, round)),
                (Operation::Multiply, a.mul_r(b, round)),
                (Operation::Divide, a.div_r(b, round)),
                (Operation::Fused, a.mul_add_r(b, c, round)),
            ] {
                let expected = if expected.value.is_nan() { format.nan() } else { expected.value.to_bits() as u64 };
                let actual = operation.apply(format, rounding, bits.map(|x| format.decode(x)), &Numerics::default());
                assert_eq!(actual, expected, "{operation:?} {format:?} {rounding:?} {bits:x?}");
            }
        }
    }

    #[test]
    fn narrow_formats_round_as_a_software_implementation_does() {
        matches_software::<Half>(Format::F16);
        matches_software::<BFloat>(Format::BF16);
        matches_software::<Single>(Format::F32);
    }
}
