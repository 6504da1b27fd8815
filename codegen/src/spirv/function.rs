//! A function's body: its stack slots, its blocks in an order that puts each after its dominators, and the edges
//! between them.

use std::iter::zip;

use llvm_sys::LLVMOpcode::*;
use rspirv::spirv::{Decoration, Op, StorageClass, Word};
use rustc_hash::FxHashMap;

use super::flow::Phi;
use super::module::{Section, string};
use super::signature::Signature;
use super::types::{Lane, Ty};
use super::value::Val;
use super::{Result, Writer, blame};
use crate::llvm::Node;

/// The most cases that every consumer must accept in a switch.
const MOST_CASES: usize = 16383;

/// The state of writing one function.
#[derive(Default)]
pub struct Frame<'m> {
    pub values: FxHashMap<Node<'m>, Val<'m>>,
    pub dynamic_shared: Option<Val<'m>>,
    signature: Signature,
    /// The label of each block that can be reached, and the number of such blocks that lead to it.
    blocks: FxHashMap<Node<'m>, (Word, usize)>,
    phis: Vec<(Node<'m>, Phi<'m>)>,
    /// The operand of each phi for each block that leads to it.
    sources: FxHashMap<(Node<'m>, Node<'m>), Node<'m>>,
    /// The value that each edge brings to a phi, after the label that it comes from.
    arrivals: FxHashMap<Node<'m>, Vec<(Word, Val<'m>)>>,
    /// The block, line and column that the last `OpLine` is for.
    position: (Word, u32, u32),
}

/// The blocks that a terminator leads to, each once, with the number of its edges that do.
fn destinations(terminator: Node<'_>) -> Vec<(Node<'_>, usize)> {
    let mut counts = FxHashMap::default();
    terminator.successors().for_each(|block| *counts.entry(block).or_insert(0) += 1);
    terminator.successors().filter_map(|block| counts.remove_entry(&block)).collect()
}

fn phis(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    block.instructions().take_while(|instruction| instruction.opcode() == Some(LLVMPHI))
}

impl<'m> Writer<'m> {
    /// Writes a function's definition, with `is_entry` as a kernel that the host launches.
    pub(super) fn define(&mut self, function: Node<'m>, id: Word, is_entry: bool) -> Result<()> {
        let written = self.write_body(function, id, is_entry);
        let refusal = written.err().or_else(|| self.module.take_refusal());
        refusal.map_or(Ok(()), |reason| Err(blame(function, &reason)))
    }

    fn write_body(&mut self, function: Node<'m>, id: Word, is_entry: bool) -> Result<()> {
        let module = self.module;
        let signature = self.signature(function, is_entry)?;
        let mut parameters = self.open(function, id, &signature);
        let dynamic_shared = parameters.pop_if(|_| signature.dynamic_shared.is_some());
        (self.owner, self.frame) = (id, Frame { dynamic_shared, signature, ..Frame::default() });
        let order = function.reverse_post_order();
        self.frame.blocks.extend(order.iter().map(|&block| (block, (module.id(), 0))));
        for (next, _) in order.iter().flat_map(|block| destinations(block.terminator())) {
            self.frame.blocks.entry(next).and_modify(|(_, edges)| *edges += 1);
        }
        for phi in order.iter().copied().flat_map(phis) {
            self.frame.sources.extend(phi.incoming().map(|(from, source)| ((phi, from), source)));
        }
        for (index, &block) in order.iter().enumerate() {
            module.place(self.frame.blocks[&block].0);
            if index == 0 {
                self.allocate_slots(block)?;
                for (node, parameter) in zip(function.parameters(), &parameters) {
                    self.frame.values.insert(node, parameter.bitcast(self.type_of(node)?));
                }
            }
            self.write_block(block)?;
        }
        for (node, phi) in &self.frame.phis {
            phi.complete(&self.frame.arrivals[node]);
        }
        module.perform(Op::FunctionEnd, &[]);
        module.label.set(None);
        Ok(())
    }

    fn allocate_slots(&mut self, entry: Node<'m>) -> Result<()> {
        let module = self.module;
        for slot in entry.instructions().filter(|instruction| instruction.opcode() == Some(LLVMAlloca)) {
            let (Some(count), Some(element)) = (slot.operand(0).integer(), slot.allocated_type()) else { continue };
            let scalar = (count == 1 && !element.is_array_type()).then(|| self.declared_type(element)).transpose()?;
            let pointee = match scalar.filter(|ty| ty.is_plain() || element.is_pointer_type()) {
                Some(ty) => module.type_id(ty),
                None => module.storage_type(self.size_of(element) * count as u64, slot.alignment()),
            };
            let ty = Lane::Pointer(StorageClass::Function, Some(pointee)).into();
            let address = module.emit(Op::Variable, ty, &[StorageClass::Function as Word]);
            module.decorate(address.id, Decoration::Alignment, &[slot.alignment() as Word]);
            self.frame.values.insert(slot, address);
        }
        Ok(())
    }

