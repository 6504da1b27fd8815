//! The typed values of launches: `f32 2.5` and `i32[1, 2, 0..8, 7 * 32]`.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use half::{bf16, f16};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Signed,
    Unsigned,
    Float,
    Brain,
}

/// The type of a value. Values are held as their bits.
#[derive(Clone, Copy)]
pub struct Element {
    class: Class,
    size: usize,
}

impl FromStr for Element {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let class = match name {
            "i8" | "i16" | "i32" | "i64" => Class::Signed,
            "u8" | "u16" | "u32" | "u64" => Class::Unsigned,
            "f16" | "f32" | "f64" => Class::Float,
            "bf16" => Class::Brain,
            _ => bail!("'{name}' is no type"),
        };
        Ok(Self { class, size: name.trim_start_matches(char::is_alphabetic).parse::<usize>()? / 8 })
    }
}

impl Element {
    /// The bytes of a list whose items are values, ranges `FIRST..END` and repeats `VALUE * COUNT`.
    pub fn encode(self, list: &str) -> Result<Vec<u8>> {
        let mut values = Vec::new();
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            if let Some((first, end)) = item.split_once("..") {
                for value in first.parse::<i64>()?..end.parse()? {
                    values.push(self.bits(&value.to_string())?);
                }
            } else {
                let (value, count) = item.split_once('*').unwrap_or((item, "1"));
                let bits = self.bits(value.trim()).with_context(|| format!("in '{item}'"))?;
                values.extend(std::iter::repeat_n(bits, count.trim().parse()?));
            }
        }
        Ok(values.iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(self.size)).collect())
    }

    /// Hexadecimal gives the bits themselves, of a float too.
    fn bits(self, text: &str) -> Result<u64> {
        if let Some(digits) = text.strip_prefix("0x") {
            return Ok(u64::from_str_radix(digits, 16)?);
        }
        Ok(match (self.class, self.size) {
            (Class::Signed, _) => text.parse::<i64>()? as u64,
            (Class::Unsigned, _) => text.parse()?,
            (Class::Brain, _) => bf16::from_f64(text.parse()?).to_bits().into(),
            (Class::Float, 2) => f16::from_f64(text.parse()?).to_bits().into(),
            (Class::Float, 4) => text.parse::<f32>()?.to_bits().into(),
            (Class::Float, _) => text.parse::<f64>()?.to_bits(),
        })
    }

    fn decode(self, bytes: &[u8]) -> Number {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let unused = 64 - 8 * self.size;
        match (self.class, self.size) {
            (Class::Signed, _) => Number::Integer(((bits << unused) as i64 >> unused).into()),
            (Class::Unsigned, _) => Number::Integer(bits.into()),
            (Class::Brain, _) => Number::Real(bf16::from_bits(bits as u16).into()),
            (Class::Float, 2) => Number::Real(f16::from_bits(bits as u16).into()),
            (Class::Float, 4) => Number::Real(f32::from_bits(bits as u32).into()),
            (Class::Float, _) => Number::Real(f64::from_bits(bits)),
        }
    }

    /// With no tolerance, floats must have the same bits, except that all NaNs are alike.
    pub fn compare(self, actual: &[u8], expected: &[u8], tolerance: Option<f64>) -> Result<()> {
        for (index, (actual, expected)) in actual.chunks(self.size).zip(expected.chunks(self.size)).enumerate() {
            let (got, wanted) = (self.decode(actual), self.decode(expected));
            let is_close = matches!((got, wanted), (Number::Real(got), Number::Real(wanted))
                if (got.is_nan() && wanted.is_nan()) || (wanted.is_finite()
                    && tolerance.is_some_and(|tolerance| (got - wanted).abs() <= tolerance * wanted.abs().max(1.0))));
            ensure!(actual == expected || is_close, "element {index} is {got}, not {wanted}");
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Number {
    Integer(i128),
    Real(f64),
}

impl std::fmt::Display for Number {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Integer(value) => write!(formatter, "{value} ({value:#x})"),
            Self::Real(value) => write!(formatter, "{value:?}"),
        }
    }
}
