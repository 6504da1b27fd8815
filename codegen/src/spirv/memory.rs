//! Loads and stores of any type, which touch exactly the bytes that LLVM's would, and operations on blocks of bytes.

use rspirv::spirv::{MemoryAccess, Op, Word};

use super::types::{Lane, Ty};
use super::value::Val;
use crate::llvm::align_after;

/// A fill of more words than this is a loop.
const MOST_UNROLLED: u64 = 16;

/// An address, and how to access it.
#[derive(Clone, Copy)]
pub struct Place<'m> {
    pub pointer: Val<'m>,
    pub align: u64,
    pub is_volatile: bool,
}

/// How the bytes of a type are reached.
enum Layout {
    /// By one instruction.
    Whole,
    /// As these members at their offsets.
    Members(Vec<(u64, Ty)>),
    /// As an integer, in these pieces at their offsets.
    Bits(Vec<(u64, Ty)>),
}

impl<'m> Val<'m> {
    /// The address `index` objects of the type with id `element` further on.
    pub fn step(self, element: Word, index: Self, is_in_bounds: bool) -> Self {
        let (module, base) = (self.module, self.pointing_to(element));
        let op = if is_in_bounds { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        if module.label.get().is_some() {
            return module.emit(op, base.ty, &[base.id, index.id]);
        }
        // rspirv reads a constant chain only if it has exactly one index after the first.
        let wrapped = self.pointing_to(module.array_type(element, 1));
        module.emit(op, base.ty, &[wrapped.id, index.id, module.int(Ty::LONG, 0).id])
    }

    pub fn offset(self, bytes: i64, is_in_bounds: bool) -> Self {
        if bytes == 0 {
            return self;
        }
        self.step(self.module.type_id(Ty::BYTE), self.module.int(Ty::LONG, bytes.into()), is_in_bounds)
    }
}

impl<'m> Place<'m> {
    fn after(self, bytes: u64) -> Self {
        Place { pointer: self.pointer.offset(bytes as i64, true), align: align_after(self.align, bytes), ..self }
    }

    /// Element `index` of an array of plain scalars that starts here.
    fn element(self, ty: Ty, index: Val<'m>) -> Self {
        let pointer = self.pointer.step(index.module.type_id(ty), index, true);
        Place { pointer, align: align_after(self.align, u64::from(ty.bits() / 8)), ..self }
    }

    fn access(self) -> [Word; 2] {
        let volatility = if self.is_volatile { MemoryAccess::VOLATILE } else { MemoryAccess::NONE };
        [(MemoryAccess::ALIGNED | volatility).bits(), self.align as Word]
    }

    fn layout(self, ty: Ty) -> Layout {
        let size = u64::from(ty.bits() / 8);
        match ty.lane {
            Lane::Record(index) => Layout::Members(self.pointer.module.records.borrow()[index].clone()),
            Lane::Int(_) if !ty.is_plain() && (ty.lanes == 1 || ty != ty.container()) => {
                let (size, mut offset) = (u64::from((ty.bits() * ty.lanes).div_ceil(8)), 0);
                let piece = || {
                    let width = 1 << (size - offset).checked_ilog2()?.min(3);
                    offset += width;
                    Some((offset - width, Ty::int(width as u32 * 8)))
                };
                Layout::Bits(std::iter::from_fn(piece).collect())
            }
            // A run time may take a vector of three for one of four, which is harmless only where it is aligned as one.
            _ if ty.is_split() || ty.lanes == 3 && self.align < 4 * size => {
                Layout::Members((0..ty.lanes).map(|lane| (u64::from(lane) * size, ty.scalar())).collect())
            }
            _ => Layout::Whole,
        }
    }

