//! Reshapes the indices of addresses, so that their constant parts can become part of a load or a store.

use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rustc_hash::FxHashMap;

use crate::llvm::{Ir, Node, Value, body, space_number};
use crate::ptx::{CONSTANT, LOCAL, SHARED};

/// A constant is looked for this many operations below an index.
const DEEPEST_CONSTANT: u32 = 6;
/// No object in a small address space has this many bytes.
const SMALL_SPACE: u32 = 1 << 24;

/// A 32-bit value as the wrapping sum of a constant and the rest, if there is any.
#[derive(Clone, Copy)]
struct Split<'c> {
    rest: Option<Value<'c>>,
    constant: i32,
}

/// LLVM takes the constant out of a 32-bit index only if it knows that the sum cannot wrap. In a small address space it
/// never matters, since an index that is in bounds is small.
pub fn expose_constants<'c>(ir: &Ir<'c>, function: FunctionValue<'c>) {
    let mut splits = FxHashMap::default();
    for address in Vec::from_iter(body(function).filter(|it| it.operation() == Some(Op::GetElementPtr))) {
        let space = address.ty().and_then(space_number);
        let is_small = matches!(space, Some(SHARED | LOCAL | CONSTANT)) && address.is_in_bounds();
        for index in Vec::from_iter(address.inputs().skip(1)) {
            let Some(word) = extended_word(index) else { continue };
            let is_sum = word.operation() == Some(Op::Add) && word.operand(1).is_constant();
            let is_signed_only = is_sum && word.never_wraps(true) && !word.never_wraps(false);
            // A sum that counts down keeps its constant behind an extension by zeros, but not behind one by its sign.
            let counts_down = is_signed_only && index.operation() == Some(Op::ZExt) && index.is_non_negative();
            if !is_small && !counts_down {
                continue;
            }
            let split = if is_small { split(ir, word, DEEPEST_CONSTANT, &mut splits) } else { Split::whole(word) };
            if let Some(rest) = split.rest.filter(|_| split.constant.unsigned_abs() < SMALL_SPACE) {
                ir.position_before(address);
                let wide = ir.resize(rest, ir.int_type(64), true);
                let wide =
                    if split.constant == 0 { wide } else { ir.binary(Op::Add, wide, ir.i64(split.constant.into())) };
                address.replace_operand(index, Node::of(wide));
            }
        }
    }
}

fn extended_word(index: Node) -> Option<Node> {
    let is_extension = matches!(index.operation(), Some(Op::ZExt | Op::SExt)) && index.bits() == Some(64);
    is_extension.then(|| index.operand(0)).filter(|word| word.bits() == Some(32))
}

impl<'c> Split<'c> {
    fn whole(word: Node<'c>) -> Self {
        Self { rest: Some(word.value()), constant: 0 }
    }
}

/// Each new instruction stands beside the one that it stands for, so it stays out of the same loops.
fn split<'c>(ir: &Ir<'c>, word: Node<'c>, depth: u32, known: &mut FxHashMap<Node<'c>, Split<'c>>) -> Split<'c> {
    if let Some(constant) = word.integer() {
        return Split { rest: None, constant: constant as i32 };
    }
    let operation = match word.operation().filter(|_| depth > 0) {
        Some(Op::Or) if word.is_disjoint() => Op::Add,
        Some(operation @ (Op::Add | Op::Sub)) => operation,
        Some(operation @ (Op::Mul | Op::Shl)) if word.operand(1).integer().is_some() => operation,
        _ => return Split::whole(word),
    };
    if let Some(&split) = known.get(&word) {
        return split;
    }
    let [left, right] = [0, 1].map(|side| split(ir, word.operand(side), depth - 1, known));
    let constant = match operation {
        Op::Add => left.constant.wrapping_add(right.constant),
        Op::Sub => left.constant.wrapping_sub(right.constant),
        Op::Mul => left.constant.wrapping_mul(right.constant),
        _ => left.constant.wrapping_shl(right.constant as u32),
    };
    ir.position_before(word);
    let rest = match (operation, left.rest, right.rest) {
        _ if constant == 0 => Some(word.value()),
        (Op::Mul | Op::Shl, left, _) => left.map(|left| ir.binary(operation, left, word.operand(1).value())),
        (_, left, None) | (Op::Add, None, left) => left,
        (_, left, Some(right)) => Some(ir.binary(operation, left.unwrap_or(ir.i32(0)), right)),
    };
    *known.entry(word).or_insert(Split { rest, constant })
}

/// Adds up the 64-bit indices of a chain of addresses, to scale them once. LLVM makes such chains of sums, so that it
/// can take their first links out of loops.
pub fn join_indices<'c>(ir: &Ir<'c>, layout: &TargetData, function: FunctionValue<'c>) {
    let only_step = |address: Node<'c>| {
        let is_simple = address.operation() == Some(Op::GetElementPtr) && address.inputs().count() == 2;
        let (_, steps) = is_simple.then(|| address.steps(layout))??;
        steps.first().copied().filter(|step| step.index.bits() == Some(64) && extended_word(step.index).is_none())
    };
    for outer in Vec::from_iter(body(function)) {
        let Some(second) = only_step(outer) else { continue };
        let inner = outer.operand(0);
        let Some(first) = only_step(inner).filter(|first| first.size == second.size && first.size > 1) else {
            continue;
        };
        if inner.has_one_use() && inner.block() == outer.block() {
            ir.position_before(outer);
            let sum = ir.binary(Op::Add, first.index.value(), second.index.value());
            outer.replace_operand(second.index, Node::of(sum));
            outer.replace_operand(inner, inner.operand(0));
            outer.allow_any_address();
            inner.erase_if_unused();
        }
    }
}
