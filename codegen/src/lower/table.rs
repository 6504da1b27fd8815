//! Variables that start as a copy of [a table](rcuda_sema::tree::Local::table). Where the program cannot tell, the
//! table itself stands for the variable, and nothing is copied.
//!
//! Only an address could tell: by its space, or by comparison with that of the same variable in an outer call.

use rcuda_builtins::table::Lowering;
use rcuda_sema::tree::{Expr, ExprKind, FunctionId, GlobalId, LocalId, Node, Program, Repr, Stmt};
use rcuda_targets::AddressSpace;
use rustc_hash::FxHashSet;

use super::Body;
use super::place::{Place, place_behind};
use super::survey::Surveys;
use crate::llvm::{VECTOR_WIDTH, align_after};

/// The subscripts of a place that is a table's variable or a part of it, and is found with no pointer.
pub(super) fn subscripts_of_table<'a>(program: &Program<'a>, mut place: Expr<'a>) -> Option<Vec<Expr<'a>>> {
    let (whole, mut subscripts) = (place, Vec::new());
    while let Some((outer, _)) = enclosing_place(place) {
        place = outer;
    }
    let ExprKind::Local(local) = place.kind else { return None };
    program.locals[local].table?;
    place = whole;
    while let Some((outer, subscript)) = enclosing_place(place) {
        subscripts.extend(subscript);
        place = outer;
    }
    Some(subscripts)
}

/// The place of which this is a member or an element, and its subscript there.
fn enclosing_place<'a>(place: Expr<'a>) -> Option<(Expr<'a>, Option<Expr<'a>>)> {
    match place.kind {
        ExprKind::Part { base, .. } => Some((base, None)),
        ExprKind::Deref(pointer) => match pointer.kind {
            ExprKind::Offset { pointer, index } => Some((place_behind(pointer)?, Some(index))),
            _ => Some((place_behind(pointer)?, None)),
        },
        _ => None,
    }
}

/// Whether a node may depend on the space that a pointer leads into, or runs code that is not known.
pub(super) fn may_examine_address<'a>(program: &Program<'a>, node: Node<'a>) -> bool {
    match node {
        Node::Expr(expr) => match expr.kind {
            ExprKind::CallIndirect { .. } => true,
            ExprKind::Convert(_) => program.repr(expr.ty) == Repr::Pointer(AddressSpace::Private),
            ExprKind::Builtin { builtin, args } => {
                let only_accesses = matches!(
                    builtin.lowering,
                    Lowering::Atomic(_)
                        | Lowering::Memory(_)
                        | Lowering::Printf
                        | Lowering::Pure(_)
                        | Lowering::Reflect
                );
                !only_accesses && args.iter().any(|arg| arg.ty.is_pointer())
            }
            _ => false,
        },
        Node::Stmt(&Stmt::Asm(id)) => {
            let mut operands = program.asms[id].inputs.iter().chain(&program.asms[id].outputs);
            operands
                .any(|operand| program.size_of(operand.value.ty) >= program.target.pointer_size(AddressSpace::Generic))
        }
        Node::Stmt(_) => false,
    }
}

impl Surveys {
    /// Whether `function` may run again before it returns, or code that it runs may examine an address.
    pub(super) fn may_tell_tables_apart(&self, program: &Program, function: FunctionId) -> bool {
        let (mut pending, mut seen) = (vec![function], FxHashSet::default());
        while let Some(id) = pending.pop() {
            let survey = self.get(id);
            let is_unknown = program.functions[id].body.is_none() && !program.functions[id].is_library;
            if is_unknown || survey.examines_addresses || survey.callees.contains(&function) {
                return true;
            }
            pending.extend(survey.callees.iter().filter(|&&callee| seen.insert(callee)));
        }
        false
    }
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// The table that stands for a variable.
    pub(super) fn shared_table(&self, id: LocalId) -> Option<Place<'c>> {
        self.global(self.program.locals[id].table.filter(|_| !self.surveys.copied_tables.contains(&id))?)
    }

    /// Copies a table to a variable of its own. LLVM would write PTX that moves so long a block byte by byte.
    pub(super) fn copy_table(&mut self, to: Place<'c>, table: GlobalId) {
        let Some(from) = self.global(table) else { return self.unreachable() };
        let (ir, size) = (self.ir, self.program.size_of(self.program.globals[table].ty));
        if !self.program.target.triple().is_nvptx() {
            return self.copy(to, from, size, false);
        }
        let word = ir.vector_type(ir.int_type(32), VECTOR_WIDTH as u32 / 4);
        self.count_up(size / VECTOR_WIDTH, |_, index| {
            let value = ir.load(word, ir.index(word, from.pointer, index), align_after(from.align, VECTOR_WIDTH));
            ir.store(value, ir.index(word, to.pointer, index), align_after(to.align, VECTOR_WIDTH));
        });
        let done = size - size % VECTOR_WIDTH;
        self.copy(self.part(to, done, None), self.part(from, done, None), size - done, false);
    }
}
