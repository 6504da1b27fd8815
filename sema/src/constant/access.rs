//! Loads, stores and copies, each checked against the object that its pointer came from.

use std::ops::Range;

use rcuda_targets::AddressSpace;

use super::machine::{Datum, Eval, MAX_BYTES, Machine, Place};
use super::memory::{Contents, ObjectId, Origin, Pointer, overlapping_starts};
use super::number::{decode_float, encode_float, wrap_int};
use crate::layout::POINTER_SIZE;
use crate::tree::{Bits, GlobalId, Linked, Repr, Ty};

/// Moving this many bytes counts as a step.
const BYTES_PER_STEP: u64 = 64;
const PART_OF_ADDRESS: &str = "the bytes of an address are not known at compile time";

impl<'a> Machine<'_, 'a> {
    pub fn load(&mut self, place: Place, ty: Ty<'a>) -> Eval<Datum> {
        let size = self.size_of(ty);
        let repr = self.repr(ty);
        match repr {
            Repr::Void => return Ok(Datum::Nothing),
            Repr::Vector { element, lanes } => {
                let stride = self.size_of(element) as i64;
                let lanes = (0..i64::from(lanes)).map(|lane| self.load(place.at.plus(lane * stride).into(), element));
                return lanes.collect::<Eval<_>>().map(Datum::Vector);
            }
            _ => {}
        }
        let (raw, width) = match place.bits {
            Some(bits) => (self.read_bits(place.at, bits)?, u32::from(bits.width)),
            None => match self.read(place.at, size)? {
                Datum::Int(raw) => (raw, size as u32 * 8),
                _ if matches!(repr, Repr::Float(_)) => return self.fail(PART_OF_ADDRESS),
                address => return Ok(address),
            },
        };
        Ok(match repr {
            Repr::Int { signed, .. } => Datum::Int(wrap_int(raw, width, signed)),
            Repr::Float(kind) => Datum::Float(decode_float(raw as u64, kind)),
            Repr::Pointer(_) => Datum::Pointer(Pointer::NULL.plus(raw as i64)),
            _ => Datum::Int(raw & 1),
        })
    }

    pub fn store(&mut self, place: Place, ty: Ty<'a>, value: &Datum) -> Eval<()> {
        let raw = match (value, self.repr(ty)) {
            (Datum::Vector(lanes), Repr::Vector { element, .. }) => {
                let stride = self.size_of(element) as i64;
                let mut lanes = lanes.iter().zip(0..);
                return lanes.try_for_each(|(lane, at)| self.store(place.at.plus(at * stride).into(), element, lane));
            }
            (_, Repr::Pointer(space)) if space != AddressSpace::Generic && !self.is_declared_in(value, space) => {
                self.check_space(value, space)?;
                0
            }
            (&Datum::Pointer(pointer), _) if place.bits.is_none() => return self.write_pointer(place.at, pointer),
            (&Datum::Int(value), _) => value,
            (&Datum::Float(value), Repr::Float(kind)) => i128::from(encode_float(value, kind)),
            (Datum::Nothing, _) => return Ok(()),
            _ => return self.fail(PART_OF_ADDRESS),
        };
        match place.bits {
            Some(bits) => self.write_bits(place.at, bits, raw),
            None => self.write_int(place.at, self.size_of(ty), raw),
        }
    }

    /// Whether `value` points to a variable whose type puts it in `space`, as OpenCL C's do.
    fn is_declared_in(&self, value: &Datum, space: AddressSpace) -> bool {
        matches!(*value, Datum::Pointer(Pointer { origin: Origin::Linked(Linked::Global(global)), .. })
            if self.program().globals[global].ty.quals.space == space)
    }

    /// Any other constant in a specific space is a null pointer of zero bits.
    pub fn check_space(&self, value: &Datum, space: AddressSpace) -> Eval<()> {
        let is_zero = matches!(value, Datum::Int(0) | Datum::Pointer(Pointer::NULL));
        if space == AddressSpace::Generic
            || self.is_declared_in(value, space)
            || (is_zero && !self.program().target.is_null_all_ones(space))
        {
            return Ok(());
        }
        self.fail("a pointer into a specific address space is not a constant")
    }

    /// Up to 16 bytes, as an unsigned integer or as the one pointer that fills them.
    fn read(&mut self, at: Pointer, size: u64) -> Eval<Datum> {
        self.prepare(at);
        let (contents, range) = self.readable(at, size)?;
        match contents.pointers(overlapping_starts(range.clone()))[..] {
            [] => {
                let bytes = contents.bytes(range);
                Ok(Datum::Int(bytes.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte))))
            }
            [(offset, pointer)] if offset == range.start && size == POINTER_SIZE => Ok(Datum::Pointer(pointer)),
            _ => self.fail(PART_OF_ADDRESS),
        }
    }

    pub fn read_byte(&mut self, at: Pointer) -> Eval<u8> {
        self.spend(1)?;
        let byte = self.read(at, 1)?;
        Ok(self.as_int(byte)? as u8)
    }

    fn read_bits(&mut self, at: Pointer, bits: Bits) -> Eval<i128> {
        let mut value = 0;
        for (index, mask) in bit_field_bytes(bits) {
            let byte = u128::from(self.read_byte(at.plus(index))? & mask);
            value |= if index == 0 { byte >> bits.shift } else { byte << (index * 8 - i64::from(bits.shift)) };
        }
        Ok(value as i128)
    }

    fn write_bits(&mut self, at: Pointer, bits: Bits, value: i128) -> Eval<()> {
        for (index, mask) in bit_field_bytes(bits) {
            let byte = if index == 0 { value << bits.shift } else { value >> (index * 8 - i64::from(bits.shift)) };
            let kept = self.read_byte(at.plus(index))? & !mask;
            self.write(at.plus(index), 1, &[kept | byte as u8 & mask])?;
        }
        Ok(())
    }

    fn write_int(&mut self, at: Pointer, size: u64, value: i128) -> Eval<()> {
        let bytes = value.to_le_bytes();
        self.write(at, size, &bytes[..bytes.len().min(size as usize)]).map(drop)
    }

    pub fn write_pointer(&mut self, at: Pointer, pointer: Pointer) -> Eval<()> {
        if pointer.origin == Origin::Integer {
            return self.write_int(at, POINTER_SIZE, pointer.offset.into());
        }
        let object = self.write(at, POINTER_SIZE, &[])?;
        self.add_pointer(object, at.offset as u64, pointer)
    }

    /// Room is made for the pointer's bytes, so that it counts against the limit on memory.
    fn add_pointer(&mut self, object: ObjectId, offset: u64, pointer: Pointer) -> Eval<()> {
        self.put(object, offset, &[0; POINTER_SIZE as usize])?;
        self.objects.live(object).pointers.insert(offset, pointer);
        Ok(())
    }

    /// Replaces `size` bytes by `bytes` and then zeros, and gives the object that they are in.
    pub fn write(&mut self, at: Pointer, size: u64, bytes: &[u8]) -> Eval<ObjectId> {
        let Some(id) = self.own_object(at.origin) else {
            return self.fail(match at.origin {
                Origin::Integer => "it writes through a null or integer pointer",
                _ => "it modifies a variable that exists outside the expression",
            });
        };
        let (contents, range) = self.readable(at, size)?;
        self.spend(contents.bytes(range.clone()).len().max(bytes.len()) as u64 / BYTES_PER_STEP)?;
        self.objects.live(id).clear(range.clone());
        if bytes.len() > POINTER_SIZE as usize || bytes.iter().any(|&byte| byte != 0) {
            self.put(id, range.start, bytes)?;
        }
        Ok(id)
    }

    fn put(&mut self, id: ObjectId, offset: u64, bytes: &[u8]) -> Eval<()> {
        let growth = (offset + bytes.len() as u64).saturating_sub(self.objects.live(id).bytes.len() as u64);
        self.check_room(growth)?;
        self.spend(growth / BYTES_PER_STEP)?;
        self.objects.held += growth;
        self.objects.live(id).write(offset, bytes);
        Ok(())
    }

    pub fn check_room(&self, bytes: u64) -> Eval<()> {
        if bytes > MAX_BYTES - self.objects.held {
            return self.fail(format!("evaluation needs more than the limit of {} MiB", MAX_BYTES >> 20));
        }
        Ok(())
    }

    /// The ranges may overlap.
    pub fn copy(&mut self, to: Pointer, from: Pointer, size: u64) -> Eval<()> {
        if size == 0 {
            return Ok(());
        }
        self.prepare(from);
        let (contents, range) = self.readable(from, size)?;
        let bytes = contents.bytes(range.clone()).to_vec();
        let pointers = contents.pointers(overlapping_starts(range.clone()));
        if pointers.iter().any(|&(offset, _)| offset < range.start || offset + POINTER_SIZE > range.end) {
            return self.fail(PART_OF_ADDRESS);
        }
        self.spend(pointers.len() as u64)?;
        let object = self.write(to, size, &bytes)?;
        pointers.into_iter().try_for_each(|(offset, pointer)| {
            self.add_pointer(object, offset - range.start + to.offset as u64, pointer)
        })
    }

    /// The object behind `origin`, if this evaluation made it.
    fn own_object(&self, origin: Origin) -> Option<ObjectId> {
        match (origin, self.subject) {
            (Origin::Object(id), _) => Some(id),
            (Origin::Linked(Linked::Global(global)), Some((subject, id))) if global == subject => Some(id),
            _ => None,
        }
    }

    /// Asks for the value of a global that is about to be read.
    fn prepare(&mut self, at: Pointer) {
        if let (Origin::Linked(Linked::Global(global)), None) = (at.origin, self.own_object(at.origin)) {
            super::value_of(self.defs, global, self.span);
        }
    }

    /// What `at` points into, and the range there of `size` bytes.
    fn readable(&self, at: Pointer, size: u64) -> Eval<(Contents<'_>, Range<u64>)> {
        let (contents, limit) = match (self.own_object(at.origin), at.origin) {
            (Some(id), _) => match self.objects.get(id) {
                Some(object) => (Contents::Object(object), object.size),
                None => return self.fail("it uses an object whose lifetime has ended"),
            },
            (_, Origin::Linked(Linked::Global(global))) => self.constant(global)?,
            (_, Origin::RunTime(_)) => return self.fail("it reads a variable whose value is not a constant"),
            _ => return self.fail("it reads through a pointer that is null or points to no object"),
        };
        match u64::try_from(at.offset).map(|start| start..start.saturating_add(size)) {
            Ok(range) if range.end <= limit => Ok((contents, range)),
            _ => self.fail(format!("it accesses offset {} of an object of {limit} bytes", at.offset)),
        }
    }

    /// The value of a constant, and its size.
    fn constant(&self, id: GlobalId) -> Eval<(Contents<'_>, u64)> {
        let global = &self.program().globals[id];
        match global.value {
            Some(data) if global.is_constant => {
                Ok((Contents::Constant(data), self.size_of(global.ty).max(data.bytes.len() as u64)))
            }
            _ => self.fail(format!("the value of '{}' is not a constant", self.defs.global_name(id))),
        }
    }
}

/// The index of each byte that a bit-field touches, with the mask of its bits there.
fn bit_field_bytes(bits: Bits) -> impl Iterator<Item = (i64, u8)> {
    let (start, end) = (i64::from(bits.shift), i64::from(bits.shift) + i64::from(bits.width));
    (0..(end + 7) / 8).map(move |index| {
        let below = |bit: i64| ((1u16 << (bit - index * 8).clamp(0, 8)) - 1) as u8;
        (index, below(end) & !below(start))
    })
}
