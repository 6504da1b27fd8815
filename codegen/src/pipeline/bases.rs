//! Lets the accesses of a block whose addresses differ by constants share one computation of an address.
//!
//! ptxas cannot do it, since PTX does not say which sums never wrap. The earliest access lends its address: it has run,
//! so nothing overflowed on the way to it.

use std::collections::hash_map::Entry;

use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rustc_hash::FxHashMap;

use crate::llvm::{Ir, Node};

/// An address is followed through this many operations.
const MOST_OPERATIONS: u32 = 16;
/// An instruction has room for an offset below this.
const FARTHEST: u64 = 1 << 23;

/// How an integer comes to have 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Widening {
    None,
    Sign,
    Zero,
}

/// An address as the wrapping sum of a pointer, of multiples of integers and of a constant.
struct Sum<'c> {
    pointer: Node<'c>,
    terms: Vec<(Node<'c>, Widening, i64)>,
    constant: i64,
    budget: u32,
}

pub fn share<'c>(ir: &Ir<'c>, layout: &TargetData, function: FunctionValue<'c>) {
    for block in Node::of(function).blocks() {
        let mut earliest = FxHashMap::default();
        let accesses = block.instructions().filter(|it| it.access().is_some());
        for (access, (address, _)) in Vec::from_iter(accesses).into_iter().filter_map(|it| Some((it, it.access()?))) {
            let Sum { pointer, terms, constant, .. } = Sum::of(layout, address);
            if terms.is_empty() {
                continue;
            }
            match earliest.entry((pointer, terms)) {
                Entry::Vacant(entry) => _ = entry.insert((address, constant)),
                Entry::Occupied(entry) => {
                    let (base, distance) = (entry.get().0, constant.wrapping_sub(entry.get().1));
                    if base != address && distance.unsigned_abs() < FARTHEST {
                        ir.position_before(access);
                        access.replace_operand(address, Node::of(ir.offset(base.value(), distance as u64)));
                        address.erase_with_inputs();
                    }
                }
            }
        }
    }
}

impl<'c> Sum<'c> {
    fn of(layout: &TargetData, address: Node<'c>) -> Self {
        let mut sum = Self { pointer: address, terms: Vec::new(), constant: 0, budget: MOST_OPERATIONS };
        while sum.pointer.operation() == Some(Op::GetElementPtr) && sum.spend() {
            let Some((offset, steps)) = sum.pointer.steps(layout) else { break };
            (sum.pointer, sum.constant) = (sum.pointer.operand(0), sum.constant.wrapping_add(offset));
            for step in steps {
                let widening = if step.index.bits() < Some(64) { Widening::Sign } else { Widening::None };
                sum.add(step.index, widening, step.size as i64);
            }
        }
        sum.terms.sort_unstable_by_key(|&(value, widening, factor)| (value, widening as u8, factor));
        sum
    }

    fn spend(&mut self) -> bool {
        self.budget.checked_sub(1).map(|rest| self.budget = rest).is_some()
    }

    fn add(&mut self, value: Node<'c>, widening: Widening, factor: i64) {
        let widened = |value: Node| {
            let spare = if widening == Widening::Zero { 64u32.checked_sub(value.bits()?)? } else { 0 };
            Some(((value.integer()? as u64) << spare >> spare) as i64)
        };
        if let Some(constant) = widened(value) {
            self.constant = self.constant.wrapping_add(constant.wrapping_mul(factor));
            return;
        }
        let operation = value.operation().filter(|_| self.spend());
        let is_exact = match operation {
            Some(Op::Or) => value.is_disjoint(),
            _ => widening == Widening::None || value.never_wraps(widening == Widening::Sign),
        };
        let multiplier = || widened(value.operand(1));
        match operation {
            Some(Op::Add | Op::Sub | Op::Or) if is_exact => {
                self.add(value.operand(0), widening, factor);
                let factor = if operation == Some(Op::Sub) { factor.wrapping_neg() } else { factor };
                self.add(value.operand(1), widening, factor);
            }
            Some(Op::Mul) if is_exact && let Some(times) = multiplier() => {
                self.add(value.operand(0), widening, factor.wrapping_mul(times));
            }
            Some(Op::Shl) if is_exact && let Some(places) = multiplier() => {
                self.add(value.operand(0), widening, factor.wrapping_shl(places as u32));
            }
            Some(Op::SExt) if widening != Widening::Zero => self.add(value.operand(0), Widening::Sign, factor),
            Some(Op::ZExt) => {
                let narrow = value.operand(0);
                let is_signed = value.is_non_negative() && (narrow.never_wraps(true) || !narrow.never_wraps(false));
                self.add(narrow, if is_signed { Widening::Sign } else { Widening::Zero }, factor);
            }
            _ => self.terms.push((value, widening, factor)),
        }
    }
}
