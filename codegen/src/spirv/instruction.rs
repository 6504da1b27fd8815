//! LLVM's instructions within a block, and the constant expressions that look like them.

use llvm_sys::LLVMOpcode::{self, *};
use llvm_sys::{
    LLVMAtomicOrdering, LLVMFastMathAllowReciprocal, LLVMFastMathNoInfs, LLVMFastMathNoNaNs, LLVMFastMathNoSignedZeros,
};
use rcuda_targets::AddressSpace;
use rspirv::spirv::{Decoration, FPFastMathMode as Fast, Op, OpenclStd100Op as Std, Scope, StorageClass, Word};

use super::atomic::{Atomic, Ordering};
use super::memory::{Place, comparable};
use super::spaces::space_of;
use super::types::{Lane, Ty};
use super::value::Val;
use super::{Result, Writer, float};
use crate::llvm::{Node, Step};

/// By LLVM's numbers for the predicates, from `eq` on.
const INTEGER_COMPARISONS: [Op; 10] = [
    Op::IEqual,
    Op::INotEqual,
    Op::UGreaterThan,
    Op::UGreaterThanEqual,
    Op::ULessThan,
    Op::ULessThanEqual,
    Op::SGreaterThan,
    Op::SGreaterThanEqual,
    Op::SLessThan,
    Op::SLessThanEqual,
];
const FIRST_INTEGER_PREDICATE: usize = 32;

/// By LLVM's numbers for the predicates, between `false` and `true`.
const FLOAT_COMPARISONS: [Op; 14] = [
    Op::FOrdEqual,
    Op::FOrdGreaterThan,
    Op::FOrdGreaterThanEqual,
    Op::FOrdLessThan,
    Op::FOrdLessThanEqual,
    Op::FOrdNotEqual,
    Op::Ordered,
    Op::Unordered,
    Op::FUnordEqual,
    Op::FUnordGreaterThan,
    Op::FUnordGreaterThanEqual,
    Op::FUnordLessThan,
    Op::FUnordLessThanEqual,
    Op::FUnordNotEqual,
];

const FAST_MATH: [(u32, Fast); 4] = [
    (LLVMFastMathNoNaNs, Fast::NOT_NAN),
    (LLVMFastMathNoInfs, Fast::NOT_INF),
    (LLVMFastMathNoSignedZeros, Fast::NSZ),
    (LLVMFastMathAllowReciprocal, Fast::ALLOW_RECIP),
];

