//! Finds long chains of one integer operation, each link of which is the first operand of the next. LLVM goes back along
//! the whole chain for every link.

use inkwell::values::InstructionOpcode as Op;
use rustc_hash::FxHashMap;

use crate::llvm::Node;

/// The vectoriser takes about as long on a chain of this many links as the other passes do.
const LONGEST_VECTORISED: u32 = 256;
const LONGEST_SELECTED: u32 = 32;

pub fn is_slow_to_vectorise(block: Node) -> bool {
    links(block).any(|(_, place)| place > LONGEST_VECTORISED)
}

/// Exchanges the operands of a link now and then, which is where instruction selection stops going back along a sum.
pub fn break_sums(block: Node) {
    let due = links(block).filter(|&(link, place)| link.operation() == Some(Op::Add) && place % LONGEST_SELECTED == 0);
    due.for_each(|(link, _)| link.swap_operands());
}

/// Each with its place in its chain, from 1.
fn links<'c>(block: Node<'c>) -> impl Iterator<Item = (Node<'c>, u32)> {
    let mut places = FxHashMap::default();
    let is_link = |it: &Node| matches!(it.operation(), Some(Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor));
    block.instructions().filter(is_link).map(move |link| {
        let earlier = places.get(&link.operand(0)).filter(|_| link.operand(0).operation() == link.operation());
        let place = earlier.map_or(1, |place| place + 1);
        places.insert(link, place);
        (link, place)
    })
}
