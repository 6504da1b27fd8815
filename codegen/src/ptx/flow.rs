//! Blocks, branches and phis.
//!
//! Blocks are translated in reverse post-order, so that values are known before their uses.
//! A phi is a register that each edge into its block sets. A block that closes a loop does so after its branch,
//! since the way out of the loop may still need the old values.

use std::fmt::Write;
use std::ops::Range;

use llvm_sys::LLVMOpcode::*;
use rustc_hash::FxHashMap;

use super::Writer;
use super::code::{Class, Label, Operand, Register, define, emit};
use super::memory::FRAME;
use super::signature::RESULT;
use super::value::{Kind, Lane, Shape, extend};
use crate::llvm::Node;
use crate::pipeline::Unrolling;

/// A switch compares with at most this many cases in turn, and otherwise halves them.
const CASES_IN_TURN: usize = 3;

/// An edge with more moves than this makes them after the branch, where the other paths are spared them.
const MOVES_ON_BOTH_PATHS: usize = 2;

/// A phi's register, and what an edge sets it to.
type Move<'m> = (Register, Operand<'m>);

/// How a block ends. A target is an index into the block's edges.
enum Exit<'m> {
    /// By an instruction that has been written.
    Done,
    Jump,
    /// By the first edge if this holds, and else by the second.
    Branch(Operand<'m>),
    /// On a value of this width, with the cases in order. The first edge is the default.
    Switch(Operand<'m>, u32, Vec<(i64, usize)>),
}

struct Edge<'m> {
    /// By its place in reverse post-order.
    to: usize,
    moves: Vec<Move<'m>>,
}

struct Block<'m> {
    label: Label,
    /// The last is empty, and stands for the exit.
    lines: Range<usize>,
    exit: Exit<'m>,
    edges: Vec<Edge<'m>>,
}

/// A phi's registers, and what it takes from each block.
struct Phi<'m> {
    shape: Shape,
    registers: Vec<Register>,
    incoming: FxHashMap<Node<'m>, Node<'m>>,
}

