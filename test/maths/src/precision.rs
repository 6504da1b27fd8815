//! The two floating-point formats. A value of either is held in an `f64`.

use rug::Float;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

impl Precision {
    pub const BOTH: [Self; 2] = [Self::Single, Self::Double];

    pub fn pick<T>(self, single: T, double: T) -> T {
        match self {
            Self::Single => single,
            Self::Double => double,
        }
    }

    /// The bits of a significand, with the hidden one.
    pub(crate) fn digits(self) -> i32 {
        self.pick(f32::MANTISSA_DIGITS, f64::MANTISSA_DIGITS) as i32
    }

    /// Two to this power is the first to overflow.
    pub(crate) fn max_exponent(self) -> i32 {
        self.pick(f32::MAX_EXP, f64::MAX_EXP)
    }

    pub(crate) fn min_normal(self) -> f64 {
        self.pick(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE)
    }

    pub(crate) fn narrow(self, value: f64) -> f64 {
        self.pick((value as f32).into(), value)
    }

    pub(crate) fn round(self, value: &Float) -> f64 {
        // MPFR would round a denormal float twice.
        let is_tiny = *value.as_abs() < f32::MIN_POSITIVE;
        let single = if is_tiny { ((value.clone() << 149u32).round_even() >> 149u32).to_f32() } else { value.to_f32() };
        self.pick(single.into(), value.to_f64())
    }

    /// The value whose encoding is the low bits of `bits`.
    pub(crate) fn decode(self, bits: u64) -> f64 {
        self.pick(f32::from_bits(bits as u32).into(), f64::from_bits(bits))
    }

    pub(crate) fn encode(self, value: f64) -> u64 {
        self.pick((value as f32).to_bits().into(), value.to_bits())
    }

    /// How many steps between neighbouring values lead from `a` to `b`. NaN is infinitely far from every number, and so
    /// is one zero from the other.
    pub(crate) fn distance(self, a: f64, b: f64) -> u64 {
        let steps = |value: f64| self.encode(value.abs());
        match (a.is_nan(), b.is_nan()) {
            (true, true) => 0,
            (false, false) if a.is_sign_negative() == b.is_sign_negative() => steps(a).abs_diff(steps(b)),
            (false, false) if a != b => steps(a) + steps(b),
            _ => u64::MAX,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Precision::{Double, Single};

    #[test]
    fn distance_counts_steps_and_tells_special_values_apart() {
        assert_eq!(Single.distance(1.0, 1.0 + 3.0 * f64::from(f32::EPSILON)), 3);
        assert_eq!(Double.distance(f64::MAX, f64::INFINITY), 1);
        assert_eq!(Double.distance(-5e-324, 5e-324), 2);
        assert_eq!(Double.distance(f64::NAN, -f64::NAN), 0);
        assert_eq!(Double.distance(f64::NAN, 1.0), u64::MAX);
        assert_eq!(Single.distance(0.0, -0.0), u64::MAX);
    }
}
