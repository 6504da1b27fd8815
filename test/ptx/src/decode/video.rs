//! The video instructions: scalar ones on selected bytes and halves, and those on two or four lanes.

use super::bits::join;
use super::compare::Comparison;
use super::function::Builder;
use super::modifiers::Modifiers;
use super::{Class, Type};
use crate::code::{Register, ZERO, low_bits};
use crate::syntax::Operand;

type Primary = Box<dyn Fn(i128, i128) -> i128 + Send + Sync>;

/// A selector such as `b3210` or `h1`: the width of a part, and the parts from the last digit to the first.
#[derive(Clone)]
struct Selector {
    bits: u32,
    parts: Vec<u32>,
}

impl Selector {
    fn parse(text: &str) -> Option<Selector> {
        let (bits, digits) =
            text.strip_prefix('b').map(|rest| (8, rest)).or(text.strip_prefix('h').map(|rest| (16, rest)))?;
        let parts: Vec<u32> = digits.chars().rev().map(|digit| digit.to_digit(64 / bits)).collect::<Option<_>>()?;
        (!parts.is_empty()).then_some(Selector { bits, parts })
    }

    fn read(&self, ty: Type, value: u64, lane: usize) -> i128 {
        Type { bits: self.bits, ..ty }.value(value >> (self.parts[lane] * self.bits))
    }
}

struct Video {
    types: [Type; 3],
    /// Of the target and the two sources.
    selectors: [Selector; 3],
    saturates: bool,
}

impl Video {
    fn narrow(&self, value: i128) -> i128 {
        let ty = Type { bits: self.selectors[0].bits, ..self.types[0] };
        if self.saturates { ty.value(ty.saturate(value)) } else { value }
    }

    fn merge(&self, into: u64, value: i128, part: u32) -> u64 {
        let (mask, shift) = (low_bits(self.selectors[0].bits), part * self.selectors[0].bits);
        into & !(mask << shift) | (value as u64 & mask) << shift
    }

    fn sources(&self, a: u64, b: u64, lane: usize) -> (i128, i128) {
        (self.selectors[1].read(self.types[1], a, lane), self.selectors[2].read(self.types[2], b, lane))
    }
}

fn primary(name: &str, m: &mut Modifiers) -> Option<Primary> {
    Some(match name {
        "vadd" => Box::new(|a, b| a + b),
        "vsub" => Box::new(|a, b| a - b),
        "vavrg" => Box::new(|a, b| (a + b + i128::from(a + b >= 0)) >> 1),
        "vabsdiff" => Box::new(|a, b| (a - b).abs()),
        "vmin" => Box::new(i128::min),
        "vmax" => Box::new(i128::max),
        "vset" => {
            let comparison = m.find(Comparison::named)?;
            Box::new(move |a, b| comparison.holds(Some(a.cmp(&b))).into())
        }
        "vshl" | "vshr" => {
            let (clamps, is_left) = (m.any_of(&["clamp", "wrap"])? == "clamp", name == "vshl");
            Box::new(move |a, b| {
                let count = if clamps { b.clamp(0, 32) } else { b & 31 };
                if is_left { a << count } else { a >> count }
            })
        }
        _ => return None,
    })
}

impl<'a> Builder<'_, 'a> {
    /// A register with an optional selector and an optional minus sign.
    fn selected(&mut self, operand: &Operand<'a>, default: Selector) -> Option<(Register, Selector)> {
        let &(Operand::Name(name, 0) | Operand::Negated(name)) = operand else {
            return Some((self.source(operand, Type::bits(32))?, default));
        };
        let Some((name, selector)) = name.split_once('.') else { return Some((self.named_target(name)?, default)) };
        Some((self.named_target(name)?, Selector::parse(selector)?))
    }

    pub fn video(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let name = m.name.trim_end_matches(['2', '4']);
        let lanes: u32 = m.name[name.len()..].parse().ok().filter(|lanes| *lanes <= 4).unwrap_or(1);
        let to = if name == "vset" { Type::bits(32) } else { m.scalar_type()? };
        let default = |first: u32| Selector { bits: 32 / lanes, parts: (first..first + lanes).collect() };
        let [d, a, b, rest @ ..] = operands else { return None };
        let (target, merged) = self.selected(d, default(0))?;
        let (a, left) = self.selected(a, default(0)).filter(|(_, left)| left.parts.len() == lanes as usize)?;
        let b = self.selected(b, default(if lanes == 1 { 0 } else { lanes }));
        let (b, right) = b.filter(|(_, right)| right.parts.len() == lanes as usize)?;
        let c = rest.first().map_or(Some(ZERO), |c| Some(self.selected(c, default(0))?.0))?;
        let types = [to, m.scalar_type()?, m.scalar_type()?];
        let video = Video { types, selectors: [merged, left, right], saturates: m.take("sat") };
        if name == "vmad" {
            return self.video_multiply(m, operands, video, target, [a, b, c]);
        }
        let (primary, secondary) = (primary(name, m)?, m.any_of(&["add", "min", "max"]));
        let secondary: Option<fn(i128, i128) -> i128> = secondary.map(|name| match name {
            "add" => |a, b| a + b,
            "min" => i128::min,
            _ => i128::max,
        });
        video.selectors[0].parts.iter().all(|&part| lanes == 1 || part < lanes).then_some(())?;
        self.compute(target, [a, b, c], move |a, b, c| {
            video.selectors[0].parts.iter().fold(c, |result, &part| {
                // The lanes of a packed instruction select from both sources.
                let both = join(a, b);
                let (x, y) = if lanes == 1 { video.sources(a, b, 0) } else { video.sources(both, both, part as usize) };
                let value = video.narrow(primary(x, y));
                secondary.map_or(video.merge(result, value, part), |fold| fold(value, to.value(result)) as u64)
            })
        });
        Some(())
    }

    fn video_multiply(
        &mut self,
        m: &mut Modifiers,
        operands: &[Operand<'a>],
        video: Video,
        target: Register,
        sources: [Register; 3],
    ) -> Option<()> {
        let is_negated = |index: usize| matches!(operands.get(index), Some(Operand::Negated(_)));
        let sign = |negated: bool| if negated { -1 } else { 1 };
        let (product_sign, addend_sign) = (sign(is_negated(1) != is_negated(2)), sign(is_negated(3)));
        let is_signed = video.types[1].is_signed() || video.types[2].is_signed() || product_sign.min(addend_sign) < 0;
        let ty = Type { class: if is_signed { Class::Signed } else { Class::Unsigned }, ..Type::bits(32) };
        let shift =
            m.find(|word| word.strip_prefix("shr")?.parse::<u32>().ok().filter(|&shift| shift < 16)).unwrap_or(0);
        let plus = i128::from(m.take("po"));
        self.compute(target, sources, move |a, b, c| {
            let (a, b) = video.sources(a, b, 0);
            let value = (product_sign * a * b + addend_sign * ty.value(c) + plus) >> shift;
            if video.saturates { ty.saturate(value) } else { value as u64 }
        });
        Some(())
    }
}
