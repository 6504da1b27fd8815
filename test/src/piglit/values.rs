//! The numbers in piglit's tests, which are written as in C and compared with a tolerance.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use half::f16;
use rcuda_builtins::opencl::Scalar;
use rcuda_frontend::literal::{self, Number};

use super::format::Expectation;

/// A scalar or vector type.
#[derive(Clone, Copy)]
pub struct Element {
    scalar: Scalar,
    lanes: usize,
}

impl FromStr for Element {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let Some((scalar, lanes, "")) = Scalar::read(name) else { bail!("'{name}' is no type") };
        Ok(Element { scalar, lanes: lanes as usize })
    }
}

impl Element {
    /// With the padding of a vector of three.
    pub fn size(self) -> usize {
        self.scalar.size() * self.lanes.next_power_of_two()
    }

    fn bits(self, word: &str) -> Result<u64> {
        let (digits, is_negative) = (word.trim_start_matches(['-', '+']), word.starts_with('-'));
        let magnitude = match (self.scalar.is_float(), word.parse::<f64>()) {
            (true, Ok(value)) => value.abs(),
            (is_float, _) => match literal::number(digits).map_err(|message| anyhow!("'{word}': {message}"))? {
                Number::Int { value, .. } if !is_float => {
                    return Ok(if is_negative { value.wrapping_neg() } else { value });
                }
                Number::Int { value, .. } => value as f64,
                Number::Float { value, .. } => value,
            },
        };
        let value = if is_negative { -magnitude } else { magnitude };
        Ok(match self.scalar {
            Scalar::Half => f16::from_f64(value).to_bits().into(),
            Scalar::Float => (value as f32).to_bits().into(),
            Scalar::Double => value.to_bits(),
            _ => value as i64 as u64,
        })
    }

    fn float(self, bits: u64) -> f64 {
        match self.scalar {
            Scalar::Half => f16::from_bits(bits as u16).into(),
            Scalar::Float => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

pub struct Values {
    element: Element,
    pub bytes: Vec<u8>,
}

impl Values {
    /// `count` elements, for which `words` repeat as often as it takes.
    pub fn read(element: Element, words: &[&str], count: usize) -> Result<Values> {
        let numbers = words.iter().map(|word| element.bits(word)).collect::<Result<Vec<_>>>()?;
        let (mut numbers, size) = (numbers.iter().cycle(), element.scalar.size());
        let mut bytes = vec![0; count * element.size()];
        for lane in bytes.chunks_mut(element.size()).flat_map(|it| it.chunks_mut(size).take(element.lanes)) {
            lane.copy_from_slice(&numbers.next().context("there are no values")?.to_le_bytes()[..size]);
        }
        Ok(Values { element, bytes })
    }

    /// The bits of each lane in `bytes`, less the padding.
    fn lanes<'b>(&self, bytes: &'b [u8]) -> impl Iterator<Item = u64> + use<'b> {
        let element = self.element;
        let lanes =
            bytes.chunks(element.size()).flat_map(move |it| it.chunks(element.scalar.size()).take(element.lanes));
        lanes.map(|lane| lane.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }
}

impl Expectation {
    pub fn check(&self, actual: &[u8]) -> Result<()> {
        let (element, argument) = (self.values.element, self.argument);
        for (index, (got, wanted)) in self.values.lanes(actual).zip(self.values.lanes(&self.values.bytes)).enumerate() {
            if !element.scalar.is_float() {
                let is_close = got.abs_diff(wanted) as f64 <= self.tolerance;
                ensure!(is_close, "element {index} of argument {argument} is {got:#x}, not {wanted:#x}");
                continue;
            }
            let next = wanted.saturating_add(1);
            let neighbour = if element.float(next).is_infinite() { wanted - 1 } else { next };
            let spacing = (element.float(neighbour) - element.float(wanted)).abs();
            let allowed = if self.is_in_ulp { self.tolerance * spacing } else { self.tolerance };
            let (got, wanted) = (element.float(got), element.float(wanted));
            let is_close = got == wanted || got.is_nan() && wanted.is_nan() || (got - wanted).abs() <= allowed;
            ensure!(is_close, "element {index} of argument {argument} is {got:e}, not {wanted:e}");
        }
        Ok(())
    }
}
