//! Integer arithmetic, with the carry chains.

use super::Type;
use super::function::Builder;
use super::modifiers::Modifiers;
use crate::code::{CARRY, Op, Register, ZERO, low_bits};
use crate::syntax::Operand;

impl<'a> Builder<'_, 'a> {
    pub fn integer(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let ty = m.ty()?;
        let arity = match m.name {
            "abs" | "neg" => 1,
            "mad" | "madc" | "mad24" | "sad" | "dp4a" | "dp2a" => 3,
            _ => 2,
        };
        let (target, sources) = self.operands(operands, arity, ty)?;
        match m.name {
            "min" | "max" => {
                let (is_max, floor) = (m.name == "max", if m.take("relu") { 0 } else { i128::MIN });
                self.compute(target, sources, move |a, b, _| {
                    ty.lanewise([a, b, 0], |[a, b, _]| {
                        let (a, b) = (ty.value(a), ty.value(b));
                        (if is_max { a.max(b) } else { a.min(b) }).max(floor) as u64
                    })
                });
            }
            "add" if ty.lanes == 2 => {
                self.compute(target, sources, move |a, b, _| ty.lanewise([a, b, 0], |[a, b, _]| a.wrapping_add(b)));
            }
            _ if ty.lanes == 2 => return None,
            "add" | "sub" | "addc" | "subc" => self.sum(m, ty, target, [sources[0], sources[1]]),
            "mul" | "mad" | "madc" | "mul24" | "mad24" => self.product(m, ty, target, sources)?,
            "div" | "rem" => {
                let is_quotient = m.name == "div";
                self.compute_with(target, sources, move |a, b, _, numerics| match (ty.value(a), ty.value(b)) {
                    (_, 0) => {
                        numerics.had_bad_divisor.set(true);
                        numerics.undefined(u64::MAX)
                    }
                    (a, b) => {
                        // This is how a compiler counts the trips of a loop whose negative step makes it overflow.
                        if b > 1 << 16 && (0..4).contains(&ty.value(!(b as u64))) {
                            numerics.had_bad_divisor.set(true);
                        }
                        (if is_quotient { a / b } else { a % b }) as u64
                    }
                });
            }
            "abs" => self.compute(target, sources, move |a, _, _| ty.value(a).unsigned_abs() as u64),
            "neg" => self.compute(target, sources, |a, _, _| a.wrapping_neg()),
            "sad" => {
                self.compute(target, sources, move |a, b, c| c.wrapping_add(ty.value(a).abs_diff(ty.value(b)) as u64));
            }
            _ => self.dot_product(m, ty, target, sources)?,
        }
        Some(())
    }

    /// `a + b` or `a - b`, as the mnemonic says, with the carry in and out that it asks for.
    fn sum(&mut self, m: &mut Modifiers, ty: Type, target: Register, [a, b]: [Register; 2]) {
        let sign = if m.name.starts_with("sub") { -1 } else { 1 };
        let carry = if m.name.ends_with('c') { CARRY } else { ZERO };
        let unsigned = Type::bits(ty.bits);
        let exact = move |a, b, carry: u64| unsigned.value(a) + sign * (unsigned.value(b) + i128::from(carry));
        if m.take("cc") {
            let carry_out = self.derive([a, b, carry], move |a, b, c| (exact(a, b, c) >> ty.bits != 0).into());
            self.compute(target, [a, b, carry], move |a, b, c| exact(a, b, c) as u64);
            self.emit(Op::Move, CARRY, [carry_out]);
        } else if carry == CARRY {
            self.compute(target, [a, b, carry], move |a, b, c| exact(a, b, c) as u64);
        } else if m.take("sat") {
            self.compute(target, [a, b], move |a, b, _| ty.saturate(ty.value(a) + sign * ty.value(b)));
        } else if sign < 0 {
            self.compute(target, [a, b], |a, b, _| a.wrapping_sub(b));
        } else {
            self.emit(Op::Add, target, [a, b]);
        }
    }

    fn product(&mut self, m: &mut Modifiers, ty: Type, target: Register, [a, b, c]: [Register; 3]) -> Option<()> {
        let (part, is_narrow) = (m.any_of(&["lo", "hi", "wide"])?, m.name.ends_with("24"));
        let factor = if is_narrow { Type { bits: 24, ..ty } } else { ty };
        let shift = match part {
            "hi" if is_narrow => 16,
            "hi" => ty.bits,
            _ => 0,
        };
        let product = move |a, b| (factor.value(a).wrapping_mul(factor.value(b)) >> shift) as u64;
        if m.name == "madc" || !m.is_empty() {
            let product = self.derive([a, b], move |a, b, _| product(a, b));
            self.sum(m, ty, target, [product, c]);
        } else if part == "lo" && !is_narrow {
            self.compute(target, [a, b, c], |a, b, c| a.wrapping_mul(b).wrapping_add(c));
        } else {
            self.compute(target, [a, b, c], move |a, b, c| product(a, b).wrapping_add(c));
        }
        Some(())
    }

    fn dot_product(&mut self, m: &mut Modifiers, ty: Type, target: Register, sources: [Register; 3]) -> Option<()> {
        let right = Type { bits: 8, ..m.ty()? };
        let (left, skipped) = match m.name {
            "dp4a" => (Type { bits: 8, ..ty }, 0),
            _ => (Type { bits: 16, ..ty }, if m.any_of(&["lo", "hi"])? == "hi" { 16 } else { 0 }),
        };
        self.compute(target, sources, move |a, b, c| {
            let term = |i: u32| left.value(a >> (i * left.bits)) * right.value(b >> (skipped + 8 * i));
            c.wrapping_add((0..32 / left.bits).map(term).sum::<i128>() as u64) & low_bits(32)
        });
        Some(())
    }
}
