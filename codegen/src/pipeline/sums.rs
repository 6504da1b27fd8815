//! Gathers the like terms of long integer sums. LLVM's `reassociate` does it in time that grows with the square of
//! their number.

use std::collections::hash_map::Entry;

use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rustc_hash::FxHashMap;

use crate::llvm::{Ir, Node, body};

/// Each value with its factor, in the order of first use. A constant stands as a factor of no value.
type Terms<'c> = Vec<(Option<Node<'c>>, i64)>;

/// Rewrites each sum that would lose half of its terms, and leaves the old one unused.
pub fn gather_terms<'c>(ir: &Ir<'c>, function: FunctionValue<'c>) {
    let is_whole = |sum: &Node| is_link(*sum) && !(sum.has_one_use() && sum.users().all(|it| continues(it, *sum)));
    for sum in Vec::from_iter(body(function).filter(is_whole)) {
        let (terms, written) = terms_of(sum);
        if 2 * terms.len() <= written {
            ir.position_before(sum);
            let ty = sum.value().get_type();
            let product = |(value, factor): (Option<Node<'c>>, i64)| {
                let factor = ir.int(ty, factor.into());
                value.map_or(factor, |value| ir.binary(Op::Mul, value.value(), factor))
            };
            let total = terms.into_iter().map(product).fold(ir.int(ty, 0), |sum, it| ir.binary(Op::Add, sum, it));
            sum.replace_with(Node::of(total));
        }
    }
}

/// Whether this is a sum, a difference or a constant multiple, whose factors 64 bits can hold.
fn is_link(node: Node) -> bool {
    node.bits().is_some_and(|bits| bits <= 64)
        && match node.operation() {
            Some(Op::Add | Op::Sub) => true,
            Some(Op::Mul) => node.operand(1).integer().is_some(),
            _ => false,
        }
}

/// Taking in another block's work could move it into a loop.
fn continues(user: Node, part: Node) -> bool {
    is_link(user) && user.block() == part.block()
}

/// The terms, and how many there were before gathering.
fn terms_of(sum: Node) -> (Terms, usize) {
    let (mut terms, mut places, mut written) = (Terms::new(), FxHashMap::default(), 0);
    let mut pending = vec![(sum, 1i64)];
    while let Some((node, factor)) = pending.pop() {
        if node == sum || is_link(node) && node.has_one_use() && continues(sum, node) {
            let [left, right] = [0, 1].map(|side| node.operand(side));
            match (node.operation(), right.integer()) {
                (Some(Op::Mul), Some(times)) => pending.push((left, factor.wrapping_mul(times))),
                (Some(Op::Sub), _) => pending.extend([(right, factor.wrapping_neg()), (left, factor)]),
                _ => pending.extend([(right, factor), (left, factor)]),
            }
            continue;
        }
        let (value, factor) = node.integer().map_or((Some(node), factor), |it| (None, it.wrapping_mul(factor)));
        written += 1;
        match places.entry(value) {
            Entry::Vacant(place) => {
                place.insert(terms.len());
                terms.push((value, factor));
            }
            Entry::Occupied(place) => terms[*place.get()].1 = terms[*place.get()].1.wrapping_add(factor),
        }
    }
    (terms, written)
}
