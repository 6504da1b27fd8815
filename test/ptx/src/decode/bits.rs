//! Logic, shifts and bit fields.

use super::Type;
use super::function::Builder;
use super::modifiers::Modifiers;
use crate::code::low_bits;
use crate::syntax::Operand;

/// What `bfind` and `fns` give when there is no such bit.
const NOT_FOUND: u64 = 0xffff_ffff;

impl<'a> Builder<'_, 'a> {
    pub fn bits(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let ty = m.scalar_type()?;
        let (bits, mask) = (ty.bits, low_bits(ty.bits));
        match m.name {
            "and" => self.simple(operands, 2, ty, |a, b, _| a & b),
            "or" => self.simple(operands, 2, ty, |a, b, _| a | b),
            "xor" => self.simple(operands, 2, ty, |a, b, _| a ^ b),
            "not" => self.simple(operands, 1, ty, |a, _, _| !a),
            "cnot" => self.simple(operands, 1, ty, move |a, _, _| (a & mask == 0).into()),
            "shl" => self.simple(operands, 2, ty, |a, b, _| a.unbounded_shl(b as u32)),
            "shr" => self.simple(operands, 2, ty, move |a, b, _| (ty.value(a) >> (b as u32).min(64)) as u64),
            "popc" => self.simple(operands, 1, ty, move |a, _, _| (a & mask).count_ones().into()),
            "clz" => self.simple(operands, 1, ty, move |a, _, _| ((a & mask).leading_zeros() + bits - 64).into()),
            "brev" => self.simple(operands, 1, ty, move |a, _, _| a.reverse_bits() >> (64 - bits)),
            "bfe" => self.simple(operands, 3, ty, move |a, b, c| extract(ty, a, b as u8, c as u8)),
            "fns" => self.simple(operands, 3, ty, |a, b, c| nth_set(a as u32, b as u32, c as i32)),
            "bfind" => {
                let as_shift = m.take("shiftamt");
                self.simple(operands, 1, ty, move |a, _, _| {
                    let top = (ty.value(a) ^ ty.value(a) >> 127).checked_ilog2();
                    top.map_or(NOT_FOUND, |top| (if as_shift { bits - 1 - top } else { top }).into())
                })
            }
            "shf" | "bmsk" | "szext" => self.counted_bits(m, operands, ty),
            "prmt" => {
                let selectors = m.find(permutation);
                self.simple(operands, 3, ty, move |a, b, c| {
                    permute(a, b, selectors.map_or(c, |all| all[c as usize % 4]))
                })
            }
            _ => self.four_operands(m, operands, ty),
        }
    }

    /// The instructions whose bit counts either wrap or clamp at 32.
    fn counted_bits(&mut self, m: &mut Modifiers, operands: &[Operand<'a>], ty: Type) -> Option<()> {
        let clamps = m.any_of(&["clamp", "wrap"])? == "clamp";
        let count = move |count: u64| if clamps { (count as u32).min(32) } else { count as u32 % 32 };
        let name = m.name;
        match name {
            "bmsk" => self.simple(operands, 2, ty, move |a, b, _| low_bits(count(b)) << count(a)),
            "szext" => self.simple(operands, 2, ty, move |a, b, _| extract(ty, a, 0, count(b) as u8)),
            _ if m.any_of(&["l", "r"])? == "l" => {
                self.simple(operands, 3, ty, move |a, b, c| join(a, b) << count(c) >> 32)
            }
            _ => self.simple(operands, 3, ty, move |a, b, c| join(a, b) >> count(c)),
        }
    }

    fn four_operands(&mut self, m: &Modifiers, operands: &[Operand<'a>], ty: Type) -> Option<()> {
        let (last, first) = operands.split_last()?;
        let (target, [a, b, c]) = self.operands(first, 3, ty)?;
        if m.name == "lop3" {
            let table = ty.literal(last)?;
            self.compute(target, [a, b, c], move |a, b, c| {
                let pick = |value: u64, wanted: u64| if wanted == 0 { !value } else { value };
                let terms = (0..8).filter(|row| table >> row & 1 == 1);
                terms.fold(0, |result, row| result | pick(a, row & 4) & pick(b, row & 2) & pick(c, row & 1))
            });
        } else {
            let length = self.source(last, ty)?;
            let field = self.derive([c, length], |position, length, _| position & 0xff | (length & 0xff) << 8);
            self.compute(target, [a, b, field], |a, b, field| {
                let position = field as u32 & 0xff;
                let mask = low_bits((field as u32 >> 8).min(64)).unbounded_shl(position);
                b & !mask | a.unbounded_shl(position) & mask
            });
        }
        Some(())
    }
}

/// Two 32-bit registers as one value.
pub(super) fn join(low: u64, high: u64) -> u64 {
    low & low_bits(32) | high << 32
}

fn extract(ty: Type, value: u64, position: u8, length: u8) -> u64 {
    if length == 0 {
        return 0;
    }
    let field = Type { bits: length.min(64).into(), ..ty };
    field.value((ty.value(value) >> position.min(64)) as u64) as u64
}

fn nth_set(mask: u32, base: u32, offset: i32) -> u64 {
    let is_set = |position: &u32| mask >> position & 1 == 1;
    let found = match offset {
        _ if base > 31 => None,
        0 => Some(base).filter(is_set),
        1.. => (base..32).filter(is_set).nth(offset as usize - 1),
        _ => (0..=base).rev().filter(is_set).nth(offset.unsigned_abs() as usize - 1),
    };
    found.map_or(NOT_FOUND, u64::from)
}

/// The selector that a mode of `prmt` uses for each value of its two control bits.
fn permutation(mode: &str) -> Option<[u64; 4]> {
    Some(match mode {
        "f4e" => [0x3210, 0x4321, 0x5432, 0x6543],
        "b4e" => [0x5670, 0x6701, 0x7012, 0x0123],
        "rc8" => [0x0000, 0x1111, 0x2222, 0x3333],
        "ecl" => [0x3210, 0x3211, 0x3222, 0x3333],
        "ecr" => [0x0000, 0x1110, 0x2210, 0x3210],
        "rc16" => [0x1010, 0x3232, 0x1010, 0x3232],
        _ => return None,
    })
}

fn permute(a: u64, b: u64, selector: u64) -> u64 {
    let bytes = join(a, b).to_le_bytes();
    let pick = |index: u64| {
        let nibble = selector >> (4 * index);
        let byte = bytes[nibble as usize & 7];
        if nibble & 8 == 0 { byte } else { (byte as i8 >> 7) as u8 }
    };
    u32::from_le_bytes([0, 1, 2, 3].map(pick)).into()
}
