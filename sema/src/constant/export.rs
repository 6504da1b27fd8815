//! Turns the result of an evaluation into a constant that outlives it.

use rustc_hash::FxHashMap;

use super::Value;
use super::machine::{Datum, Eval, Machine};
use super::memory::{ObjectId, Origin, Pointer};
use super::operate::UNKNOWN_ADDRESS;
use crate::tree::{
    Data, Expr, ExprKind, Global, GlobalId, Id, Linkage, Linked, LocalId, Memory, NamespaceId, Owner, Relocation, Repr,
};

/// The temporaries that become globals because a constant points to them.
struct Promotions {
    /// The variable behind each object of the outermost frame.
    candidates: FxHashMap<Origin, LocalId>,
    chosen: Vec<(ObjectId, LocalId)>,
    ids: FxHashMap<ObjectId, GlobalId>,
    first_id: GlobalId,
}

impl Promotions {
    fn promote(&mut self, object: ObjectId) -> Option<GlobalId> {
        let local = *self.candidates.get(&Origin::Object(object))?;
        Some(*self.ids.entry(object).or_insert_with(|| {
            self.chosen.push((object, local));
            GlobalId::new(self.first_id.index() + self.chosen.len() - 1)
        }))
    }
}

impl<'a> Machine<'_, 'a> {
    pub fn export_scalar(mut self, expr: Expr<'a>) -> Eval<Value> {
        let is_pointer = matches!(self.repr(expr.ty), Repr::Pointer(_));
        match self.value(expr)? {
            Datum::Int(0) | Datum::Pointer(Pointer::NULL) if is_pointer => Ok(Value::Null),
            Datum::Int(value) => Ok(Value::Int(value)),
            Datum::Float(value) => Ok(Value::Float(value)),
            Datum::Pointer(_) if !is_pointer => self.fail(UNKNOWN_ADDRESS),
            Datum::Pointer(Pointer { origin: Origin::Integer, offset }) => Ok(Value::Int((offset as u64).into())),
            Datum::Pointer(pointer) => Ok(Value::Address { target: self.linked(pointer)?, addend: pointer.offset }),
            _ => self.fail("it is not a number or a pointer"),
        }
    }

    pub fn export_global(mut self, global: GlobalId, init: Expr<'a>) -> Eval<Data<'a>> {
        let size = self.initialized_size(init);
        let object = self.objects.allocate(size);
        self.subject = Some((global, object));
        self.initialize(Pointer::to(Origin::Linked(Linked::Global(global))).into(), init)?;
        if size > self.size_of(init.ty) {
            // Only the number of bytes can tell how long the flexible array member is.
            self.check_room(size)?;
            self.objects.live(object).bytes.resize(size as usize, 0);
        }

        // At run time, each evaluation has temporaries of its own.
        let candidates = self.frame.locals.iter().filter(|_| !self.is_optional());
        let mut promotions = Promotions {
            candidates: candidates.map(|(&local, storage)| (storage.origin, local)).collect(),
            chosen: Vec::new(),
            ids: FxHashMap::default(),
            first_id: self.program().globals.next_id(),
        };
        let data = self.data(object, &mut promotions)?;
        let mut temporaries = Vec::new();
        while let Some(&(object, local)) = promotions.chosen.get(temporaries.len()) {
            let value = self.data(object, &mut promotions)?;
            temporaries.push(self.promoted(local, value, global));
        }
        for temporary in temporaries {
            self.defs.program_mut().globals.push(temporary);
        }
        Ok(data)
    }

    /// The elements of a flexible array member lie past the size of the type.
    fn initialized_size(&self, init: Expr<'a>) -> u64 {
        let pieces = if let ExprKind::Aggregate(aggregate) = init.kind { aggregate.pieces } else { &[] };
        pieces
            .iter()
            .filter(|piece| piece.bits.is_none() && !piece.is_base)
            .map(|piece| piece.offset.saturating_add(self.size_of(piece.value.ty).saturating_mul(piece.count)))
            .fold(self.size_of(init.ty), u64::max)
    }

    fn data(&mut self, id: ObjectId, promotions: &mut Promotions) -> Eval<Data<'a>> {
        let mut relocations = Vec::new();
        for (offset, pointer) in std::mem::take(&mut self.objects.live(id).pointers) {
            let promoted = if let Origin::Object(object) = pointer.origin { promotions.promote(object) } else { None };
            let target = promoted.map_or_else(|| self.linked(pointer), |global| Ok(Linked::Global(global)))?;
            relocations.push(Relocation { offset, target, addend: pointer.offset });
        }
        let arena = self.defs.arena();
        let bytes = arena.alloc_slice_copy(&self.objects.live(id).bytes);
        Ok(Data { bytes, relocations: arena.alloc_slice_copy(&relocations) })
    }

    fn linked(&self, pointer: Pointer) -> Eval<Linked> {
        match pointer.origin {
            Origin::Linked(Linked::Global(global)) if self.program().globals[global].memory == Memory::Shared => {
                let name = self.defs.global_name(global);
                self.fail(format!("the address of the shared variable '{name}' is not a constant"))
            }
            Origin::Linked(linked) => Ok(linked),
            _ => self.fail("the address of a local variable or a temporary is not a constant"),
        }
    }

    fn promoted(&self, local: LocalId, value: Data<'a>, holder: GlobalId) -> Global<'a> {
        let local = &self.program().locals[local];
        let is_constant = local.ty.quals.is_const && !local.ty.quals.is_volatile;
        let memory = match self.program().globals[holder].memory {
            _ if is_constant => Memory::ReadOnly,
            Memory::Host => Memory::Host,
            _ => Memory::Device,
        };
        Global {
            name: None,
            owner: Owner::Namespace(NamespaceId::GLOBAL),
            span: local.span,
            instance: None,
            symbol: None,
            ty: local.ty,
            align: local.align,
            memory,
            linkage: Linkage::Internal,
            is_defined: true,
            is_constant,
            value: Some(value),
        }
    }
}
