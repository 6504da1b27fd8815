//! Variables of static storage duration, as bytes with addresses between them.

use inkwell::module::Linkage as Binding;
use inkwell::values::{BasicValue, GlobalValue};
use rcuda_frontend::stack::deeper;
use rcuda_sema::tree::{Global, GlobalId, Linkage, Linked, Memory, Owner, Relocation, Repr, Ty};
use rcuda_targets::{AddressSpace, Triple};
use rustc_hash::FxHashMap;

use super::Body;
use super::place::Place;
use crate::llvm::{Type, VECTOR_WIDTH, Value};
use crate::mangle::symbol_name;

const MOST_STORED_BYTES: u64 = 512 << 20;

/// A stretch of a variable's initial contents.
enum Stretch<'a> {
    Bytes(&'a [u8]),
    Zeros(u64),
    /// A pointer into this space.
    Address(&'a Relocation, AddressSpace),
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// A variable's place; `None` if only dead code names it.
    pub(super) fn global(&self, id: GlobalId) -> Option<Place<'c>> {
        let variable = self.symbols.globals.get(&id)?;
        Some(Place::new(variable.as_pointer_value().into(), variable.get_alignment().into()))
    }

    pub(super) fn emit_globals(&mut self) {
        let (program, mut kept) = (self.program, Vec::new());
        for &id in &program.reached.globals {
            let variable = self.declare_global(id);
            self.symbols.globals.insert(id, variable);
            if is_named_by_host(&program.globals[id]) && variable.get_linkage() == Binding::Internal {
                kept.push(self.cast_pointer(variable.as_pointer_value().into(), AddressSpace::Generic));
            }
        }
        let mut stored = 0;
        for &id in program.reached.globals.iter().filter(|&&id| program.globals[id].is_defined) {
            stored += self.stored_size(&program.globals[id]);
            if stored > MOST_STORED_BYTES {
                let limit = MOST_STORED_BYTES >> 20;
                let message =
                    format!("initialised variables take more of the code object than the limit of {limit} MiB");
                return self.error(program.globals[id].span, message);
            }
            let contents = self.contents(&program.globals[id]);
            self.symbols.globals[&id].set_initializer(&contents);
        }
        self.ir.keep(&kept);
        if program.target.triple() != Triple::Amdgcn {
            let mut is_open = FxHashMap::default();
            program.reached.globals.iter().for_each(|&id| self.refuse_cycles(id, &mut is_open));
        }
    }

    /// A code object holds every byte of a variable that is constant or has a value. PTX and SPIR-V leave zeros out.
    fn stored_size(&self, global: &Global<'a>) -> u64 {
        let is_blank =
            global.value.is_none_or(|data| data.relocations.is_empty() && data.bytes.iter().all(|&it| it == 0));
        let is_stored = !is_blank || global.memory == Memory::ReadOnly || global.is_constant;
        if is_stored && self.program.target.triple() == Triple::Amdgcn { self.program.size_of(global.ty) } else { 0 }
    }

    /// PTX and SPIR-V let a variable's initial contents name only variables that come before it.
    fn refuse_cycles(&mut self, id: GlobalId, is_open: &mut FxHashMap<GlobalId, bool>) {
        let global = &self.program.globals[id];
        match is_open.insert(id, true) {
            Some(true) => {
                let format = if self.program.target.triple().is_spirv() { "SPIR-V" } else { "PTX" };
                self.error(
                    global.span,
                    format!("in {format}, a variable's initial value cannot lead back to its own address"),
                );
            }
            Some(false) => {}
            None => {
                for relocation in global.value.unwrap_or_default().relocations {
                    if let Linked::Global(target) = relocation.target {
                        deeper(|| self.refuse_cycles(target, is_open));
                    }
                }
            }
        }
        is_open.insert(id, false);
    }

    fn declare_global(&mut self, id: GlobalId) -> GlobalValue<'c> {
        let global = &self.program.globals[id];
        let name = symbol_name(self.program, self.sources, Linked::Global(id));
        let binding = match global.linkage {
            _ if !global.is_defined => Binding::External,
            Linkage::External if is_named_by_host(global) => Binding::External,
            Linkage::Shared if is_named_by_host(global) => Binding::WeakODR,
            _ => Binding::Internal,
        };
        if binding != Binding::Internal {
            let existing = self.ir.module.get_global(&name).filter(|it| it.get_linkage() != Binding::Internal);
            if let Some(existing) = existing.filter(|_| !global.is_defined) {
                existing.set_alignment(existing.get_alignment().max(global.align as u32));
                return existing;
            }
            self.claim(&name, global.span);
        }
        let space = match global.memory {
            Memory::Shared => AddressSpace::Shared,
            // SPIR-V's constant space is closed both to the host and to generic pointers.
            Memory::Constant if self.program.target.triple().is_spirv() => AddressSpace::Global,
            Memory::Constant => AddressSpace::Constant,
            Memory::ReadOnly if global.ty.quals.space == AddressSpace::Constant => AddressSpace::Constant,
            Memory::Device | Memory::Managed | Memory::ReadOnly | Memory::Host => AddressSpace::Global,
        };
        let variable = self.add_variable(&name, self.contents_type(global), space, binding);
        let is_constant = matches!(global.memory, Memory::ReadOnly | Memory::Host) || global.is_constant;
        variable.set_constant(is_constant && global.memory != Memory::Shared);
        variable.set_externally_initialized(is_named_by_host(global) && global.is_defined && !is_constant);
        variable.set_unnamed_addr(global.name.is_none());
        // Wider alignment lets neighbouring accesses merge, and adds no padding after an array of such a size.
        let is_wide = global.ty.is_array() && self.program.size_of(global.ty).is_multiple_of(VECTOR_WIDTH);
        let is_ours = global.is_defined || global.memory == Memory::Shared;
        variable.set_alignment(global.align.max(if is_wide && is_ours { VECTOR_WIDTH } else { 1 }) as u32);
        if global.is_defined && binding != Binding::Internal {
            variable.set_visibility(self.backend.visibility());
        }
        if global.memory == Memory::Managed {
            self.backend.mark_managed(self.ir, variable);
        }
        variable
    }

    pub(super) fn add_variable(
        &self,
        name: &str,
        ty: Type<'c>,
        space: AddressSpace,
        binding: Binding,
    ) -> GlobalValue<'c> {
        let space = self.program.target.address_space_number(space) as u16;
        let variable = self.ir.module.add_global(ty, Some(space.into()), name);
        variable.set_linkage(binding);
        variable
    }

    /// The address of a new constant that holds `text` and a final zero.
    pub fn literal(&self, text: &[u8], space: AddressSpace) -> Value<'c> {
        let contents = self.ir.context.const_string(text, true);
        let variable = self.add_variable("$str", contents.get_type().into(), space, Binding::Internal);
        variable.set_initializer(&contents);
        variable.set_constant(true);
        variable.as_pointer_value().into()
    }

    fn stretches(&self, global: &Global<'a>) -> Vec<Stretch<'a>> {
        let data = global.value.filter(|_| global.memory != Memory::Shared).unwrap_or_default();
        let mut relocations = Vec::from_iter(data.relocations);
        relocations.sort_by_key(|relocation| relocation.offset);
        // A flexible array member's elements lie past the type's size, and PTX has no variable of size zero.
        let size = self.program.size_of(global.ty).max(data.bytes.len() as u64).max(global.is_defined.into());
        let (mut stretches, mut start) = (Vec::new(), 0);
        for relocation in relocations.into_iter().map(Some).chain([None]) {
            let end = relocation.map_or(size, |relocation| relocation.offset);
            let given = &data.bytes[data.bytes.len().min(start as usize)..data.bytes.len().min(end as usize)];
            let zeros = end - start - given.len() as u64;
            stretches.extend((!given.is_empty()).then_some(Stretch::Bytes(given)));
            stretches.extend((zeros > 0 || size == 0).then_some(Stretch::Zeros(zeros)));
            stretches.extend(relocation.map(|it| Stretch::Address(it, self.pointer_space(global.ty, it))));
            start = end + self.program.target.pointer_size(AddressSpace::Generic);
        }
        stretches
    }

    /// The space of the pointer that a relocation fills in a variable of type `ty`: its target's own, or the generic.
    fn pointer_space(&self, ty: Ty<'a>, relocation: &Relocation) -> AddressSpace {
        let Linked::Global(target) = relocation.target else { return AddressSpace::Generic };
        let space = self.program.globals[target].ty.quals.space;
        let is_own = space != AddressSpace::Generic && self.has_pointer(ty, relocation.offset, space);
        if is_own { space } else { AddressSpace::Generic }
    }

    /// Whether an object of type `ty` has a pointer into `space` at `offset`.
    fn has_pointer(&self, ty: Ty<'a>, offset: u64, space: AddressSpace) -> bool {
        let (element, _) = ty.flattened();
        let offset = if ty.is_array() { offset % self.program.size_of(element).max(1) } else { offset };
        let Some(class) = element.class().map(|id| &self.program.classes[id]) else {
            return offset == 0 && self.program.repr(element) == Repr::Pointer(space);
        };
        // Members that start earlier have ended, unless they share a union.
        let started = &class.fields[..class.fields.partition_point(|field| field.offset <= offset)];
        let mut holders = started.iter().rev().take(if class.is_union { usize::MAX } else { 1 });
        holders.any(|field| deeper(|| self.has_pointer(field.ty, offset - field.offset, space)))
    }

    fn contents_type(&self, global: &Global<'a>) -> Type<'c> {
        let stretch_type = |stretch: &Stretch| match *stretch {
            Stretch::Bytes(bytes) => self.ir.bytes_type(bytes.len() as u64),
            Stretch::Zeros(count) => self.ir.bytes_type(count),
            Stretch::Address(_, space) => self.pointer_type(space),
        };
        match self.stretches(global).iter().map(stretch_type).collect::<Vec<_>>()[..] {
            [only] => only,
            ref several => self.ir.context.struct_type(several, true).into(),
        }
    }

    fn contents(&mut self, global: &Global<'a>) -> Value<'c> {
        let ir = self.ir;
        if global.memory == Memory::Shared {
            return ir.undefined(self.contents_type(global));
        }
        let values = self.stretches(global).into_iter().map(|stretch| match stretch {
            Stretch::Bytes(bytes) => ir.context.const_string(bytes, false).as_basic_value_enum(),
            Stretch::Zeros(count) => ir.bytes_type(count).const_zero(),
            Stretch::Address(relocation, space) => self.relocated(relocation, space),
        });
        match values.collect::<Vec<_>>()[..] {
            [only] => only,
            ref several => ir.context.const_struct(several, true).into(),
        }
    }

    fn relocated(&mut self, relocation: &Relocation, space: AddressSpace) -> Value<'c> {
        let target = match relocation.target {
            Linked::Function(id) => self.function_address(id),
            Linked::Global(id) => self.global(id).map(|place| place.pointer),
        };
        match target {
            Some(target) => self.ir.offset(self.cast_pointer(target, space), relocation.addend as u64),
            None => self.pointer_type(space).const_zero(),
        }
    }
}

/// Whether host code can look the variable up, and so read and write it behind the module's back.
fn is_named_by_host(global: &Global) -> bool {
    matches!(global.memory, Memory::Device | Memory::Managed | Memory::Constant)
        && !matches!(global.owner, Owner::Function { .. })
}
