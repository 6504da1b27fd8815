//! Control flow by back-patching: a jump is recorded as an [`Edge`], and gets its target when that is reached.
//!
//! A block is made only where edges meet, and code that no edge leads to is known to be dead.

use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, InstructionValue};
use rcuda_frontend::stack::deeper;
use rcuda_sema::tree::{Expr, ExprKind, UnaryOp};
use rcuda_targets::AddressSpace;

use super::Body;
use super::place::Place;
use crate::llvm::{Type, Value, built, constant};

/// A jump whose target is not known yet.
#[derive(Clone, Copy)]
pub(super) enum Edge<'c> {
    /// The end of a block that has no terminator.
    Open(BasicBlock<'c>),
    /// A successor, by number, of the terminator of a block.
    Successor(BasicBlock<'c>, u32),
}

/// Where control goes after a test.
#[derive(Default)]
pub(super) struct Outcomes<'c> {
    pub yes: Vec<Edge<'c>>,
    pub no: Vec<Edge<'c>>,
}

/// The position in the LLVM function being built.
#[derive(Default)]
pub(super) struct Cursor<'c> {
    /// `None` in dead code.
    block: Option<BasicBlock<'c>>,
    /// Takes what dead expressions still emit, and stands in for targets that are not known yet.
    limbo: Option<BasicBlock<'c>>,
    /// The end of the stack slots at the top of the entry block.
    last_slot: Option<InstructionValue<'c>>,
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn open_function(&mut self, function: FunctionValue<'c>) {
        let entry = self.ir.context.append_basic_block(function, "entry");
        let limbo = self.ir.context.append_basic_block(function, "dead");
        self.cursor = Cursor { limbo: Some(limbo), ..Cursor::default() };
        self.resume(entry);
    }

    pub(super) fn close_function(&mut self) {
        let limbo = self.limbo();
        if limbo.get_first_instruction().is_some() || limbo.get_first_use().is_some() {
            self.ir.builder.position_at_end(limbo);
            built(self.ir.builder.build_unreachable());
        } else {
            self.ir.delete_unused_block(limbo);
        }
        self.cursor = Cursor::default();
    }

    pub(super) fn limbo(&self) -> BasicBlock<'c> {
        self.cursor.limbo.expect("a function is open")
    }

    pub(super) fn is_live(&self) -> bool {
        self.cursor.block.is_some()
    }

    pub(super) fn new_block(&self, name: &str) -> BasicBlock<'c> {
        self.ir.context.prepend_basic_block(self.limbo(), name)
    }

    pub(super) fn resume(&mut self, block: BasicBlock<'c>) {
        self.cursor.block = Some(block);
        self.ir.builder.position_at_end(block);
    }

    /// Leaves the current block, which is returned unless the code is already dead.
    pub(super) fn suspend(&mut self) -> Option<BasicBlock<'c>> {
        self.ir.builder.position_at_end(self.limbo());
        self.cursor.block.take()
    }

    /// Jumps to a target that is not known yet.
    pub(super) fn leave(&mut self) -> Option<Edge<'c>> {
        self.suspend().map(Edge::Open)
    }

    /// Marks this point as never reached. What is emitted afterwards is dead.
    pub fn unreachable(&mut self) {
        if self.is_live() {
            built(self.ir.builder.build_unreachable());
            self.suspend();
        }
    }

    /// Sends `edges` and the current position to `target`. The code after that is dead.
    pub(super) fn link(&mut self, edges: impl IntoIterator<Item = Edge<'c>>, target: BasicBlock<'c>) {
        for edge in edges.into_iter().chain(self.leave()) {
            match edge {
                Edge::Open(block) => {
                    self.ir.builder.position_at_end(block);
                    built(self.ir.builder.build_unconditional_branch(target));
                }
                Edge::Successor(block, number) => self.ir.set_successor(block, number, target),
            }
        }
        self.suspend();
    }

    /// Goes on where `edges` and the current position meet.
    pub(super) fn join(&mut self, mut edges: Vec<Edge<'c>>, name: &str) {
        edges.extend(self.leave());
        match edges[..] {
            [] => {}
            [Edge::Open(block)] => self.resume(block),
            _ => {
                let block = self.new_block(name);
                self.link(edges, block);
                self.resume(block);
            }
        }
    }

    /// Goes on where the edges meet, with the value that the edge taken brings. The current position is dead.
    pub(super) fn join_values(&mut self, ty: Type<'c>, arrivals: &[(Edge<'c>, Value<'c>)], name: &str) -> Value<'c> {
        self.join(arrivals.iter().map(|&(edge, _)| edge).collect(), name);
        match arrivals {
            [] => self.ir.poison(ty),
            [(_, value)] => *value,
            _ => {
                let phi = built(self.ir.builder.build_phi(ty, ""));
                for (Edge::Open(block) | Edge::Successor(block, _), value) in arrivals {
                    phi.add_incoming(&[(value, *block)]);
                }
                phi.as_basic_value()
            }
        }
    }

    /// Branches on an `i1`. The code after that is dead.
    pub(super) fn branch(&mut self, condition: Value<'c>) -> Outcomes<'c> {
        match (self.cursor.block, constant(condition)) {
            (None, _) => Outcomes::default(),
            (_, Some(0)) => Outcomes { yes: Vec::new(), no: Vec::from_iter(self.leave()) },
            (_, Some(_)) => Outcomes { yes: Vec::from_iter(self.leave()), no: Vec::new() },
            (Some(block), None) => {
                let limbo = self.limbo();
                built(self.ir.builder.build_conditional_branch(condition.into_int_value(), limbo, limbo));
                self.suspend();
                Outcomes { yes: vec![Edge::Successor(block, 0)], no: vec![Edge::Successor(block, 1)] }
            }
        }
    }

    /// Branches on a `bool` expression, without making values of its `&&`, `||` and `!`.
    pub(super) fn test(&mut self, condition: Expr<'a>) -> Outcomes<'c> {
        deeper(|| match condition.kind {
            ExprKind::And(left, right) => {
                let mut left = self.test(left);
                self.join(left.yes, "and");
                let right = self.conditionally(|this| this.test(right));
                left.no.extend(right.no);
                Outcomes { yes: right.yes, no: left.no }
            }
            ExprKind::Or(left, right) => {
                let mut left = self.test(left);
                self.join(left.no, "or");
                let right = self.conditionally(|this| this.test(right));
                left.yes.extend(right.yes);
                Outcomes { yes: left.yes, no: right.no }
            }
            ExprKind::Unary(UnaryOp::Not, operand) => {
                let Outcomes { yes, no } = self.test(operand);
                Outcomes { yes: no, no: yes }
            }
            _ => {
                let value = self.value(condition);
                self.branch(value)
            }
        })
    }

    /// The value of `left && right`, or with `is_or` of `left || right`.
    pub(super) fn short_circuit(&mut self, left: Expr<'a>, right: Expr<'a>, is_or: bool) -> Value<'c> {
        let Outcomes { yes, no } = self.test(left);
        let (decided, undecided) = if is_or { (yes, no) } else { (no, yes) };
        let mut arrivals: Vec<_> = decided.into_iter().map(|edge| (edge, self.ir.bool(is_or))).collect();
        self.join(undecided, "right");
        let value = self.conditionally(|this| this.value(right));
        arrivals.extend(self.leave().map(|edge| (edge, value)));
        self.join_values(value.get_type(), &arrivals, "decided")
    }

    /// Runs `emit` with the builder after the function's stack slots.
    pub(super) fn at_entry(&mut self, emit: impl FnOnce(&Self) -> InstructionValue<'c>) -> InstructionValue<'c> {
        let builder = &self.ir.builder;
        let (here, location) = (self.cursor.block.unwrap_or(self.limbo()), self.ir.location());
        let entry = here.get_parent().and_then(FunctionValue::get_first_basic_block).expect("a function is open");
        match self.cursor.last_slot.map_or(entry.get_first_instruction(), InstructionValue::get_next_instruction) {
            Some(next) => builder.position_before(&next),
            None => builder.position_at_end(entry),
        }
        self.ir.set_location(None);
        let instruction = emit(self);
        self.ir.builder.position_at_end(here);
        self.ir.set_location(location);
        self.cursor.last_slot = Some(instruction);
        instruction
    }

    /// Fresh storage in the function's frame.
    pub(super) fn slot(&mut self, ty: Type<'c>, align: u64) -> Place<'c> {
        let slot = self.at_entry(|this| this.ir.allocate(ty, align));
        Place::new(crate::llvm::result_of(slot), align)
    }

    /// A generic pointer to fresh storage in this function's frame.
    pub fn scratch(&mut self, size: u64, align: u64) -> Value<'c> {
        let slot = self.slot(self.ir.bytes_type(size), align);
        self.cast_pointer(slot.pointer, AddressSpace::Generic)
    }
}
