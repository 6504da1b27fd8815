//! An instruction's types and modifiers. Decoding takes each one it understands, and none may be left.

use crate::code::{Space, low_bits};
use crate::float::{Format, Rounding};
use crate::syntax::Operand;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type {
    pub class: Class,
    /// Of one lane.
    pub bits: u32,
    /// 2 for packed types such as `f16x2`.
    pub lanes: u32,
}

impl Type {
    pub const PREDICATE: Type = Type { class: Class::Predicate, bits: 1, lanes: 1 };

    pub fn bits(bits: u32) -> Type {
        Type { class: Class::Bits, bits, lanes: 1 }
    }

    pub fn named(word: &str) -> Option<Type> {
        let (scalar, lanes) = word.strip_suffix("x2").map_or((word, 1), |scalar| (scalar, 2));
        let format = match scalar {
            "pred" => return Some(Type::PREDICATE),
            "e4m3" => Format::E4M3,
            "e5m2" => Format::E5M2,
            "bf16" => Format::BF16,
            "f16" => Format::F16,
            "tf32" => Format::TF32,
            "f32" => Format::F32,
            "f64" => Format::F64,
            _ => {
                let (class, bits) = match scalar.split_at_checked(1)? {
                    ("b", bits @ ("8" | "16" | "32" | "64" | "128")) => (Class::Bits, bits),
                    ("u", bits @ ("4" | "8" | "16" | "32" | "64")) => (Class::Unsigned, bits),
                    ("s", bits @ ("4" | "8" | "16" | "32" | "64")) => (Class::Signed, bits),
                    _ => return None,
                };
                return (lanes == 1 || bits == "16").then_some(Type { class, bits: bits.parse().ok()?, lanes });
            }
        };
        (format.bits() * lanes <= 64).then_some(Type { class: Class::Float(format), bits: format.bits(), lanes })
    }

    pub fn bytes(self) -> usize {
        (self.bits * self.lanes).div_ceil(8) as usize
    }

    pub fn format(self) -> Option<Format> {
        if let Class::Float(format) = self.class { Some(format) } else { None }
    }

    pub fn is_signed(self) -> bool {
        self.class == Class::Signed
    }

    /// The integer that a register holds.
    #[inline]
    pub fn value(self, register: u64) -> i128 {
        let unused = 64 - self.bits;
        let shifted = register << unused;
        if self.is_signed() { (shifted as i64 >> unused).into() } else { (shifted >> unused).into() }
    }

    /// The nearest integer of this type.
    pub fn saturate(self, value: i128) -> u64 {
        let least = if self.is_signed() { -1 << (self.bits - 1) } else { 0 };
        value.clamp(least, least + i128::from(low_bits(self.bits))) as u64
    }

    /// Applies `scalar` to each lane.
    #[inline]
    pub fn lanewise(self, operands: [u64; 3], scalar: impl Fn([u64; 3]) -> u64) -> u64 {
        if self.lanes == 1 {
            return scalar(operands);
        }
        scalar(operands) & low_bits(self.bits) | scalar(operands.map(|operand| operand >> self.bits)) << self.bits
    }

    /// The bits of a literal used at this type.
    pub fn literal(self, operand: &Operand) -> Option<u64> {
        Some(match (operand, self.format()) {
            (&Operand::Integer(value), _) if self.class == Class::Predicate => (value != 0).into(),
            (&Operand::Integer(value), _) => value as u64,
            (&Operand::Single(bits), Some(Format::F64)) => f64::from(f32::from_bits(bits)).to_bits(),
            (&Operand::Single(bits), _) => bits.into(),
            (&Operand::Double(bits), None | Some(Format::F64)) => bits,
            (&Operand::Double(bits), Some(format)) => format.encode(f64::from_bits(bits)),
            _ => return None,
        })
    }
}

pub(super) struct Modifiers<'a> {
    pub name: &'a str,
    words: Vec<&'a str>,
}

impl<'a> Modifiers<'a> {
    pub fn new(opcode: &'a str) -> Self {
        let mut words = opcode.split('.');
        Modifiers { name: words.next().unwrap_or(opcode), words: words.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is_float(&self) -> bool {
        self.words.iter().any(|word| Type::named(word).is_some_and(|ty| ty.format().is_some()))
    }

    /// Takes the first modifier that `meaning` knows.
    pub fn find<T>(&mut self, meaning: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let (index, found) = self.words.iter().enumerate().find_map(|(index, word)| Some((index, meaning(word)?)))?;
        self.words.remove(index);
        Some(found)
    }

    pub fn any_of(&mut self, words: &[&str]) -> Option<&'a str> {
        self.find(|word| words.contains(&word).then_some(word))
    }

    pub fn take(&mut self, word: &str) -> bool {
        self.any_of(&[word]).is_some()
    }

    /// Drops the modifiers that cannot matter here.
    pub fn ignore(&mut self, irrelevant: impl Fn(&str) -> bool) {
        self.words.retain(|word| !irrelevant(word));
    }

    /// Any type, `b128` too.
    pub fn storage_type(&mut self) -> Option<Type> {
        self.find(Type::named)
    }

    /// A type that fits one register.
    pub fn ty(&mut self) -> Option<Type> {
        self.storage_type().filter(|ty| ty.bits <= 64)
    }

    pub fn scalar_type(&mut self) -> Option<Type> {
        self.ty().filter(|ty| ty.lanes == 1)
    }

    /// `.rn` and its kin when `suffix` is empty, `.rni` and its kin when it is `i`.
    pub fn rounding(&mut self, suffix: &str) -> Option<Rounding> {
        self.find(|word| match word.strip_suffix(suffix)? {
            "rn" => Some(Rounding::Nearest),
            "rna" => Some(Rounding::Away),
            "rz" => Some(Rounding::Zero),
            "rm" => Some(Rounding::Down),
            "rp" => Some(Rounding::Up),
            _ => None,
        })
    }

    /// `parameters` is where `.param` is, in this function.
    pub fn space(&mut self, parameters: Space) -> Space {
        let space = self.find(|word| match word {
            "global" | "const" | "param::entry" => Some(Space::Global),
            "shared" | "shared::cta" | "shared::cluster" => Some(Space::Shared),
            "local" | "param::func" => Some(Space::Local),
            "param" => Some(parameters),
            _ => None,
        });
        space.unwrap_or(Space::Generic)
    }

    /// Takes what orders, scopes or caches an access, and returns whether the access is meant for other threads to
    /// see at once. Every simulated access is sequentially consistent.
    pub fn consistency(&mut self) -> bool {
        const HINTS: [&str; 13] =
            ["weak", "cta", "cluster", "gpu", "sys", "nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt"];
        self.ignore(|word| HINTS.contains(&word) || word.starts_with("L1::") || word.starts_with("L2::"));
        self.take("mmio");
        self.any_of(&["volatile", "relaxed", "acquire", "release", "acq_rel"]).is_some()
    }

    pub fn vector_width(&mut self) -> usize {
        self.find(|word| word.strip_prefix('v')?.parse().ok().filter(|width| [2, 4, 8].contains(width))).unwrap_or(1)
    }
}