impl<'m> Writer<'_, 'm> {
    /// Appends the function's body, with its braces.
    pub(super) fn body(mut self, text: &mut String) -> Option<()> {
        let order = self.function.reverse_post_order();
        let places = FxHashMap::from_iter(order.iter().copied().zip(0..));
        let phis = order.iter().map(|&block| self.declare_phis(block)).collect::<Option<Vec<_>>>()?;
        let (mut blocks, mut is_rolled) = (Vec::new(), vec![false; order.len()]);
        for (index, (&block, own_phis)) in order.iter().zip(&phis).enumerate() {
            if Unrolling::of(block.terminator()) == Unrolling::Never {
                let headers = block.terminator().successors().map(|to| places[&to]).filter(|&to| to <= index);
                headers.for_each(|header| is_rolled[header] = true);
            }
            blocks.push(self.block(block, own_phis, &places, &phis)?);
        }
        self.tidy(&mut blocks);

        let mut body = String::new();
        for (index, block) in blocks.iter().enumerate() {
            let start = self.code.position();
            self.code.forget();
            if index > 0 {
                _ = writeln!(body, "{}:", block.label);
            }
            if is_rolled[index] {
                body += "\t.pragma \"nounroll\";\n";
            }
            self.code.print(block.lines.clone(), &mut body);
            self.leave(&blocks, index);
            self.code.print(start..self.code.position(), &mut body);
        }
        text.push_str("\n{\n");
        if let (size @ 1.., align) = self.frame {
            _ = writeln!(text, "\t.local .align {align} .b8 {FRAME}[{size}];");
        }
        self.code.declare_registers(text);
        text.extend(["\n", &body, "}\n"]);
        Some(())
    }

    fn declare_phis(&mut self, block: Node<'m>) -> Option<Vec<(Node<'m>, Phi<'m>)>> {
        let declare = |node: Node<'m>| {
            let mut shape = Shape::of(node)?;
            let user = node.users().next().and_then(Node::opcode);
            if shape.kind == Kind::Int(16) && matches!(user, Some(LLVMBitCast | LLVMCall | LLVMStore | LLVMPHI)) {
                shape.kind = Kind::Half;
            }
            let (class, count) = match shape.is_packed() {
                true => (Class::Word, shape.kind.bits() * shape.lanes / 32),
                false => (shape.kind.class(), shape.lanes),
            };
            let registers = (0..count).map(|_| self.code.pinned_register(class)).collect();
            Some((node, Phi { shape, registers, incoming: node.incoming().collect() }))
        };
        block.instructions().take_while(|node| node.opcode() == Some(LLVMPHI)).map(declare).collect()
    }

    fn block(
        &mut self,
        block: Node<'m>,
        own_phis: &[(Node<'m>, Phi<'m>)],
        places: &FxHashMap<Node<'m>, usize>,
        phis: &[Vec<(Node<'m>, Phi<'m>)>],
    ) -> Option<Block<'m>> {
        let (start, last) = (self.code.position(), block.terminator());
        if places[&block] == 0 {
            self.receive_parameters()?;
        }
        // A block that only the one before it leads to can use that one's results.
        let predecessor = block.users().next().filter(|_| block.has_one_use()).and_then(Node::block);
        if predecessor.and_then(|it| places.get(&it)).is_none_or(|before| before + 1 != places[&block]) {
            self.code.forget();
        }
        self.quotients.clear();
        for (node, Phi { shape, registers, .. }) in own_phis {
            let operands = Vec::from_iter(registers.iter().copied().map(Operand::Register));
            let value = match shape.is_packed() {
                true => self.unpack(&operands, *shape)?,
                false => self.each(operands.len(), |_, index| Some(operands[index].into()))?,
            };
            self.values.insert(*node, value);
        }
        for node in block.instructions().skip(own_phis.len()).take_while(|&node| node != last) {
            self.instruction(node, node.opcode()?)?;
        }
        let (mut edges, mut known, mut targets) = (Vec::new(), FxHashMap::default(), Vec::new());
        for to in last.successors().map(|successor| places[&successor]) {
            targets.push(*known.entry(to).or_insert(edges.len()));
            if known.len() > edges.len() {
                edges.push(Edge { to, moves: self.moves(block, &phis[to])? });
            }
        }
        let exit = if edges.len() == 1 { Exit::Jump } else { self.exit(last, &targets)? };
        self.code.line(format_args!(""));
        Some(Block { label: self.code.label(), lines: start..self.code.position(), exit, edges })
    }

    fn moves(&mut self, from: Node<'m>, phis: &[(Node<'m>, Phi<'m>)]) -> Option<Vec<Move<'m>>> {
        let mut moves = Vec::new();
        for (_, Phi { shape, registers, incoming }) in phis {
            let node = *incoming.get(&from)?;
            let (value, kind) = (self.value(node)?, shape.kind);
            let operands = match shape.is_packed() {
                _ if node.is_undefined() => continue,
                true => self.words(value, kind)?,
                false => value.iter().map(|&lane| self.movable(lane, kind)).collect(),
            };
            moves.extend(registers.iter().copied().zip(operands));
        }
        Some(moves)
    }

    /// A lane as `mov` takes it.
    fn movable(&mut self, lane: Lane<'m>, kind: Kind) -> Operand<'m> {
        match lane.constant() {
            Some(bits) if kind.bits() <= 16 => Operand::Int(extend(bits, kind.bits(), true)),
            _ => self.natural(lane, kind),
        }
    }

    /// `targets` has the edge for each of the instruction's successors.
    fn exit(&mut self, last: Node<'m>, targets: &[usize]) -> Option<Exit<'m>> {
        match last.opcode()? {
            LLVMBr => return self.operand(last.operand(0)).map(Exit::Branch),
            LLVMSwitch => {
                let (lane, kind) = (self.lane(last.operand(0))?, Shape::of(last.operand(0))?.kind);
                let whole = Kind::Int(kind.width());
                let lane = self.resize(lane, kind, whole, true);
                let case = |(index, &edge): (u32, &usize)| Some((last.case_value(index).integer()?, edge));
                let mut cases = (1..).zip(&targets[1..]).map(case).collect::<Option<Vec<_>>>()?;
                cases.sort_unstable();
                return Some(Exit::Switch(self.natural(lane, whole), whole.bits(), cases));
            }
            LLVMRet => {
                if let Some(slot) = self.module.result_slot(self.function)? {
                    self.send(slot, RESULT, last.operand(0))?;
                }
                emit!(self, "ret");
            }
            // ptxas would take whatever follows for this block's successor.
            LLVMUnreachable => emit!(self, "exit"),
            _ => return None,
        }
        Some(Exit::Done)
    }

    /// Drops unused results, and computes values straight into the phis that they are for where that is safe.
    fn tidy(&mut self, blocks: &mut [Block<'m>]) {
        let mut back_edges = Vec::new();
        for (index, Block { lines, exit, edges, .. }) in blocks.iter().enumerate() {
            let moved = edges.iter().flat_map(|edge| &edge.moves).map(|(_, source)| source);
            let tested = if let Exit::Branch(tested) | Exit::Switch(tested, ..) = exit { Some(tested) } else { None };
            moved.chain(tested).for_each(|&operand| self.code.note_use(operand, lines.end - 1));
            back_edges.extend(edges.iter().filter(|edge| edge.to <= index).map(|edge| (index, edge.to)));
        }
        self.code.prune();
        for (index, Block { lines, edges, .. }) in blocks.iter_mut().enumerate() {
            for Edge { to, moves } in edges {
                // With no other way back into its loop, only later lines can run between here and the header.
                let is_only_latch = || {
                    back_edges.iter().all(|&(from, header)| {
                        (from, header) == (index, *to) || header < *to || header > index || header > *to && from < index
                    })
                };
                let (is_forward, is_only_latch) = (*to > index, *to <= index && !moves.is_empty() && is_only_latch());
                moves.retain(|&(phi, _)| self.code.extent(phi).is_some());
                for &(phi, source) in moves.iter() {
                    let Operand::Register(source) = source else { continue };
                    let Some((new, old)) = self.code.extent(source).zip(self.code.extent(phi)) else { continue };
                    let is_free =
                        if is_forward { new.last < lines.end } else { is_only_latch && old.last <= new.first };
                    if is_free && new.first >= lines.start {
                        self.code.merge(source, phi);
                    }
                }
            }
        }
        for Edge { moves, .. } in blocks.iter_mut().flat_map(|block| &mut block.edges) {
            moves.iter_mut().for_each(|(_, source)| *source = self.code.resolve(*source));
            moves.retain(|&(phi, source)| source != Operand::Register(phi));
        }
    }

    /// Writes the end of a block.
    fn leave(&mut self, blocks: &[Block<'m>], index: usize) {
        let next = blocks.get(index + 1).map(|block| block.label);
        let (Block { exit, edges, .. }, mut targets, mut detours) = (&blocks[index], Vec::new(), Vec::new());
        let closes_loop = edges.iter().any(|edge| edge.to <= index);
        for edge in edges {
            let is_detour = edge.moves.len() > if closes_loop { 0 } else { MOVES_ON_BOTH_PATHS } && edges.len() > 1;
            targets.push(if is_detour { self.code.label() } else { blocks[edge.to].label });
            match is_detour {
                true => detours.push((targets[targets.len() - 1], edge)),
                false => self.perform(&edge.moves),
            }
        }
        detours.sort_by_key(|(_, edge)| edge.to);
        let following = detours.first().map(|detour| detour.0).or(next);
        match *exit {
            Exit::Done => {}
            Exit::Jump => self.jump(targets[0], following),
            Exit::Branch(condition) if Some(targets[0]) == following => emit!(self, "@!{condition} bra {}", targets[1]),
            Exit::Branch(condition) => {
                emit!(self, "@{condition} bra {}", targets[0]);
                self.jump(targets[1], following);
            }
            Exit::Switch(value, width, ref cases) => self.search(value, width, cases, &targets),
        }
        for (position, &(label, edge)) in detours.iter().enumerate() {
            self.code.place(label);
            self.perform(&edge.moves);
            self.jump(blocks[edge.to].label, next.filter(|_| position + 1 == detours.len()));
        }
    }

    fn jump(&mut self, target: Label, following: Option<Label>) {
        if Some(target) != following {
            emit!(self, "bra.uni {target}");
        }
    }

    /// Makes these moves as if all at once.
    fn perform(&mut self, moves: &[Move<'m>]) {
        let places = FxHashMap::from_iter(moves.iter().map(|it| Operand::Register(it.0)).zip(0..));
        let saved = (0..).zip(moves).map(|(index, &(phi, source))| match places.get(&source) {
            Some(&set_at) if set_at < index => define!(self, phi.class, "mov.{1} {0}, {source}", phi.class.name()),
            _ => source,
        });
        for ((phi, _), source) in moves.iter().zip(Vec::from_iter(saved)) {
            emit!(self, "mov.{} {phi}, {source}", phi.class.name());
        }
    }

    fn search(&mut self, value: Operand<'m>, width: u32, cases: &[(i64, usize)], targets: &[Label]) {
        if cases.len() > CASES_IN_TURN {
            let ((low, high), upper) = (cases.split_at(cases.len() / 2), self.code.label());
            let is_high = define!(self, Class::Predicate, "setp.ge.s{width} {}, {value}, {}", high[0].0);
            emit!(self, "@{is_high} bra {upper}");
            self.search(value, width, low, targets);
            self.code.place(upper);
            return self.search(value, width, high, targets);
        }
        for &(case, edge) in cases {
            let is_equal = define!(self, Class::Predicate, "setp.eq.s{width} {}, {value}, {case}");
            emit!(self, "@{is_equal} bra {}", targets[edge]);
        }
        self.jump(targets[0], None);
    }
}
