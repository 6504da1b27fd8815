//! Record layout by the System V and Itanium ABIs, as GCC does it on x86-64, since host code shares these bytes.
//!
//! Members are added one at a time, bases first. Sizes saturate, so the caller can refuse a class that is too large.

use rustc_hash::FxHashSet;

use crate::tree::{Base, Bits, Class, ClassId, Program, Ty};

/// The size of a generic pointer, which is the host's on every target.
pub const POINTER_SIZE: u64 = 8;

/// What a class's own declaration says about its layout.
#[derive(Clone, Copy, Debug)]
pub struct LayoutRules {
    pub is_union: bool,
    pub is_cxx: bool,
    /// `__attribute__((packed))` on the class.
    pub packed: bool,
    /// The limit that `#pragma pack` sets on each member's alignment.
    pub pack: Option<u64>,
    /// The explicit alignment, or 1.
    pub align: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldRequest<'a> {
    pub ty: Ty<'a>,
    /// The explicit alignment, or 1.
    pub align: u64,
    /// By its own attribute or its class's.
    pub packed: bool,
    /// The declared width of a bit-field.
    pub width: Option<u64>,
    pub named: bool,
}

/// The like-named fields of [`Class`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u64,
    pub data_size: u64,
    pub align: u64,
}

/// A class being laid out.
#[derive(Clone, Debug)]
pub struct Layout {
    rules: LayoutRules,
    /// Where the data ends, in bits. An empty base is not data, and may reach past this.
    data_end: u128,
    size: u64,
    align: u64,
    is_empty: bool,
    data_bases: Vec<Base>,
    /// Empty objects that are already placed. Two of one class may not share an address.
    empties: FxHashSet<(ClassId, u64)>,
    /// The offset at which the last of `empties` ends.
    empties_end: u64,
}

impl Layout {
    pub fn new(rules: LayoutRules) -> Self {
        Self {
            rules,
            data_end: 0,
            size: 0,
            align: rules.align.max(1),
            is_empty: true,
            data_bases: Vec::new(),
            empties: FxHashSet::default(),
            empties_end: 0,
        }
    }

    /// Reserves offset 0 in a dynamic class that has no primary base.
    pub fn add_vtable_pointer(&mut self) {
        self.align = self.align.max(self.capped(if self.rules.packed { 1 } else { POINTER_SIZE }));
        self.occupy(0, bits(POINTER_SIZE));
    }

    /// Places a non-virtual base and gives its offset. `#pragma pack` does not limit an empty one.
    pub fn add_base(&mut self, program: &Program, id: ClassId) -> u64 {
        let class = &program.classes[id];
        let align = if is_empty(class) { class.align } else { self.capped(class.align) };
        self.align = self.align.max(align);
        if is_empty(class) {
            return self.add_empty_base(program, id, align);
        }
        let offset = self.first_free(program, Run::single(id, 0), align);
        self.occupy(bits(offset), bits(class.data_size));
        self.data_bases.push(Base { class: id, offset });
        offset
    }

