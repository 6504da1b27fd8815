//! The types that LLVM computes with, and how SPIR-V, which has fewer, holds each.
//!
//! | Type | Held as |
//! |---|---|
//! | An integer of 2 to 64 bits | The next of 8, 16, 32 and 64 bits, with zeros above |
//! | A wider integer | 64-bit parts, lowest first, with zeros above |
//! | `bfloat` | Its 16 bits |
//! | A vector of a length or a lane that SPIR-V lacks | One part for each lane |
//! | A structure | One part for each member |
//! | A pointer | A pointer to whatever it was last used for, or else to bytes |

use rspirv::spirv::{Capability, Op, StorageClass, Word};

use super::module::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Int(u32),
    Float(u32),
    BFloat,
    /// With the id of the type that it points to, unless that is a byte.
    Pointer(StorageClass, Option<Word>),
    /// An index into the module's records.
    Record(usize),
    /// A type that is only moved about, by its id: an image, a sampler or an array.
    Opaque(Word),
}

/// A scalar is a vector of one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty {
    pub lane: Lane,
    pub lanes: u32,
}

impl From<Lane> for Ty {
    fn from(lane: Lane) -> Ty {
        Ty { lane, lanes: 1 }
    }
}

impl Ty {
    pub const BOOL: Ty = Ty::int(1);
    pub const BYTE: Ty = Ty::int(8);
    pub const WORD: Ty = Ty::int(32);
    pub const LONG: Ty = Ty::int(64);

    pub const fn int(bits: u32) -> Ty {
        Ty { lane: Lane::Int(bits), lanes: 1 }
    }

    /// A pointer to bytes.
    pub fn pointer(class: StorageClass) -> Ty {
        Lane::Pointer(class, None).into()
    }

    /// The largest type whose size and alignment divide `bytes`.
    pub fn aligned_to(bytes: u64) -> Ty {
        let size: u32 = 1 << (bytes | 128).trailing_zeros();
        Ty { lane: Lane::Int(size.min(8) * 8), lanes: size.div_ceil(8) }
    }

    pub fn scalar(self) -> Ty {
        self.lane.into()
    }

    /// As many lanes of another kind.
    pub fn of(self, lane: Lane) -> Ty {
        Ty { lane, ..self }
    }

    /// The width of a lane that is a number or a pointer.
    pub fn bits(self) -> u32 {
        match self.lane {
            Lane::Int(bits) | Lane::Float(bits) => bits,
            Lane::BFloat => 16,
            Lane::Pointer(..) | Lane::Record(_) | Lane::Opaque(_) => 64,
        }
    }

    /// The integers that have all the bits that hold these.
    pub fn container(self) -> Ty {
        let bits = self.bits();
        self.of(Lane::Int(if bits > 64 { bits.next_multiple_of(64) } else { bits.next_power_of_two().max(8) }))
    }

    /// Whether this is a scalar or vector of numbers that SPIR-V holds with no bit to spare.
    pub fn is_plain(self) -> bool {
        matches!(self.lane, Lane::Int(8 | 16 | 32 | 64) | Lane::Float(_) | Lane::BFloat) && !self.is_split()
    }

    pub fn is_split_vector(self) -> bool {
        match self.lanes {
            1 => false,
            2 | 3 | 4 | 8 | 16 => !matches!(self.lane, Lane::Int(..=64) | Lane::Float(_) | Lane::BFloat),
            _ => true,
        }
    }

    /// Whether SPIR-V holds a value of this type as several.
    pub fn is_split(self) -> bool {
        self.is_split_vector() || matches!(self.lane, Lane::Int(65..) | Lane::Record(_))
    }
}

impl Module {
    /// The type of aggregates with these members, each at its offset in memory.
    pub fn record(&self, members: Vec<(u64, Ty)>) -> Ty {
        let mut records = self.records.borrow_mut();
        let index = records.iter().position(|known| *known == members).unwrap_or_else(|| {
            records.push(members);
            records.len() - 1
        });
        Lane::Record(index).into()
    }

    /// The types of the parts of a split type.
    pub fn part_types(&self, ty: Ty) -> Vec<Ty> {
        match ty.lane {
            Lane::Record(index) => self.records.borrow()[index].iter().map(|member| member.1).collect(),
            _ if ty.lanes > 1 => vec![ty.scalar(); ty.lanes as usize],
            _ => vec![Ty::LONG; ty.bits().div_ceil(64) as usize],
        }
    }

    /// The ids of the types of all the SPIR-V values that hold one of type `ty`.
    pub fn leaf_types(&self, ty: Ty) -> Vec<Word> {
        match ty.is_split() {
            true => self.part_types(ty).into_iter().flat_map(|part| self.leaf_types(part)).collect(),
            false => vec![self.type_id(ty)],
        }
    }

    /// The id of a type that is not split.
    pub fn type_id(&self, ty: Ty) -> Word {
        let known = self.type_ids.borrow().get(&ty).copied();
        known.unwrap_or_else(|| {
            let id = self.declare_type(ty);
            self.type_ids.borrow_mut().insert(ty, id);
            id
        })
    }

    fn declare_type(&self, ty: Ty) -> Word {
        let (op, operands) = match ty.lane {
            _ if ty.lanes > 1 => (Op::TypeVector, vec![self.type_id(ty.scalar()), ty.lanes]),
            Lane::Int(1) => (Op::TypeBool, vec![]),
            Lane::Int(_) | Lane::BFloat => (Op::TypeInt, vec![ty.container().bits(), 0]),
            Lane::Float(bits) => (Op::TypeFloat, vec![bits]),
            Lane::Pointer(class, pointee) => {
                (Op::TypePointer, vec![class as Word, pointee.unwrap_or_else(|| self.type_id(Ty::BYTE))])
            }
            Lane::Record(_) => (Op::TypeStruct, self.leaf_types(ty)),
            Lane::Opaque(id) => return id,
        };
        match (op, &operands[..]) {
            (Op::TypeVector, [_, 8 | 16]) => self.require(Capability::Vector16),
            (Op::TypeInt, [8, _]) => self.require(Capability::Int8),
            (Op::TypeInt, [16, _]) => self.require(Capability::Int16),
            (Op::TypeInt, [64, _]) => self.require(Capability::Int64),
            (Op::TypeFloat, [16]) => self.require(Capability::Float16),
            (Op::TypeFloat, [64]) => self.require(Capability::Float64),
            (Op::TypePointer, &[class, _]) if class == StorageClass::Generic as Word => {
                self.require(Capability::GenericPointer);
            }
            _ => {}
        }
        self.share(op, None, &operands)
    }

    pub fn void(&self) -> Word {
        self.share(Op::TypeVoid, None, &[])
    }

    /// SPIR-V has no empty array, so such a one gets one element.
    pub fn array_type(&self, element: Word, count: u64) -> Word {
        let length = self.int(if count > u32::MAX.into() { Ty::LONG } else { Ty::WORD }, count.max(1).into());
        self.share(Op::TypeArray, None, &[element, length.id])
    }

    /// A type for `size` bytes of memory that has as much of their alignment as a type can, since not every run time
    /// reads the decoration that states it.
    pub fn storage_type(&self, size: u64, align: u64) -> Word {
        let element = Ty::aligned_to(size | align);
        self.array_type(self.type_id(element), size / u64::from(element.bits() / 8 * element.lanes))
    }
}
