//! Comparisons and selections.

use std::cmp::Ordering;

use super::Type;
use super::float::flushed;
use super::function::Builder;
use super::modifiers::Modifiers;
use crate::code::{Register, SINK, low_bits};
use crate::syntax::Operand;

/// The outcomes for which a comparison holds: less, equal, greater and unordered, from bit 0 up.
#[derive(Clone, Copy)]
pub(super) struct Comparison(u64);

impl Comparison {
    pub fn named(word: &str) -> Option<Comparison> {
        Some(Comparison(match word {
            "lt" | "lo" => 0b0001,
            "eq" => 0b0010,
            "le" | "ls" => 0b0011,
            "gt" | "hi" => 0b0100,
            "ne" => 0b0101,
            "ge" | "hs" => 0b0110,
            "num" => 0b0111,
            "nan" => 0b1000,
            "ltu" => 0b1001,
            "equ" => 0b1010,
            "leu" => 0b1011,
            "gtu" => 0b1100,
            "neu" => 0b1101,
            "geu" => 0b1110,
            _ => return None,
        }))
    }

    /// 1 or 0.
    #[inline]
    pub fn holds(self, outcome: Option<Ordering>) -> u64 {
        self.0 >> outcome.map_or(3, |ordering| ordering as i32 + 1) & 1
    }
}

impl<'a> Builder<'_, 'a> {
    /// `setp` and `set`.
    pub fn compare(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let result = if m.name == "set" { m.ty()? } else { Type::PREDICATE };
        let (ty, comparison, ftz) = (m.ty()?, m.find(Comparison::named)?, m.take("ftz"));
        let [targets, a, b, rest @ ..] = operands else { return None };
        let sources = [self.source(a, ty)?, self.source(b, ty)?];
        let (first, second) = self.target_pair(targets)?;
        let combine: fn(u64, u64) -> u64 = match (m.any_of(&["and", "or", "xor"]), rest) {
            (None, []) if result == Type::PREDICATE && second == SINK => {
                self.test(first, sources, ty, comparison, ftz);
                return Some(());
            }
            (None, []) => |test, _| test,
            (Some("and"), [_]) => |test, other| test & other,
            (Some("or"), [_]) => |test, other| test | other,
            (Some(_), [_]) => |test, other| test ^ other,
            _ => return None,
        };
        let other = self.source(rest.first().unwrap_or(&Operand::Integer(0)), Type::PREDICATE)?;
        let tests = self.temporary();
        self.test(tests, sources, ty, comparison, ftz);
        // Bit 0 is the first result. Bit 1 is the upper lane's, or else the complement's.
        let both = self.derive([tests, other], move |tests, other, _| {
            let upper = if ty.lanes == 2 { tests >> ty.bits } else { !tests };
            combine(tests, other) & 1 | (combine(upper, other) & 1) << 1
        });
        let bits = if ty.lanes == 2 { 16 } else { result.bits };
        let truth = result.format().map_or(low_bits(bits), |format| format.encode(1.0));
        let upper_truth = if ty.lanes == 2 && result != Type::PREDICATE { truth << 16 } else { 0 };
        self.compute(first, [both], move |both, _, _| ((both & 1) * truth) | ((both >> 1) * upper_truth));
        self.compute(second, [both], |both, _, _| both >> 1);
        Some(())
    }

    /// Leaves 1 or 0 in each lane of `target`.
    fn test(&mut self, target: Register, sources: [Register; 2], ty: Type, comparison: Comparison, ftz: bool) {
        match ty.format() {
            None => self.compute(target, sources, move |a, b, _| comparison.holds(Some(ty.value(a).cmp(&ty.value(b))))),
            Some(format) => self.compute(target, sources, move |a, b, _| {
                let value = |bits| format.decode(flushed(format, ftz, bits));
                ty.lanewise([a, b, 0], |[a, b, _]| comparison.holds(value(a).partial_cmp(&value(b))))
            }),
        }
    }

    /// `selp` and `slct`.
    pub fn select(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (ty, [target, a, b, c]) = (m.ty()?, operands) else { return None };
        let condition = if m.name == "selp" {
            self.source(c, Type::PREDICATE)?
        } else {
            let (sign_type, is_positive) = (m.scalar_type()?, self.temporary());
            let sources = [self.source(c, sign_type)?, self.literal(0)];
            self.test(is_positive, sources, sign_type, Comparison::named("ge")?, m.take("ftz"));
            is_positive
        };
        let (target, sources) = (self.target(target)?, [self.source(a, ty)?, self.source(b, ty)?, condition]);
        self.compute(target, sources, |a, b, c| if c & 1 == 1 { a } else { b });
        Some(())
    }
}