/// An operation that treats all lanes alike.
fn lanewise<'m>(node: Node, opcode: LLVMOpcode, ty: Ty, operands: &[Val<'m>]) -> Option<Val<'m>> {
    let (&first, &last) = (operands.first()?, operands.last()?);
    let integer = |op| first.arithmetic(op, last);
    let floating = |op| {
        let result = float::arithmetic(op, operands);
        let flags = FAST_MATH.iter().filter(|flag| node.fast_math_flags() & flag.0 != 0).map(|flag| flag.1);
        if let (mode @ 1.., Lane::Float(_), [_, _]) = (Fast::from_iter(flags).bits(), ty.lane, operands) {
            first.module.decorate(result.id, Decoration::FPFastMathMode, &[mode]);
        }
        result
    };
    Some(match opcode {
        LLVMAdd => first + last,
        LLVMSub => first - last,
        LLVMMul => first * last,
        LLVMUDiv => integer(Op::UDiv),
        LLVMSDiv => integer(Op::SDiv),
        LLVMURem => first % last,
        LLVMSRem => integer(Op::SRem),
        LLVMShl => first << last,
        LLVMLShr => first >> last,
        LLVMAShr => integer(Op::ShiftRightArithmetic),
        LLVMAnd => first & last,
        LLVMOr => first | last,
        LLVMXor => first ^ last,
        LLVMFNeg => floating(Op::FNegate),
        LLVMFAdd => floating(Op::FAdd),
        LLVMFSub => floating(Op::FSub),
        LLVMFMul => floating(Op::FMul),
        LLVMFDiv => floating(Op::FDiv),
        LLVMFRem => float::library(Std::fmod, operands),
        LLVMTrunc | LLVMZExt | LLVMSExt => first.resize(ty.bits(), opcode == LLVMSExt),
        LLVMFPTrunc | LLVMFPExt => first.resize_float(ty.lane),
        LLVMFPToUI | LLVMFPToSI => first.truncate(ty, opcode == LLVMFPToSI),
        LLVMUIToFP | LLVMSIToFP => first.to_float(ty, opcode == LLVMSIToFP),
        LLVMPtrToInt | LLVMPtrToAddr => first.class().map(|_| first.address().resize(ty.bits(), false))?,
        LLVMIntToPtr if matches!(ty.lane, Lane::Pointer(..)) => first.resize(64, false).apply(Op::ConvertUToPtr, ty),
        LLVMAddrSpaceCast if matches!(ty.lane, Lane::Pointer(..)) => first.class().map(|_| first.to(ty))?,
        LLVMICmp if !matches!(first.ty.lane, Lane::Opaque(_)) => {
            let [left, right] = if first.class().is_some() { comparable([first, last]) } else { [first, last] };
            left.compare(INTEGER_COMPARISONS[node.integer_predicate() as usize - FIRST_INTEGER_PREDICATE], right)
        }
        LLVMFCmp => match node.float_predicate() as usize {
            number @ 1..15 => first.compare_floats(FLOAT_COMPARISONS[number - 1], last),
            number => first.module.int(ty, (number != 0).into()),
        },
        _ => return None,
    })
}

/// The member of an aggregate at the end of a path, which has type `ty`.
fn extract<'m>(whole: Val<'m>, path: &[u32], ty: Ty) -> Val<'m> {
    match path {
        [] => whole,
        [first, rest @ ..] if whole.ty.is_split() => extract(whole.parts()[*first as usize], rest, ty),
        _ => whole.module.emit(Op::CompositeExtract, ty, &[&[whole.id], path].concat()),
    }
}

/// An aggregate or a vector with the member at the end of a path replaced.
fn insert<'m>(whole: Val<'m>, path: &[u32], member: Val<'m>) -> Val<'m> {
    match path {
        [] => member,
        [first, rest @ ..] if whole.ty.is_split() => {
            let mut parts = whole.parts();
            parts[*first as usize] = insert(parts[*first as usize], rest, member);
            whole.module.assemble(whole.ty, &parts)
        }
        _ => whole.module.emit(Op::CompositeInsert, whole.ty, &[&[member.id, whole.id], path].concat()),
    }
}

