//! `atom`, `red`, and the barriers that live in shared memory.

use super::Type;
use super::float::{extreme, flushed};
use super::function::Builder;
use super::memory::Run;
use super::modifiers::Modifiers;
use crate::code::{Compute, Op, SINK, Space, ZERO, low_bits};
use crate::float::{Format, Operation, Rounding};
use crate::syntax::Operand;

pub(super) const UPDATES: [&str; 10] = ["add", "and", "or", "xor", "min", "max", "inc", "dec", "exch", "cas"];

/// The new value of an integer, from the old one and the operands.
pub(super) fn integer_update(name: &str, ty: Type) -> Compute {
    let update: fn(i128, i128, i128) -> i128 = match name {
        "add" => |old, b, _| old + b,
        "and" => |old, b, _| old & b,
        "or" => |old, b, _| old | b,
        "xor" => |old, b, _| old ^ b,
        "min" => |old, b, _| old.min(b),
        "max" => |old, b, _| old.max(b),
        "inc" => |old, b, _| if old >= b { 0 } else { old + 1 },
        "dec" => |old, b, _| if old == 0 || old > b { b } else { old - 1 },
        "exch" => |_, b, _| b,
        _ => |old, b, c| if old == b { c } else { old },
    };
    Box::new(move |old, b, c, _| update(ty.value(old), ty.value(b), ty.value(c)) as u64)
}

fn float_update(name: &str, ty: Type, format: Format, ftz: bool) -> Option<Compute> {
    let is_max = name == "max";
    match name {
        "add" => Some(Box::new(move |old, b, _, numerics| {
            ty.lanewise([old, b, 0], |lane| {
                let operands = lane.map(|bits| format.decode(flushed(format, ftz, bits)));
                flushed(format, ftz, Operation::Add.apply(format, Rounding::Nearest, operands, numerics))
            })
        })),
        "min" | "max" => Some(Box::new(move |old, b, _, _| {
            ty.lanewise([old, b, 0], |[old, b, _]| extreme(format, is_max, false, old, b))
        })),
        _ => None,
    }
}

/// An `mbarrier` holds, from bit 0 up: the arrivals pending, the arrivals in each phase, and the number of the phase.
const EXPECTED: u32 = 20;
const PHASE: u32 = 40;

fn arrive(state: u64, count: u64, drops: bool) -> u64 {
    let state = if drops { state.wrapping_sub(count << EXPECTED) } else { state }.wrapping_sub(count);
    if state & low_bits(EXPECTED) != 0 {
        return state;
    }
    state.wrapping_add(1 << PHASE) | state >> EXPECTED & low_bits(EXPECTED)
}

impl<'a> Builder<'_, 'a> {
    pub fn atomic(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        m.consistency();
        m.take("noftz");
        let (space, name, ty, count) = (m.space(Space::Generic), m.any_of(&UPDATES)?, m.ty()?, m.vector_width());
        let (targets, operands) = match operands {
            [target, rest @ ..] if m.name == "atom" => (self.elements(target, ty)?, rest),
            _ => (vec![SINK; count], operands),
        };
        let [address, values, rest @ ..] = operands else { return None };
        let (run, values) = (Run::new(self.address(address)?, space, ty, count), self.elements(values, ty)?);
        let swapped = if name == "cas" { self.source(rest.first()?, ty)? } else { ZERO };
        for index in 0..count {
            let update = match ty.format() {
                // Only the adder in global memory flushes.
                Some(format) => float_update(name, ty, format, format == Format::F32 && space != Space::Shared)?,
                None => integer_update(name, ty),
            };
            let op = Op::Atomic(Box::new((run.access(index)?, update)));
            self.emit(op, *targets.get(index)?, [run.address.base, *values.get(index)?, swapped]);
        }
        Some(())
    }

    /// `mbarrier`, without the counting of bytes that bulk copies need.
    pub fn memory_barrier(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let name = m.any_of(&["init", "inval", "arrive", "arrive_drop", "test_wait", "try_wait"])?;
        let (_, space, ty) = (m.consistency(), m.space(Space::Generic), m.ty()?);
        let (target, operands) = match operands {
            [Operand::Address(_), ..] => (SINK, operands),
            _ => (self.target(operands.first()?)?, &operands[1..]),
        };
        let run = Run { strong: true, ..Run::new(self.address(operands.first()?)?, space, ty, 1) };
        let value = self.source(operands.get(1).unwrap_or(&Operand::Integer(1)), ty)?;
        match name {
            "init" | "inval" => {
                let state = self.derive([value], |count, _, _| (count & low_bits(EXPECTED)) * (1 << EXPECTED | 1));
                self.store(run, &[state])?;
            }
            "arrive" | "arrive_drop" => {
                let (drops, _) = (name == "arrive_drop", m.take("noComplete"));
                let update: Compute = Box::new(move |state, count, _, _| arrive(state, count & low_bits(32), drops));
                self.emit(Op::Atomic(Box::new((run.access(0)?, update))), target, [run.address.base, value]);
            }
            _ => {
                let (state, shift) = (self.temporary(), if m.take("parity") { 0 } else { PHASE });
                self.load(run, &[state])?;
                self.compute(target, [state, value], move |state, awaited, _| (state >> PHASE ^ awaited >> shift) & 1);
            }
        }
        Some(())
    }
}
