//! The binary formats: widening to `f64`, which is exact, and rounding from it.

use crate::code::low_bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Format {
    E4M3,
    E5M2,
    BF16,
    F16,
    /// Held in the top 19 bits of 32.
    TF32,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    Nearest,
    /// To nearest, with ties away from zero.
    Away,
    Zero,
    Down,
    Up,
}

impl Format {
    /// The widths of the exponent and the fraction.
    fn fields(self) -> (u32, u32) {
        match self {
            Format::E4M3 => (4, 3),
            Format::E5M2 => (5, 2),
            Format::BF16 => (8, 7),
            Format::F16 => (5, 10),
            Format::TF32 => (8, 10),
            Format::F32 => (8, 23),
            Format::F64 => (11, 52),
        }
    }

    pub fn bits(self) -> u32 {
        (1 + self.fields().0 + self.fields().1).next_power_of_two()
    }

    /// The unused bits below the fraction.
    fn padding(self) -> u32 {
        self.bits() - 1 - self.fields().0 - self.fields().1
    }

    pub fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The canonical NaN.
    pub fn nan(self) -> u64 {
        if self == Format::F64 { 0xfff8 << 48 } else { (self.sign() - 1) >> self.padding() << self.padding() }
    }

    /// The bits of the largest finite value.
    pub fn largest(self) -> u64 {
        let (exponent, fraction) = self.fields();
        if self == Format::E4M3 { 0x7e } else { ((low_bits(exponent) << fraction) - 1) << self.padding() }
    }

    fn min_exponent(self) -> i32 {
        2 - (1 << (self.fields().0 - 1))
    }

    /// Whether `bits` is a subnormal number or zero.
    pub fn is_tiny(self, bits: u64) -> bool {
        (bits & (self.sign() - 1)) >> (self.fields().1 + self.padding()) == 0
    }

    /// Replaces a subnormal number by the zero of its sign.
    pub fn flush(self, bits: u64) -> u64 {
        if self.is_tiny(bits) { bits & self.sign() } else { bits }
    }

    /// Whether `value` is within the finite range.
    pub fn holds(self, value: f64) -> bool {
        value.abs() <= self.decode(self.largest())
    }

    /// The distance between neighbouring numbers at the magnitude of `value`.
    pub fn ulp(self, value: f64) -> f64 {
        power_of_two(exponent_of(value).max(self.min_exponent())) * power_of_two(-(self.fields().1 as i32))
    }

    /// Whether this is a wide format whose numbers near `value` are exactly the integers.
    pub(super) fn counts_in_ones(self, value: f64) -> bool {
        self >= Format::F32 && exponent_of(value) == self.fields().1 as i32
    }

    #[inline]
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Format::F64 => f64::from_bits(bits),
            Format::F32 => f32::from_bits(bits as u32).into(),
            Format::TF32 => f32::from_bits(bits as u32 >> 13 << 13).into(),
            Format::BF16 => f32::from_bits((bits as u32) << 16).into(),
            _ => self.decode_small(bits),
        }
    }

    fn decode_small(self, bits: u64) -> f64 {
        let (width, magnitude) = (self.fields().1, bits & (self.sign() - 1));
        let value = if magnitude <= self.largest() {
            let above_subnormal = (magnitude >> width).saturating_sub(1);
            let significand = magnitude - (above_subnormal << width);
            significand as f64 * power_of_two(self.min_exponent() + above_subnormal as i32 - width as i32)
        } else if magnitude == self.largest() + 1 && self != Format::E4M3 {
            f64::INFINITY
        } else {
            f64::NAN
        };
        if bits & self.sign() == 0 { value } else { -value }
    }

    /// The nearest number to `value`.
    #[inline]
    pub fn encode(self, value: f64) -> u64 {
        match self {
            Format::F32 if !value.is_nan() => (value as f32).to_bits().into(),
            _ => self.round(value, 0.0, Rounding::Nearest),
        }
    }

    /// Rounds the number whose nearest `f64` is `value`, and which lies to the side of it that `rest`'s sign gives.
    pub fn round(self, value: f64, rest: f64, rounding: Rounding) -> u64 {
        if value.is_nan() {
            return self.nan();
        }
        let beyond = match rest {
            _ if value.is_infinite() => value,
            _ if rest > 0.0 => value.next_up(),
            _ if rest < 0.0 => value.next_down(),
            _ => value,
        };
        if self != Format::F64 {
            // Rounding to odd first makes the second rounding give what a single one would.
            return self.narrow(if value.to_bits() & 1 == 0 { beyond } else { value }, rounding);
        }
        let take_beyond = match rounding {
            Rounding::Nearest | Rounding::Away => false,
            Rounding::Zero => beyond.abs() < value.abs(),
            Rounding::Down => beyond < value,
            Rounding::Up => beyond > value,
        };
        (if take_beyond { beyond } else { value }).to_bits()
    }

    fn narrow(self, value: f64, rounding: Rounding) -> u64 {
        let (width, negative) = (self.fields().1, value.is_sign_negative());
        let exponent = exponent_of(value).max(self.min_exponent());
        let significand = value.to_bits() & low_bits(52) | u64::from(value.is_normal()) << 52;
        let shift = (52 - width + (exponent - exponent_of(value)) as u32).min(62);
        let (kept, dropped, half) = (significand >> shift, significand & low_bits(shift), 1 << (shift - 1));
        let outwards = rounding == if negative { Rounding::Down } else { Rounding::Up };
        let (increment, overflows) = match rounding {
            Rounding::Nearest => (dropped + (kept & 1) > half, true),
            Rounding::Away => (dropped >= half, true),
            _ => (outwards && dropped != 0, outwards),
        };
        let magnitude = (((exponent - self.min_exponent()) as u64) << width) + kept + u64::from(increment);
        let limit = (self.largest() >> self.padding()) + u64::from(overflows || value.is_infinite());
        (if negative { self.sign() } else { 0 }) | magnitude.min(limit) << self.padding()
    }
}

impl Rounding {
    pub fn to_integer(self, value: f64) -> f64 {
        match self {
            Rounding::Nearest => value.round_ties_even(),
            Rounding::Away => value.round(),
            Rounding::Zero => value.trunc(),
            Rounding::Down => value.floor(),
            Rounding::Up => value.ceil(),
        }
    }
}

fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
