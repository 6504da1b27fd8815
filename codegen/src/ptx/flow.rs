//! Blocks, branches and phis.
//!
//! Blocks are translated in reverse post-order, so that values are known before their uses.
//! A phi is a register that each edge into its block sets: before the branch if the other way can do without what the
//! register holds, and otherwise after it.

use std::fmt::Write;
use std::ops::Range;

use llvm_sys::LLVMOpcode::*;
use rustc_hash::FxHashMap;

use super::Writer;
use super::code::{Class, Code, Label, Operand, Register, define, emit};
use super::memory::FRAME;
use super::phis::{Lives, Move};
use super::signature::RESULT;
use super::value::{Kind, Lane, Shape, extend};
use crate::llvm::Node;
use crate::pipeline::Unrolling;

/// A switch compares with at most this many cases in turn, and otherwise halves them.
const CASES_IN_TURN: usize = 3;

/// An edge with more moves than this makes them after the branch, where the other paths are spared them.
const MOVES_ON_BOTH_PATHS: usize = 2;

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

impl<'m> Exit<'m> {
    fn tested(&self) -> Option<Operand<'m>> {
        if let Self::Branch(tested) | Self::Switch(tested, ..) = self { Some(*tested) } else { None }
    }
}

struct Edge<'m> {
    /// By its place in reverse post-order.
    to: usize,
    moves: Vec<Move<'m>>,
    /// Whether the moves come after the branch.
    is_detour: bool,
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

/// Drops the instructions and moves whose results nothing uses.
fn drop_unused(code: &mut Code, blocks: &mut [Block]) {
    for Block { lines, exit, edges, .. } in blocks.iter() {
        let moved = edges.iter().flat_map(|edge| &edge.moves).map(|&(_, source)| source);
        moved.chain(exit.tested()).for_each(|operand| code.note_use(operand, lines.end - 1));
    }
    code.prune();
    for edge in blocks.iter_mut().flat_map(|block| &mut block.edges) {
        edge.moves.retain(|&(phi, _)| code.extent(phi).is_some());
    }
}

/// Drops each move whose two sides can share a register.
fn merge_moves(code: &mut Code, blocks: &mut [Block]) -> Lives {
    let (mut lives, mut all) = (Lives::default(), Vec::new());
    for (index, Block { lines, edges, .. }) in blocks.iter().enumerate() {
        let ways_back = edges.iter().filter(|edge| edge.to <= index);
        ways_back.for_each(|edge| lives.add_loop(blocks[edge.to].lines.start, lines.end - 1));
    }
    for (index, block) in blocks.iter().enumerate() {
        for Edge { to, moves, .. } in &block.edges {
            moves.iter().for_each(|&(phi, _)| lives.add_phi(code, phi, blocks[*to].lines.start));
            all.extend(moves.iter().map(|&it| (*to > index, it)));
        }
    }
    // The moves that close a loop run most often.
    all.sort_by_key(|&(is_forward, _)| is_forward);
    all.into_iter().for_each(|(_, it)| lives.merge(code, it));
    for Edge { moves, .. } in blocks.iter_mut().flat_map(|block| &mut block.edges) {
        moves.iter_mut().for_each(|(phi, source)| (*phi, *source) = (code.merged(*phi), code.resolve(*source)));
        moves.retain(|&(phi, source)| source != Operand::Register(phi));
    }
    lives
}

/// Decides for each edge of a branch whether its moves must come after that.
fn choose_detours(code: &Code, blocks: &mut [Block], lives: &Lives) {
    let starts = Vec::from_iter(blocks.iter().map(|block| block.lines.start));
    for Block { exit, edges, .. } in blocks {
        let Some(tested) = exit.tested().map(|it| code.resolve(it)) else { continue };
        for index in 0..edges.len() {
            let is_harmless = |&(phi, _): &Move| {
                let other = &edges[1 - index];
                let mut read = other.moves.iter().map(|&(_, source)| source).chain([tested]);
                !lives.is_needed_at(phi, starts[other.to]) && read.all(|it| it != Operand::Register(phi))
            };
            let moves = &edges[index].moves;
            let are_few = edges.len() == 2 && moves.len() <= MOVES_ON_BOTH_PATHS;
            edges[index].is_detour = !(moves.is_empty() || are_few && moves.iter().all(is_harmless));
        }
    }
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
        drop_unused(&mut self.code, &mut blocks);
        let lives = merge_moves(&mut self.code, &mut blocks);
        choose_detours(&self.code, &mut blocks, &lives);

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
            let registers = (0..count).map(|_| self.code.register(class)).collect();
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
                edges.push(Edge { to, moves: self.moves(block, &phis[to])?, is_detour: false });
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

    /// Writes the end of a block.
    fn leave(&mut self, blocks: &[Block<'m>], index: usize) {
        let next = blocks.get(index + 1).map(|block| block.label);
        let (Block { exit, edges, .. }, mut targets, mut detours) = (&blocks[index], Vec::new(), Vec::new());
        for edge in edges {
            targets.push(if edge.is_detour { self.code.label() } else { blocks[edge.to].label });
            match edge.is_detour {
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