    /// Places a data member and gives its offset, with the position of a bit-field in the byte there.
    pub fn add_field<'a>(&mut self, program: &Program<'a>, field: FieldRequest<'a>) -> (u64, Option<Bits>) {
        if let Some(width) = field.width {
            let start = self.add_bit_field(program, field, width);
            let width = width.min(program.size_of(field.ty) * 8) as u8;
            return (saturate(start / 8), Some(Bits { shift: (start % 8) as u8, width }));
        }
        let natural = if field.packed { 1 } else { program.align_of(field.ty) };
        let align = self.capped(natural.max(field.align));
        self.align = self.align.max(align);
        let offset = match Run::of(field.ty, 0) {
            Some(run) => self.first_free(program, run, align),
            None => round_up(bytes(self.next_bit()), align),
        };
        self.occupy(bits(offset), bits(program.size_of(field.ty)));
        (offset, None)
    }

    /// The extent of the class with the members added so far. No derived class reuses the tail of a POD.
    pub fn finish(&self, is_pod: bool) -> Extent {
        let least = u64::from(self.is_empty && self.rules.is_cxx);
        let size = round_up(self.size.max(least), self.align);
        let data_size = match (self.is_empty, is_pod) {
            (true, _) => 0,
            (false, true) => size,
            (false, false) => self.size,
        };
        Extent { size, data_size, align: self.align }
    }

    fn add_empty_base(&mut self, program: &Program, id: ClassId, align: u64) -> u64 {
        let size = program.classes[id].size;
        for base in self.data_bases.iter().filter(|base| base.offset < size) {
            self.empties.extend(empty_objects(program, Run::single(base.class, base.offset), size));
            self.empties_end = self.empties_end.max(size);
        }
        let run = Run::single(id, 0);
        let offset = if self.conflicts(program, run) { self.first_free(program, run, align) } else { 0 };
        let end = offset.saturating_add(size);
        self.empties.extend(empty_objects(program, Run::single(id, offset), end));
        self.empties_end = self.empties_end.max(end);
        self.size = self.size.max(end);
        offset
    }

    /// Gives the bit-field's first bit.
    fn add_bit_field<'a>(&mut self, program: &Program<'a>, field: FieldRequest<'a>, width: u64) -> u128 {
        let mut unit = program.align_of(field.ty);
        let mut start = self.next_bit();
        if width == 0 {
            start = start.next_multiple_of(bits(unit.max(field.align)));
            self.extend_to(start);
            return start;
        }
        let packed = field.packed;
        let is_oversized = width > unit * 8;
        if is_oversized {
            // C++ aligns it as the widest integer that fits in it.
            unit = 1 << (width / 8).min(16).ilog2();
        }
        if field.align > 1 {
            start = start.next_multiple_of(bits(self.capped(field.align)));
        }
        if is_oversized {
            start = start.next_multiple_of(bits(self.capped(if packed { 1 } else { unit })));
        } else if !packed && self.rules.pack.is_none() && start % bits(unit) + u128::from(width) > bits(unit) {
            start = start.next_multiple_of(bits(unit));
        }
        if field.named || is_oversized {
            let natural = if packed && self.rules.pack.is_none() { 1 } else { unit };
            self.align = self.align.max(self.capped(natural.max(field.align)));
        }
        self.occupy(start, u128::from(width));
        start
    }

    fn capped(&self, align: u64) -> u64 {
        self.rules.pack.map_or(align, |pack| align.min(pack)).max(1)
    }

    fn next_bit(&self) -> u128 {
        if self.rules.is_union { 0 } else { self.data_end }
    }

    /// The first aligned offset after the data at which `run` has no conflict.
    fn first_free(&self, program: &Program, mut run: Run, align: u64) -> u64 {
        run.offset = round_up(bytes(self.next_bit()), align);
        while self.conflicts(program, run) {
            // The step is the class's own alignment, however it is packed.
            run.offset = round_up(run.offset.saturating_add(program.classes[run.class].align), align);
        }
        run.offset
    }

    fn conflicts(&self, program: &Program, run: Run) -> bool {
        run.offset < self.empties_end
            && empty_objects(program, run, self.empties_end).any(|object| self.empties.contains(&object))
    }

    fn occupy(&mut self, start: u128, width: u128) {
        self.is_empty = false;
        self.extend_to(start + width);
    }

    fn extend_to(&mut self, end: u128) {
        self.data_end = self.data_end.max(end);
        self.size = self.size.max(bytes(end));
    }
}

/// Adjacent objects of one class.
#[derive(Clone, Copy)]
struct Run {
    class: ClassId,
    offset: u64,
    count: u64,
}

impl Run {
    fn single(class: ClassId, offset: u64) -> Self {
        Self { class, offset, count: 1 }
    }

    fn of(ty: Ty, offset: u64) -> Option<Self> {
        let (element, count) = ty.flattened();
        Some(Self { class: element.class()?, offset, count })
    }
}

/// The objects of empty classes in `run` that start before `end`.
fn empty_objects(program: &Program, run: Run, end: u64) -> impl Iterator<Item = (ClassId, u64)> {
    let mut pending = vec![run];
    std::iter::from_fn(move || {
        while let Some(run) = pending.pop() {
            let class = &program.classes[run.class];
            if run.offset >= end || run.count == 0 || class.size == 0 {
                continue;
            }
            let at = |offset| run.offset.saturating_add(offset);
            pending.push(Run { offset: at(class.size), count: run.count - 1, ..run });
            pending.extend(class.bases.iter().map(|base| Run::single(base.class, at(base.offset))));
            pending.extend(class.fields.iter().filter_map(|field| Run::of(field.ty, at(field.offset))));
            if is_empty(class) {
                return Some((run.class, run.offset));
            }
        }
        None
    })
}

/// A class whose only members are arrays of no elements has no data either, but it is not empty and has size 0.
fn is_empty(class: &Class) -> bool {
    class.data_size == 0 && class.size != 0
}

fn bits(bytes: u64) -> u128 {
    u128::from(bytes) * 8
}

fn bytes(bits: u128) -> u64 {
    saturate(bits.div_ceil(8))
}

fn saturate(value: u128) -> u64 {
    u64::try_from(value).unwrap_or(u64::MAX)
}

fn round_up(offset: u64, align: u64) -> u64 {
    offset.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}