    fn write_block(&mut self, block: Node<'m>) -> Result<()> {
        for node in block.instructions() {
            let Some(opcode) = node.opcode() else { continue };
            if opcode != LLVMPHI {
                self.locate(node);
            }
            match opcode {
                LLVMAlloca if self.frame.values.contains_key(&node) => {}
                LLVMPHI => {
                    let phi = self.module.phi(self.type_of(node)?, self.frame.blocks[&block].1);
                    self.frame.values.insert(node, phi.value);
                    self.frame.phis.push((node, phi));
                }
                LLVMRet => {
                    let result = self.frame.signature.result.map(|ty| self.value_as(node.operand(0), ty));
                    self.leave(result.transpose()?, false);
                }
                LLVMBr | LLVMSwitch => self.jump(block, node)?,
                LLVMUnreachable => self.module.perform(Op::Unreachable, &[]),
                _ => {
                    let value = self.instruction(node, opcode)?;
                    self.frame.values.extend(value.map(|value| (node, value)));
                }
            }
        }
        Ok(())
    }

    /// Says which line of source the instructions from here on come from, if the IR does.
    fn locate(&mut self, instruction: Node<'m>) {
        let module = self.module;
        let position = (module.current_label(), instruction.line(), instruction.column());
        if position.1 != 0 && std::mem::replace(&mut self.frame.position, position) != position {
            let file = *self.files.entry(instruction.file().into_owned()).or_insert_with_key(|name| {
                let id = module.id();
                module.add(Section::Strings, Op::String, &[&[id], &string(name)]);
                id
            });
            module.perform(Op::Line, &[file, position.1, position.2]);
        }
    }

    /// Ends the block by returning a result, or zero in its place.
    fn leave(&self, result: Option<Val<'m>>, has_trapped: bool) {
        let (module, signature) = (self.module, &self.frame.signature);
        let result = result.or_else(|| signature.result.map(|ty| module.zero(ty)));
        let report = signature.reports_traps.then(|| module.int(Ty::BOOL, has_trapped.into()));
        match &Vec::from_iter(result.into_iter().chain(report).flat_map(Val::leaves))[..] {
            [] => module.perform(Op::Return, &[]),
            only @ [_] => module.perform(Op::ReturnValue, only),
            leaves => {
                let bundle = module.compute(Op::CompositeConstruct, signature.result_type(module), leaves);
                module.perform(Op::ReturnValue, &[bundle]);
            }
        }
    }

    /// Ends the thread, here or only if a condition holds. SPIR-V cannot, so each function returns and tells its caller.
    pub(super) fn trap(&self, condition: Option<Val<'m>>) {
        match condition {
            Some(condition) => self.module.branch(condition, |_| self.leave(None, true)),
            None => {
                self.leave(None, true);
                self.module.place(self.module.id());
            }
        }
    }

    fn jump(&mut self, block: Node<'m>, terminator: Node<'m>) -> Result<()> {
        let (module, mut labels, mut detours) = (self.module, FxHashMap::default(), Vec::new());
        for (next, edges) in destinations(terminator) {
            let label = self.frame.blocks[&next].0;
            // A phi names each block once where LLVM's names each edge, so with a block between they agree.
            let detour = (edges > 1 && phis(next).next().is_some()).then(|| module.id());
            detours.extend(detour.map(|detour| (detour, label)));
            labels.insert(next, detour.unwrap_or(label));
            for phi in phis(next) {
                let Some(&source) = self.frame.sources.get(&(phi, block)) else { continue };
                let value = self.value_as(source, self.type_of(phi)?)?;
                self.frame.arrivals.entry(phi).or_default().push((detour.unwrap_or(module.current_label()), value));
            }
        }
        let targets = Vec::from_iter(terminator.successors().map(|next| labels[&next]));
        match (terminator.opcode(), &targets[..]) {
            (_, only @ [_]) => module.perform(Op::Branch, only),
            (Some(LLVMBr), &[then, otherwise]) => {
                module.perform(Op::BranchConditional, &[self.value(terminator.operand(0))?.id, then, otherwise]);
            }
            _ => self.switch(terminator, &targets)?,
        }
        for (detour, label) in detours {
            module.place(detour);
            module.perform(Op::Branch, &[label]);
        }
        Ok(())
    }

    fn switch(&mut self, terminator: Node<'m>, targets: &[Word]) -> Result<()> {
        let (module, numbers) = (self.module, 1..targets.len() as u32);
        if numbers.len() > MOST_CASES {
            return Err(format!("a switch has {} cases, and SPIR-V allows {MOST_CASES}", numbers.len()));
        }
        let given = self.value(terminator.operand(0))?;
        // A wide selector is replaced by the number of its case.
        let mut selector = if given.ty.is_split() { module.zero(Ty::WORD) } else { given.filled(false) };
        let mut cases = Vec::new();
        for number in numbers {
            let (case, width) = (terminator.case_value(number), given.ty.bits());
            if given.ty.is_split() {
                selector = given.equals(self.value(case)?).select(selector.like(number.into()), selector);
                cases.push(number);
            } else {
                cases.extend((0..width.div_ceil(32)).map(|word| (case.limb(width, 0) >> (32 * word)) as Word));
            }
            cases.push(targets[number as usize]);
        }
        module.add(Section::Code, Op::Switch, &[&[selector.id, targets[0]], &cases]);
        Ok(())
    }
}
