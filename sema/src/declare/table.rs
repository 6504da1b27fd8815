//! Long `const` variables with constant initialisers, whose contents become read-only data.
//!
//! Such a variable is still automatic, and still no constant expression. Only its initialiser changes, from a store
//! for each entry to one copy.

use rcuda_targets::AddressSpace;
use rustc_hash::FxHashSet;

use crate::constant;
use crate::context::Sema;
use crate::tree::*;

/// A variable of up to this many bytes is built by stores, after which its entries may live in registers.
const LONGEST_BUILT: u64 = 1 << 10;
/// A table may take this many bytes, and [`BYTES_PER_TOKEN`] more for each token of its initialiser. A longer one is
/// mostly filler, which a loop writes and data would have to spell out.
const FILLER_BYTES: u64 = 1 << 20;
const BYTES_PER_TOKEN: u64 = 16;
/// This lets a copy use the widest accesses.
const ALIGNMENT: u64 = 16;

impl<'a> Sema<'a> {
    /// An initialiser that copies the value of `init` from read-only data, if `local` suits that. It has no destructor.
    pub(super) fn copy_of_table(&mut self, local: LocalId, init: Expr<'a>) -> Option<Expr<'a>> {
        let Local { name, ty, align, span, .. } = self.program.locals[local];
        if !ty.quals.is_const || name.is_none() || ty.quals.is_volatile || self.cx.is_host {
            return None;
        }
        let tokens = u64::from(init.span.last.0.saturating_sub(init.span.first.0));
        let is_long = (LONGEST_BUILT + 1..=FILLER_BYTES + BYTES_PER_TOKEN * tokens).contains(&self.program.size_of(ty));
        if !is_long || self.has_mutable_part(ty) || self.holds_odd_null(ty) {
            return None;
        }
        // An OpenCL 1.2 device has no other variables at program scope. PTX's constant space holds only 64 KiB.
        let is_constant_space = self.is_opencl_unit() && self.program.target.triple().is_spirv();
        let ty = ty.in_space(if is_constant_space { AddressSpace::Constant } else { AddressSpace::Generic });
        let table = self.new_global(ty, span);
        let data = constant::precompute(self, table, init);
        self.sync_globals();
        let data = data.filter(|data| data.relocations.iter().all(|it| self.is_plain_address(it, table)))?;
        // Data with no name may share its address with equal data.
        let owner = self.owner_in(self.cx.scope, name.map(Ok));
        let global = &mut self.program.globals[table];
        *global = Global { name, owner, value: Some(data), align: align.max(ALIGNMENT), ..*global };
        self.program.locals[local].table = Some(table);
        let place = self.node(ExprKind::Global(table), ty, Category::LValue, init.span);
        Some(self.prvalue(ExprKind::Load(place), init.ty, init.span))
    }

    /// Whether a copy of `table` would hold this address too, and data can hold it wherever code could compute it.
    fn is_plain_address(&self, relocation: &Relocation, table: GlobalId) -> bool {
        let is_aligned = (relocation.offset | self.program.size_of(self.program.globals[table].ty)).is_multiple_of(8);
        let is_spirv = self.program.target.triple().is_spirv();
        is_aligned
            && match relocation.target {
                Linked::Global(id) => {
                    let Global { memory, is_defined, .. } = self.program.globals[id];
                    id != table && is_defined && matches!(memory, Memory::ReadOnly | Memory::Device | Memory::Constant)
                }
                Linked::Function(id) => {
                    !is_spirv
                        && matches!(self.program.functions[id].execution, Execution::Device | Execution::HostDevice)
                }
            }
    }

    /// Whether an object holds a pointer whose null is not zero bytes, as the entries that data leaves out are.
    fn holds_odd_null(&self, ty: Ty<'a>) -> bool {
        let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(element) = pending.pop().map(|ty| ty.flattened().0) {
            if matches!(self.program.repr(element), Repr::Pointer(space) if self.program.target.is_null_all_ones(space))
            {
                return true;
            }
            if let Some(class) = element.class().filter(|&class| seen.insert(class)) {
                pending.extend(self.program.classes[class].fields.iter().map(|field| field.ty));
            }
        }
        false
    }
}
