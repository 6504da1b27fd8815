//! Places: an address with what is known of its alignment, and the loads, stores and copies through it.

use inkwell::IntPredicate;
use inkwell::values::{BasicValue, InstructionOpcode as Op};
use rcuda_frontend::stack::deeper;
use rcuda_sema::tree::{Bits, Expr, ExprKind, LocalId, Repr, Ty};

use super::Body;
use super::function::Variable;
use crate::llvm::{Type, VECTOR_WIDTH, Value, align_after, constant};

#[derive(Clone, Copy)]
pub(super) struct Place<'c> {
    /// In the object's own address space where that is known, which may differ from the expression's.
    pub pointer: Value<'c>,
    pub align: u64,
    pub bits: Option<Bits>,
}

impl<'c> Place<'c> {
    pub fn new(pointer: Value<'c>, align: u64) -> Self {
        Self { pointer, align, bits: None }
    }
}

fn target_of<'a>(pointer: Expr<'a>) -> Ty<'a> {
    pointer.ty.pointee().unwrap_or(pointer.ty.referent()).unqualified()
}

/// The place that `pointer` is the address of, if it is used as an object or an array of its own type.
pub(super) fn place_behind<'a>(pointer: Expr<'a>) -> Option<Expr<'a>> {
    let ExprKind::AddressOf(place) = pointer.kind else { return None };
    (place.ty.flattened().0.unqualified() == target_of(pointer).flattened().0).then_some(place)
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn part(&self, base: Place<'c>, offset: u64, bits: Option<Bits>) -> Place<'c> {
        Place { pointer: self.ir.offset(base.pointer, offset), align: align_after(base.align, offset), bits }
    }

    /// The place `index` objects of type `element` after `base`.
    pub(super) fn element(&self, base: Place<'c>, element: Ty<'a>, index: Value<'c>) -> Place<'c> {
        let size = self.program.size_of(element);
        match constant(index) {
            Some(index) => self.part(base, index.wrapping_mul(size), None),
            None => {
                let pointer = self.ir.index(self.ir.bytes_type(size), base.pointer, index);
                Place::new(pointer, align_after(base.align, size))
            }
        }
    }

    /// The place that a pointer expression points to. Where that is an array's element, it inherits the array's
    /// address space and alignment, which in a packed class is less than the element's own.
    pub(super) fn pointee(&mut self, pointer: Expr<'a>) -> Place<'c> {
        match pointer.kind {
            _ if let Some(place) = place_behind(pointer) => self.place(place),
            ExprKind::Offset { pointer, index } => {
                let base = deeper(|| self.pointee(pointer));
                let index = self.value(index);
                self.element(base, target_of(pointer), index)
            }
            _ => Place::new(self.value(pointer), self.program.align_of(target_of(pointer)).max(1)),
        }
    }

    /// The address of a place, as a pointer of type `ty`.
    pub(super) fn address(&self, place: Place<'c>, ty: Ty<'a>) -> Value<'c> {
        let space = if let Repr::Pointer(space) = self.program.repr(ty) { space } else { Default::default() };
        self.cast_pointer(place.pointer, space)
    }

    pub(super) fn temporary(&mut self, ty: Ty<'a>) -> Place<'c> {
        self.slot(self.storage_type(ty), self.program.align_of(ty))
    }

    /// A variable's storage, which is made on first use.
    pub(super) fn local(&mut self, id: LocalId) -> Place<'c> {
        if let Some(&Variable::Memory(place)) = self.frame.variables.get(&id) {
            return place;
        }
        if let Some(table) = self.shared_table(id) {
            return table;
        }
        let local = &self.program.locals[id];
        // Kernels read arrays through vector pointers, and alignment costs a stack frame next to nothing.
        let is_wide = local.table.is_some() || local.ty.is_array() && self.program.size_of(local.ty) >= VECTOR_WIDTH;
        let place = self.slot(self.variable_type(local.ty), local.align.max(if is_wide { VECTOR_WIDTH } else { 1 }));
        self.name(place.pointer, id);
        self.frame.variables.insert(id, Variable::Memory(place));
        place
    }

    /// Names a value after a variable, for those who read the IR.
    pub(super) fn name(&self, value: Value<'c>, id: LocalId) {
        if let Some(name) = self.program.locals[id].name
            && self.options.format.is_ir()
        {
            value.set_name(self.sources.text(name));
        }
    }

    pub(super) fn load_as(&self, stored: Type<'c>, place: Place<'c>, is_volatile: bool) -> Value<'c> {
        let value = self.ir.load(stored, place.pointer, place.align);
        if let Some(load) = value.as_instruction_value().filter(|_| is_volatile) {
            load.set_volatile(true).ok();
        }
        value
    }

    /// The integer that covers the bytes of a bit-field and no others, which another thread may be writing.
    fn container(&self, bits: Bits) -> Type<'c> {
        self.ir.int_type((u32::from(bits.shift) + u32::from(bits.width)).next_multiple_of(8))
    }

    /// The value of type `ty` that the low bits of `value` make in a bit-field.
    fn field_value(&self, value: Value<'c>, bits: Bits, ty: Ty<'a>) -> Value<'c> {
        let field = self.ir.resize(value, self.ir.int_type(bits.width.into()), false);
        self.ir.resize(field, self.scalar_type(ty), self.is_signed(ty))
    }

    pub(super) fn load(&self, place: Place<'c>, ty: Ty<'a>) -> Value<'c> {
        let ir = self.ir;
        if let Some(bits) = place.bits {
            let container = self.load_as(self.container(bits), place, ty.quals.is_volatile);
            let shifted = ir.binary(Op::LShr, container, ir.int(container.get_type(), bits.shift.into()));
            return self.field_value(shifted, bits, ty);
        }
        if self.program.repr(ty) == Repr::Bool {
            let byte = self.load_as(ir.int_type(8), place, ty.quals.is_volatile);
            return ir.compare(IntPredicate::NE, byte, byte.get_type().const_zero());
        }
        self.load_as(self.scalar_type(ty), place, ty.quals.is_volatile)
    }

    /// Stores a scalar or vector, and returns what the place then holds.
    pub(super) fn store(&self, value: Value<'c>, place: Place<'c>, ty: Ty<'a>) -> Value<'c> {
        let ir = self.ir;
        let (stored, held) = match place.bits {
            Some(bits) => {
                let container = self.container(bits);
                let positioned = |field| {
                    ir.binary(Op::Shl, ir.resize(field, container, false), ir.int(container, bits.shift.into()))
                };
                let field = ir.resize(value, ir.int_type(bits.width.into()), false);
                let mask = positioned(ir.int(field.get_type(), -1));
                let rest = ir.binary(Op::And, self.load_as(container, place, ty.quals.is_volatile), ir.not(mask));
                (ir.binary(Op::Or, rest, positioned(field)), self.field_value(value, bits, ty))
            }
            None if self.program.repr(ty) == Repr::Bool => (ir.resize(value, ir.int_type(8), false), value),
            None => (value, value),
        };
        let store = ir.store(stored, place.pointer, place.align);
        if ty.quals.is_volatile {
            store.set_volatile(true).ok();
        }
        held
    }

    pub(super) fn copy(&self, to: Place<'c>, from: Place<'c>, size: u64, is_volatile: bool) {
        if size > 0 {
            self.ir.copy((to.pointer, to.align), (from.pointer, from.align), size, is_volatile);
        }
    }
}