impl<'m> Writer<'m> {
    /// Writes an instruction that is no phi or terminator, and returns its value if it has one.
    pub(super) fn instruction(&mut self, node: Node<'m>, opcode: LLVMOpcode) -> Result<Option<Val<'m>>> {
        let is_atomic = || node.ordering() != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;
        match opcode {
            LLVMCall => return self.call(node),
            LLVMLoad => {
                let ty = self.plain_type_of(node)?;
                return Ok(Some(if is_atomic() {
                    self.atomic(node, 0, ty)?.load()
                } else {
                    self.place(node, 0)?.load(ty)
                }));
            }
            LLVMStore => match self.plain_value(node.operand(0))? {
                value if is_atomic() => self.atomic(node, 1, value.ty)?.store(value),
                value => self.place(node, 1)?.store(value),
            },
            LLVMFence => self.module.perform(Op::MemoryBarrier, &self.ordering(node).operands(self.module)),
            _ => return self.operation(node, opcode).map(Some),
        }
        Ok(None)
    }

    /// An instruction or constant expression that always has a value.
    pub(super) fn operation(&mut self, node: Node<'m>, opcode: LLVMOpcode) -> Result<Val<'m>> {
        let (module, operand) = (self.module, |index| node.operand(index));
        let space = space_of(node, self.target);
        Ok(match opcode {
            LLVMAlloca => return Err("SPIR-V has no stack objects of a size that is not constant".into()),
            LLVMGetElementPtr => self.element_address(node)?,
            LLVMFreeze => self.value(operand(0))?,
            LLVMBitCast => self.value(operand(0))?.bitcast(self.type_of(node)?),
            LLVMAddrSpaceCast if space == Some(AddressSpace::Generic) => self.value(operand(0))?,
            LLVMIntToPtr if space == Some(AddressSpace::SAMPLER) => {
                self.sampler(operand(0).integer().ok_or("a sampler must be a constant or a kernel's parameter")?)
            }
            LLVMSelect => {
                let ty = self.type_of(node)?;
                self.value(operand(0))?.select(self.value_as(operand(1), ty)?, self.value_as(operand(2), ty)?)
            }
            LLVMExtractValue => extract(self.value(operand(0))?, node.indices(), self.plain_type_of(node)?),
            LLVMInsertValue => insert(self.value(operand(0))?, node.indices(), self.plain_value(operand(1))?),
            LLVMExtractElement => self.extract_lane(operand(0), operand(1))?,
            LLVMInsertElement => self.insert_lane(operand(0), operand(1), operand(2))?,
            LLVMShuffleVector => self.shuffle(node)?,
            LLVMAtomicRMW => {
                let value = self.value(operand(1))?;
                self.atomic(node, 0, value.ty)?.update(node.update(), value).ok_or("SPIR-V lacks this atomic update")?
            }
            LLVMAtomicCmpXchg => {
                let (expected, new) = (self.value(operand(1))?, self.value(operand(2))?);
                let results = self.atomic(node, 0, new.ty)?.compare_and_swap(expected, new);
                module.assemble(self.type_of(node)?, &results)
            }
            _ => {
                let (ty, operands) = (self.plain_type_of(node)?, self.lanewise_operands(node, opcode)?);
                let result = module.by_lanes(ty, &operands, |ty, operands| lanewise(node, opcode, ty, operands));
                result.ok_or_else(|| format!("SPIR-V has no instruction like {opcode:?} for these operands"))?
            }
        })
    }

    fn lanewise_operands(&mut self, node: Node<'m>, opcode: LLVMOpcode) -> Result<Vec<Val<'m>>> {
        let mut operands = node.operands().map(|operand| self.value(operand)).collect::<Result<Vec<_>>>()?;
        match (opcode, operands.first().and_then(|first| first.class())) {
            // The number must be the generic pointer's, which differs only for the memory of a thread or a block.
            (LLVMPtrToInt | LLVMPtrToAddr, Some(StorageClass::Function | StorageClass::Workgroup)) => {
                operands[0] = operands[0].to(self.plain_type_of(node.operand(0))?);
            }
            (LLVMICmp, Some(_)) => {
                if let Some(null) = (0..2).find(|&index| node.operand(index as u32).is_blank()) {
                    operands[null] = self.module.zero(operands[1 - null].ty);
                }
            }
            _ => {}
        }
        Ok(operands)
    }

    /// The address that an access has as operand `index`.
    fn place(&mut self, access: Node<'m>, index: u32) -> Result<Place<'m>> {
        let pointer = self.pointer(access.operand(index))?;
        Ok(Place { pointer, align: access.alignment(), is_volatile: access.is_volatile() })
    }

    /// An operand that is the address of memory.
    pub(super) fn pointer(&mut self, node: Node<'m>) -> Result<Val<'m>> {
        let value = self.value(node)?;
        match (value.class(), value.ty.lanes) {
            (Some(_), 1) => Ok(value),
            _ => Err("SPIR-V cannot use this value as an address".into()),
        }
    }

    fn ordering(&self, node: Node<'m>) -> Ordering {
        let scope = self.scopes.iter().find(|scope| scope.0 == node.scope()).map_or(Scope::CrossDevice, |it| it.1);
        let is_swap = node.opcode() == Some(LLVMAtomicCmpXchg);
        Ordering::new(scope, if is_swap { node.success_ordering() } else { node.ordering() })
    }

    fn atomic(&mut self, access: Node<'m>, index: u32, ty: Ty) -> Result<Atomic<'m>> {
        let atomic = Atomic::new(self.pointer(access.operand(index))?, ty, self.ordering(access));
        atomic.ok_or_else(|| format!("SPIR-V has no atomic operations on {} bits", ty.bits() * ty.lanes))
    }

    fn element_address(&mut self, node: Node<'m>) -> Result<Val<'m>> {
        let (module, is_in_bounds) = (self.module, node.is_in_bounds());
        let mut address = self.pointer(node.operand(0))?;
        let (offset, steps) = node.steps(&self.layout).ok_or("an address steps over what has no size")?;
        for Step { index, element, size } in steps {
            let is_number = element.is_int_type() || element.is_float_type() || element.is_vector_type();
            let element = match is_number.then(|| self.declared_type(element)).transpose()? {
                // Stepping over halves must not need a device that computes with them.
                Some(element) if element.is_plain() && element.lane != Lane::Float(16) => module.type_id(element),
                _ => module.array_type(module.type_id(Ty::BYTE), size),
            };
            address = address.step(element, self.value(index)?.resize(64, true), is_in_bounds && offset == 0);
        }
        Ok(address.offset(offset, is_in_bounds))
    }

    fn extract_lane(&mut self, vector: Node<'m>, index: Node<'m>) -> Result<Val<'m>> {
        let vector = self.value(vector)?;
        if let Some(lane) = index.integer() {
            return Ok(vector.lane(lane as u32 % vector.ty.lanes));
        }
        let index = self.value(index)?.resize(32, false);
        Ok(match vector.ty.lanes > 1 && !vector.ty.is_split() {
            true => self.module.emit(Op::VectorExtractDynamic, vector.ty.scalar(), &[vector.id, index.id]),
            false => {
                (0..).zip(vector.lanes()).fold(vector.lane(0), |other, (at, lane)| index.equals(at).select(lane, other))
            }
        })
    }

    fn insert_lane(&mut self, vector: Node<'m>, lane: Node<'m>, index: Node<'m>) -> Result<Val<'m>> {
        let (vector, lane) = (self.value(vector)?, self.plain_value(lane)?);
        if vector.ty.lanes == 1 {
            return Ok(lane);
        }
        if let Some(at) = index.integer() {
            return Ok(insert(vector, &[at as u32 % vector.ty.lanes], lane));
        }
        let index = self.value(index)?.resize(32, false);
        if !vector.ty.is_split() {
            return Ok(self.module.emit(Op::VectorInsertDynamic, vector.ty, &[vector.id, lane.id, index.id]));
        }
        let lanes = (0..).zip(vector.lanes()).map(|(at, old)| index.equals(at).select(lane, old));
        Ok(self.module.assemble(vector.ty, &Vec::from_iter(lanes)))
    }

    fn shuffle(&mut self, node: Node<'m>) -> Result<Val<'m>> {
        let (ty, sources) = (self.type_of(node)?, [self.value(node.operand(0))?, self.value(node.operand(1))?]);
        let picks = (0..ty.lanes).map(|lane| node.picked_lane(lane).unwrap_or_default() as Word);
        if [ty, sources[0].ty].iter().all(|ty| ty.lanes > 1 && !ty.is_split()) {
            let operands = Vec::from_iter(sources.map(|source| source.id).into_iter().chain(picks));
            return Ok(self.module.emit(Op::VectorShuffle, ty, &operands));
        }
        let length = sources[0].ty.lanes;
        let lanes = picks.map(|pick| sources[(pick / length) as usize].lane(pick % length));
        Ok(self.module.assemble(ty, &Vec::from_iter(lanes)))
    }
}
