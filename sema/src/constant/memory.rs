//! The objects that exist during one evaluation: bytes, and the pointers among them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::layout::POINTER_SIZE;
use crate::tree::{Data, Linked, LocalId};

/// Names an object. The serial number tells it from later users of its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId {
    slot: u32,
    serial: u32,
}

/// What a pointer was derived from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// An integer, such as the zero of a null pointer.
    Integer,
    Object(ObjectId),
    Linked(Linked),
    /// A variable of the function that holds the expression: it has an address, but no value yet.
    RunTime(LocalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub origin: Origin,
    pub offset: i64,
}

impl Pointer {
    pub const NULL: Pointer = Pointer::to(Origin::Integer);

    pub const fn to(origin: Origin) -> Self {
        Self { origin, offset: 0 }
    }

    pub fn plus(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

#[derive(Debug, Default)]
pub struct Object {
    serial: u32,
    pub size: u64,
    /// A prefix of the object. The rest is zero, so a huge array costs only what is written to it.
    pub bytes: Vec<u8>,
    /// By offset. Their bytes are zero.
    pub pointers: BTreeMap<u64, Pointer>,
}

impl Object {
    /// Forgets what was in `range`, and the pointers that overlap it.
    pub fn clear(&mut self, range: Range<u64>) {
        let end = self.bytes.len().min(range.end as usize);
        self.bytes.get_mut(range.start as usize..end).unwrap_or_default().fill(0);
        let starts = overlapping_starts(range);
        while let Some((&offset, _)) = self.pointers.range(starts.clone()).next() {
            self.pointers.remove(&offset);
        }
    }

    pub fn write(&mut self, offset: u64, bytes: &[u8]) {
        let range = offset as usize..offset as usize + bytes.len();
        if self.bytes.len() < range.end {
            self.bytes.resize(range.end, 0);
        }
        self.bytes[range].copy_from_slice(bytes);
    }
}

/// The offsets at which a pointer would overlap `range`.
pub fn overlapping_starts(range: Range<u64>) -> Range<u64> {
    if range.is_empty() { 0..0 } else { range.start.saturating_sub(POINTER_SIZE - 1)..range.end }
}

/// Something to read: an object, or the value of a constant.
#[derive(Clone, Copy)]
pub enum Contents<'m> {
    Object(&'m Object),
    Constant(Data<'m>),
}

impl<'m> Contents<'m> {
    /// The bytes in `range`, perhaps without some trailing zeros.
    pub fn bytes(self, range: Range<u64>) -> &'m [u8] {
        let bytes = match self {
            Contents::Object(object) => &object.bytes,
            Contents::Constant(data) => data.bytes,
        };
        bytes.get(range.start as usize..bytes.len().min(range.end as usize)).unwrap_or_default()
    }

    /// The pointers that start in `range`, with their offsets.
    pub fn pointers(self, range: Range<u64>) -> Vec<(u64, Pointer)> {
        match self {
            Contents::Object(object) if object.pointers.is_empty() => Vec::new(),
            Contents::Object(object) => object.pointers.range(range).map(|(&at, &pointer)| (at, pointer)).collect(),
            Contents::Constant(data) => {
                let first = data.relocations.partition_point(|relocation| relocation.offset < range.start);
                data.relocations[first..]
                    .iter()
                    .take_while(|relocation| relocation.offset < range.end)
                    .map(|found| (found.offset, Pointer::to(Origin::Linked(found.target)).plus(found.addend)))
                    .collect()
            }
        }
    }
}

#[derive(Default)]
pub struct Objects {
    slots: Vec<Object>,
    free: Vec<u32>,
    /// The bytes that live objects hold.
    pub held: u64,
}

impl Objects {
    pub fn allocate(&mut self, size: u64) -> ObjectId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Object::default());
            self.slots.len() as u32 - 1
        });
        let object = &mut self.slots[slot as usize];
        object.size = size;
        ObjectId { slot, serial: object.serial }
    }

    pub fn release(&mut self, id: ObjectId) {
        /// A slot keeps a buffer this small for its next user.
        const KEPT: usize = 64;
        let object = &mut self.slots[id.slot as usize];
        self.held -= object.bytes.len() as u64;
        object.serial += 1;
        object.bytes.clear();
        object.bytes.shrink_to(KEPT);
        object.pointers.clear();
        self.free.push(id.slot);
    }

    /// `None` once the object is released.
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        Some(&self.slots[id.slot as usize]).filter(|object| object.serial == id.serial)
    }

    /// An object that is known to be alive.
    pub fn live(&mut self, id: ObjectId) -> &mut Object {
        &mut self.slots[id.slot as usize]
    }
}
