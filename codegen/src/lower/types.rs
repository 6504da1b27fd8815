//! LLVM's types for source types. Classes and arrays have none: they are bytes at an address.

use inkwell::values::InstructionOpcode as Op;
use rcuda_sema::tree::{FloatKind, Repr, Ty};
use rcuda_targets::AddressSpace;

use super::Body;
use crate::llvm::{Type, Value};

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// The type of a scalar or vector as a value; `None` for `void` and for what lives in memory.
    pub fn value_type(&self, ty: Ty<'a>) -> Option<Type<'c>> {
        let context = self.ir.context;
        Some(match self.program.repr(ty) {
            Repr::Void | Repr::Memory => return None,
            Repr::Bool => context.bool_type().into(),
            Repr::Int { bits, .. } => self.ir.int_type(bits),
            Repr::Float(FloatKind::BFloat16) => context.bf16_type().into(),
            Repr::Float(FloatKind::Half) => context.f16_type().into(),
            Repr::Float(FloatKind::Float) => context.f32_type().into(),
            Repr::Float(FloatKind::Double | FloatKind::LongDouble) => context.f64_type().into(),
            Repr::Pointer(space) => self.pointer_type(space),
            Repr::Vector { element, lanes } => self.ir.vector_type(self.value_type(element)?, lanes),
        })
    }

    /// [`Self::value_type`], where the tree promises a scalar or a vector.
    #[track_caller]
    pub(super) fn scalar_type(&self, ty: Ty<'a>) -> Type<'c> {
        self.value_type(ty).expect("the type is a scalar or a vector")
    }

    /// The type of an object in memory.
    pub(super) fn storage_type(&self, ty: Ty<'a>) -> Type<'c> {
        let size = self.program.size_of(ty);
        match self.program.repr(ty) {
            Repr::Bool => self.ir.int_type(8),
            Repr::Void | Repr::Memory | Repr::Float(FloatKind::LongDouble) => self.ir.bytes_type(size),
            _ => self.scalar_type(ty),
        }
    }

    /// The same, but an array of numbers keeps its elements, so that AMDGCN can index it in registers.
    pub(super) fn variable_type(&self, ty: Ty<'a>) -> Type<'c> {
        let (innermost, _) = ty.flattened();
        let (element, size) = (self.storage_type(innermost), self.program.size_of(innermost));
        match ty.is_array() && !self.is_in_memory(innermost) && self.ir.bit_width(element) == 8 * size {
            true => self.ir.array_type(element, self.program.size_of(ty) / size),
            false => self.storage_type(ty),
        }
    }

    pub(super) fn is_in_memory(&self, ty: Ty<'a>) -> bool {
        self.program.repr(ty) == Repr::Memory
    }

    /// How a scalar, or each lane of a vector, is held.
    pub(super) fn lane_repr(&self, ty: Ty<'a>) -> Repr<'a> {
        self.program.repr(if ty.is_vector() { ty.element() } else { ty })
    }

    pub(super) fn is_signed(&self, ty: Ty<'a>) -> bool {
        matches!(self.lane_repr(ty), Repr::Int { signed: true, .. })
    }

    pub fn pointer_type(&self, space: AddressSpace) -> Type<'c> {
        self.ir.pointer_type(self.program.target.address_space_number(space))
    }

    /// The same address as a pointer into `space`.
    pub fn cast_pointer(&self, pointer: Value<'c>, space: AddressSpace) -> Value<'c> {
        let (to, generic) = (self.pointer_type(space), self.pointer_type(AddressSpace::Generic));
        if pointer.get_type() == to {
            return pointer;
        }
        // The back ends convert only to and from the generic space.
        self.ir.cast(Op::AddrSpaceCast, self.ir.cast(Op::AddrSpaceCast, pointer, generic), to)
    }

    /// Zero, or the null pointer, of a scalar or vector type.
    pub(super) fn zero(&self, ty: Ty<'a>) -> Value<'c> {
        match self.program.repr(ty) {
            Repr::Pointer(space) if self.program.target.is_null_all_ones(space) => {
                self.cast_pointer(self.pointer_type(AddressSpace::Generic).const_zero(), space)
            }
            _ => self.scalar_type(ty).const_zero(),
        }
    }
}