    pub fn load(self, ty: Ty) -> Val<'m> {
        let (module, bits) = (self.pointer.module, ty.bits() * ty.lanes);
        let member = |(offset, ty)| self.after(offset).load(ty);
        match self.layout(ty) {
            Layout::Whole => {
                let [flags, align] = self.access();
                module.emit(Op::Load, ty, &[self.pointer.pointing_to(module.type_id(ty)).id, flags, align])
            }
            Layout::Members(members) => module.assemble(ty, &Vec::from_iter(members.into_iter().map(member))),
            Layout::Bits(pieces) => {
                let placed = |piece: &(u64, Ty)| member(*piece).resize(bits, false) << i128::from(piece.0 * 8);
                pieces[1..]
                    .iter()
                    .fold(member(pieces[0]).resize(bits, false), |all, piece| all | placed(piece))
                    .bitcast(ty)
            }
        }
    }

    pub fn store(self, value: Val<'m>) {
        let (module, ty) = (value.module, value.ty);
        match self.layout(ty) {
            Layout::Whole => {
                let [flags, align] = self.access();
                module.perform(Op::Store, &[self.pointer.pointing_to(module.type_id(ty)).id, value.id, flags, align]);
            }
            Layout::Members(members) => {
                let values = if ty.is_split() { value.parts() } else { value.lanes() };
                members.into_iter().zip(values).for_each(|((offset, _), value)| self.after(offset).store(value));
            }
            Layout::Bits(pieces) => {
                let bits = value.bitcast(Ty::int(ty.bits() * ty.lanes));
                for (offset, piece) in pieces {
                    let lowered = if offset == 0 { bits } else { bits >> i128::from(offset * 8) };
                    self.after(offset).store(lowered.resize(piece.bits(), false));
                }
            }
        }
    }

    /// Copies bytes to here from where they do not overlap these.
    pub fn copy(self, source: Self, size: Val<'m>) {
        let [flags, align] = Place { align: self.align.min(source.align), ..self }.access();
        let [to, from] = [self, source].map(|place| place.pointer.pointing_to(size.module.type_id(Ty::BYTE)).id);
        size.module.perform(Op::CopyMemorySized, &[to, from, size.id, flags, align]);
    }

    /// Copies bytes to here from anywhere.
    pub fn copy_overlapping(self, source: Self, size: Val<'m>) {
        let [to, from] = comparable([self.pointer, source.pointer]);
        let is_forward = to.is_below(from);
        count_to(size, |count| {
            let index = is_forward.select(count, size - 1 - count);
            self.element(Ty::BYTE, index).store(source.element(Ty::BYTE, index).load(Ty::BYTE));
        });
    }

    /// Sets `size` bytes to one value. `known` is the size, if that is a constant.
    pub fn fill(self, byte: Val<'m>, size: Val<'m>, known: Option<u64>) {
        let width = align_after(self.align.min(8), known.unwrap_or(1));
        let word = byte.resize(width as u32 * 8, false) * 0x0101_0101_0101_0101;
        match known.map(|size| size / width) {
            Some(count @ ..=MOST_UNROLLED) => (0..count).for_each(|index| self.after(index * width).store(word)),
            _ => count_to(size >> i128::from(width.ilog2()), |index| self.element(word.ty, index).store(word)),
        }
    }
}

/// Two pointers as numbers that compare as they do.
pub fn comparable(pointers: [Val<'_>; 2]) -> [Val<'_>; 2] {
    use rspirv::spirv::StorageClass::{Generic, UniformConstant};
    let [first, second] = pointers.map(Val::class);
    let is_generic = first != second && ![first, second].contains(&Some(UniformConstant));
    pointers.map(|pointer| if is_generic { pointer.to(Ty::pointer(Generic)) } else { pointer }.address())
}

/// Runs `body` with each number from zero up to `end`.
fn count_to<'m>(end: Val<'m>, body: impl FnOnce(Val<'m>)) {
    end.module.when(end.differs(0), || {
        end.module.repeat([end.like(0)], |[index]| {
            body(index);
            let next = index + 1;
            ([next], next.equals(end))
        });
    });
}
