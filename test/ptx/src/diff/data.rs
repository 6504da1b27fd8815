//! Makes up input values that suit their uses.
//!
//! The aim is variety without undefined behaviour, on which compilers may differ: indices and shift counts stay
//! small, a `bool` is 0 or 1, and integers span their whole range only where overflow is defined.

use super::memory::region;
use super::uses::Uses;
use crate::code::low_bits;
use crate::float::Format;
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Floats {
    /// Within ±4.
    Ordinary,
    /// From 0 to 1.
    Unit,
    /// From 0 to 16.
    Positive,
    /// Multiples of ½, so that there are ties and exact results.
    Halves,
    /// Of many magnitudes.
    Wide,
    /// With zeros, infinities, NaNs, subnormal and huge numbers.
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Integers {
    /// From 1 to 3.
    Tiny,
    /// From 0 to 8.
    Small,
    /// From 0 to 255.
    Bytes,
    /// Within ±1000.
    Signed,
    /// Any bits.
    Wild,
}

/// The kinds of data in one trial.
#[derive(Clone, Copy, Debug)]
pub(super) struct Data {
    pub seed: u64,
    pub floats: Floats,
    pub integers: Integers,
    /// Whether a byte may be a `bool`.
    pub has_bools: bool,
    /// Whether large integers might overflow.
    pub may_overflow: bool,
}

impl Floats {
    /// The kinds that trials take in turn. `Special` has two turns.
    pub const ALL: [Floats; 7] = [
        Floats::Ordinary,
        Floats::Unit,
        Floats::Halves,
        Floats::Special,
        Floats::Positive,
        Floats::Wide,
        Floats::Special,
    ];

    /// Whether real workloads look like this, so that the instruction counts mean something.
    pub fn is_typical(self) -> bool {
        !matches!(self, Floats::Wide | Floats::Special)
    }

    fn value(self, format: Format, random: &mut Random) -> u64 {
        let sign = random.pick(&[1.0, -1.0]);
        format.encode(match self {
            Floats::Ordinary => sign * 4.0 * random.fraction(),
            Floats::Unit => random.fraction(),
            Floats::Positive => 16.0 * random.fraction() * random.fraction(),
            Floats::Halves => random.between(-8, 8) as f64 / 2.0,
            Floats::Wide => {
                let reach =
                    random.pick(&[7, 11, if format == Format::F16 { 14 } else { format.bits() as i64 * 3 / 4 }]);
                sign * (1.0 + random.fraction()) * 2f64.powi(random.between(-reach / 2, reach) as i32)
            }
            Floats::Special => match random.between(0, 7) {
                0 | 1 => sign * random.pick(&[0.0, 1.0, f64::INFINITY, f64::NAN]),
                2 => format.decode(random.next()),
                3 if random.one_in(2) => sign * format.decode(random.next() & low_bits(format.bits() * 7 / 16 * 3 / 2)),
                4 | 5 => return Floats::Halves.value(format, random),
                _ => return Floats::Ordinary.value(format, random),
            },
        })
    }
}

impl Integers {
    pub const ALL: [Integers; 5] = [Integers::Tiny, Integers::Wild, Integers::Small, Integers::Signed, Integers::Bytes];
}

/// The format of data with these uses, if it is floating-point.
pub(super) fn float_format(uses: Uses, size: u8) -> Option<Format> {
    if uses.intersects(Uses::INDEX | Uses::SMALL) && !uses.contains(Uses::WHOLE_FLOAT) {
        return None;
    }
    // Sixteen bits that become a float by shifting.
    uses.format(size).or((size == 2 && uses.contains(Uses::F32)).then_some(Format::BF16))
}

/// What to add to an integer so that it takes the slow path that compilers give 64-bit division; 0 for any other.
pub(super) fn beyond_32_bits(uses: Uses, size: u8) -> u64 {
    u64::from(size == 8 && uses.contains(Uses::DIVISOR)) << 32
}

/// The start of a buffer of its own, for the pointer that is stored at `address`.
pub(super) fn pointer(address: u64) -> u64 {
    region::buffer(Random(address).next())
}

impl Data {
    /// `size` bytes for a load with these uses.
    pub fn value(&self, uses: Uses, size: u8, random: &mut Random) -> u64 {
        let mut fill = |bits: u32, element: &dyn Fn(&mut Random) -> u64| {
            (0..8 * u32::from(size) / bits)
                .fold(0, |all, index| all | (element(random) & low_bits(bits)) << (index * bits))
        };
        if let Some(format) = float_format(uses, size) {
            fill(format.bits(), &|random| self.floats.value(format, random))
        } else if self.has_bools && (size == 1 || (uses.contains(Uses::BYTES) && uses.intersects(Uses::TRUTH))) {
            fill(8, &|random| random.next() & 1)
        } else {
            let is_huge = matches!(self.integers, Integers::Signed | Integers::Wild) && random.one_in(3);
            self.integer(uses, random) + if is_huge { beyond_32_bits(uses, size) } else { 0 }
        }
    }

    fn integer(&self, uses: Uses, random: &mut Random) -> u64 {
        let (least, most) = match self.integers {
            _ if uses.is_selector() => (0, uses.last_case()),
            Integers::Tiny => (1, 3),
            _ if uses.contains(Uses::SMALL) => (0, 3),
            _ if uses.contains(Uses::DIVISOR) => (1, 7),
            Integers::Small => (0, 8),
            Integers::Bytes if uses.contains(Uses::INDEX) => (0, 63),
            _ if uses.contains(Uses::INDEX) => (1, 7),
            Integers::Bytes => (0, 255),
            Integers::Wild if !self.may_overflow && !uses.contains(Uses::OVERFLOW) => return random.next(),
            Integers::Signed | Integers::Wild => random.pick(&[(-1000, 1000), (-4, 4)]),
        };
        random.between(least, most) as u64
    }
}
