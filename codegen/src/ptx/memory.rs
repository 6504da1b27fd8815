//! Addresses, stack slots, loads and stores.

use std::fmt::{self, Display};

use inkwell::attributes::AttributeLoc;
use llvm_sys::LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;
use llvm_sys::LLVMOpcode::*;

use super::Writer;
use super::code::{Class, Group, Operand, define, emit};
use super::integer::filled;
use super::value::{Form, Kind, Lane, Shape, Value};
use crate::llvm::{Node, Step, VECTOR_WIDTH, align_after};

pub const GENERIC: u32 = 0;
pub const GLOBAL: u32 = 1;
pub const SHARED: u32 = 3;
pub const CONSTANT: u32 = 4;
pub const LOCAL: u32 = 5;
pub const PARAMETER: u32 = 101;

/// The metadata of a load from memory that nothing writes.
const INVARIANT: &str = "invariant.load";
/// The name of a function's stack frame.
pub const FRAME: &str = "__local_depot";
/// LLVM lets slots with separate lifetimes share their bytes, which matters once a frame is this large.
const LARGEST_FRAME: u64 = 16 * 1024;

/// The suffix that names an address space in instructions and declarations.
pub fn space_name(space: u32) -> Option<&'static str> {
    match space {
        GENERIC => Some(""),
        GLOBAL => Some(".global"),
        SHARED => Some(".shared"),
        CONSTANT => Some(".const"),
        LOCAL => Some(".local"),
        PARAMETER => Some(".param"),
        _ => None,
    }
}

/// It shows as an instruction's operand.
#[derive(Clone, Copy)]
pub struct Address<'m> {
    pub base: Operand<'m>,
    pub offset: i64,
    pub space: u32,
}

impl Address<'_> {
    fn after(self, bytes: u64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes as i64), ..self }
    }

    pub fn space_name(self) -> &'static str {
        space_name(self.space).unwrap_or_default()
    }
}

impl<'m> From<Address<'m>> for Lane<'m> {
    fn from(Address { base, offset, space }: Address<'m>) -> Self {
        Lane { operand: base, form: Form::Address { offset, space } }
    }
}

impl Display for Address<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => write!(formatter, "[{}]", self.base),
            offset => write!(formatter, "[{}+{offset}]", self.base),
        }
    }
}

/// One load or store of the source, which may take several instructions.
#[derive(Clone, Copy)]
pub struct Access<'m> {
    pub address: Address<'m>,
    pub align: u64,
    /// What comes before the address space in the instructions, and what comes after it.
    pub modifiers: [&'m str; 2],
}

impl<'m> Access<'m> {
    /// To a whole parameter or result, which has this name.
    pub fn parameter(name: &'m str, align: u64) -> Self {
        Access {
            address: Address { base: Operand::Symbol(name), offset: 0, space: PARAMETER },
            align,
            modifiers: [""; 2],
        }
    }

    fn after(self, bytes: u64) -> Self {
        Self { address: self.address.after(bytes), align: align_after(self.align, bytes), ..self }
    }

    /// How many of `count` elements of `size` bytes the first instruction moves. Zero if it cannot move a whole one.
    fn reach(self, size: u64, count: usize) -> usize {
        match size.is_power_of_two() {
            true => ((self.align.min(VECTOR_WIDTH) / size) as usize).min(4).min(1 << count.ilog2()),
            false => 0,
        }
    }

    /// The modifiers of an instruction that moves `count` elements.
    fn spelling(self, count: usize) -> impl Display {
        let ([before, after], space) = (self.modifiers, self.address.space_name());
        fmt::from_fn(move |formatter| write!(formatter, "{before}{space}{after}{}", ["", ".v2", ".v4"][count / 2]))
    }
}

/// The bytes that each lane takes in memory.
fn lane_size(Shape { kind, lanes }: Shape) -> Option<u64> {
    let bits = kind.bits();
    (kind != Kind::Bool && (lanes == 1 || bits >= 8 && bits.is_power_of_two())).then_some(bits.div_ceil(8).into())
}

impl<'m> Writer<'_, 'm> {
    /// Where a pointer leads, whose type has the address space `space`.
    pub(super) fn address(&self, lane: Lane<'m>, space: u32) -> Address<'m> {
        match lane.form {
            Form::Address { offset, space } => Address { base: lane.operand, offset, space },
            _ => Address { base: lane.operand, offset: 0, space },
        }
    }

    fn address_of(&mut self, pointer: Node<'m>) -> Option<Address<'m>> {
        let (lane, Kind::Pointer(space)) = (self.lane(pointer)?, Shape::of(pointer)?.kind) else { return None };
        Some(self.address(lane, space))
    }

    /// The same, in a form that an instruction takes.
    pub(super) fn reachable_address(&mut self, pointer: Node<'m>) -> Option<Address<'m>> {
        let address = self.address_of(pointer)?;
        if address.offset.unsigned_abs() < 1 << 30 && !matches!(address.base, Operand::Int(_)) {
            return Some(address);
        }
        Some(Address { base: self.natural(address.into(), Kind::Pointer(address.space)), offset: 0, ..address })
    }

    pub(super) fn allocate(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        let size = node.slot_size(&self.module.layout).filter(|_| node.block() == self.function.blocks().next())?;
        let offset = self.frame.0.next_multiple_of(node.alignment());
        self.frame =
            (offset.checked_add(size.max(1)).filter(|&end| end <= LARGEST_FRAME)?, self.frame.1.max(node.alignment()));
        Some(self.one(Address { base: Operand::Symbol(FRAME), offset: offset as i64, space: LOCAL }))
    }

    pub(super) fn element_address(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        let mut address = self.address_of(node.operand(0))?;
        let (offset, steps) = node.steps(&self.module.layout)?;
        for Step { index, size, .. } in steps {
            let bytes = match self.scale_narrow(index, size as i64).filter(|_| size > 1) {
                Some(bytes) => bytes,
                None => {
                    let (lane, kind) = (self.lane(index)?, Shape::of(index)?.kind);
                    let lane = self.resize(lane, kind, Kind::LONG, true);
                    match self.natural(lane, Kind::LONG) {
                        count if size == 1 => count,
                        count if size.is_power_of_two() => {
                            define!(self, Class::Long, "shl.b64 {}, {count}, {}", size.ilog2())
                        }
                        count => define!(self, Class::Long, "mul.lo.s64 {}, {count}, {size}"),
                    }
                }
            };
            let base = self.in_register(address.base, Class::Long);
            address.base = define!(self, Class::Long, "add.s64 {}, {base}, {bytes}");
        }
        Some(self.one(address.after(offset as u64)))
    }

    fn access(&mut self, node: Node<'m>, pointer: Node<'m>) -> Option<Access<'m>> {
        let address = self.reachable_address(pointer)?;
        let modifiers = match address.space {
            GENERIC | GLOBAL | SHARED if node.ordering() != LLVMAtomicOrderingNotAtomic => {
                [self.consistency(node)?, ""]
            }
            GENERIC | GLOBAL | SHARED if node.is_volatile() => [".volatile", ""],
            GLOBAL if node.metadata(INVARIANT).is_some() => ["", ".nc"],
            _ => [""; 2],
        };
        Some(Access { address, align: node.alignment(), modifiers })
    }

    pub(super) fn load(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        let (access, mut shape) = (self.access(node, node.operand(0))?, Shape::of(node)?);
        let user = node.users().next().and_then(Node::opcode);
        if shape.kind == Kind::Int(16) && shape.lanes == 1 && matches!(user, Some(LLVMBitCast | LLVMCall)) {
            shape.kind = Kind::Half;
        }
        self.read(access, shape, matches!(user, Some(LLVMSExt | LLVMSIToFP)))
    }

    /// The vectoriser masks the lanes that it adds to fill an aligned vector, which are safe to read.
    pub(super) fn load_with_gaps(&mut self, call: Node<'m>) -> Option<Value<'m>> {
        let address = self.reachable_address(call.operand(0)).filter(|_| call.operand(2).is_undefined())?;
        let align = call.attribute(AttributeLoc::Param(0), "align")?.get_enum_value();
        let is_invariant = address.space == GLOBAL && call.metadata(INVARIANT).is_some();
        self.read(
            Access { address, align, modifiers: ["", if is_invariant { ".nc" } else { "" }] },
            Shape::of(call)?,
            false,
        )
    }

    /// With `is_signed`, a narrow integer arrives extended by its sign.
    pub(super) fn read(&mut self, access: Access<'m>, shape: Shape, is_signed: bool) -> Option<Value<'m>> {
        if shape.is_packed() && access.align >= 4 {
            let words =
                self.read(access, Shape { kind: Kind::WORD, lanes: shape.kind.bits() * shape.lanes / 32 }, false)?;
            return self.unpack(&Vec::from_iter(words.iter().map(|word| word.operand)), shape);
        }
        let (kind, size, mut lanes) = (shape.kind, lane_size(shape)?, Vec::new());
        let is_narrow = matches!(kind, Kind::Int(8 | 16));
        let letter = if !is_narrow { 'b' } else { super::integer::sign(is_signed) };
        while lanes.len() < shape.lanes as usize {
            let access = access.after(lanes.len() as u64 * size);
            let count = access.reach(size, shape.lanes as usize - lanes.len());
            if count == 0 {
                lanes.push(self.read_pieces(access, size)?.into());
                continue;
            }
            let registers = &[(); 4].map(|()| Operand::Register(self.code.register(kind.class())))[..count];
            emit!(self, "ld{}.{letter}{} {}, {}", access.spelling(count), 8 * size, Group(registers), access.address);
            lanes.extend(registers.iter().map(|&it| if is_narrow { filled(it, is_signed) } else { it.into() }));
        }
        Some(self.module.arena.alloc_slice_copy(&lanes))
    }

    /// Loads a lane that is misaligned or has an odd size.
    fn read_pieces(&mut self, access: Access<'m>, size: u64) -> Option<Operand<'m>> {
        let whole = Kind::Int(size as u32 * 8);
        let (class, width, mut sum) = (whole.class(), whole.width(), None);
        for (offset, kind) in pieces(access, size) {
            let piece = self.read(access.after(offset), Shape { kind, lanes: 1 }, false)?[0];
            let piece = self.resize(piece, kind, Kind::Int(width), false).operand;
            sum = Some(sum.map_or(piece, |sum| {
                let shifted = define!(self, class, "shl.b{width} {}, {piece}, {}", 8 * offset);
                define!(self, class, "or.b{width} {}, {sum}, {shifted}")
            }));
        }
        sum
    }

    pub(super) fn store(&mut self, node: Node<'m>) -> Option<()> {
        let (access, value) = (self.access(node, node.operand(1))?, self.value(node.operand(0))?);
        matches!(access.address.space, GENERIC | GLOBAL | SHARED | LOCAL).then_some(())?;
        self.write(access, Shape::of(node.operand(0))?, value)
    }

    pub(super) fn write(&mut self, access: Access<'m>, shape: Shape, value: &[Lane<'m>]) -> Option<()> {
        if shape.is_packed() && access.align >= 4 {
            let words = Vec::from_iter(self.words(value, shape.kind)?.into_iter().map(Lane::from));
            return self.write(access, Shape { kind: Kind::WORD, lanes: words.len() as u32 }, &words);
        }
        let (size, mut done) = (lane_size(shape)?, 0);
        while done < value.len() {
            let access = access.after(done as u64 * size);
            let count = access.reach(size, value.len() - done);
            let lanes = &value[done..][..count.max(1)];
            // A store takes the low bits of any register that is wide enough, but those of a vector must be alike.
            let kind = match shape.kind {
                Kind::Int(16) if count > 0 && lanes.iter().any(|lane| lane.is_in(Class::Short)) => Kind::Half,
                pointer @ Kind::Pointer(_) => pointer,
                Kind::Half | Kind::Brain if count > 0 => Kind::Half,
                other => Kind::Int(other.bits()),
            };
            let operands = Vec::from_iter(lanes.iter().map(|&lane| match u64::from(kind.bits()) == 8 * size {
                true => self.natural(lane, kind),
                false => self.extended(lane, kind, false),
            }));
            match count {
                0 => self.write_pieces(access, size, operands[0])?,
                _ => emit!(self, "st{}.b{} {}, {}", access.spelling(count), 8 * size, access.address, Group(&operands)),
            }
            done += lanes.len();
        }
        Some(())
    }

    fn write_pieces(&mut self, access: Access<'m>, size: u64, operand: Operand<'m>) -> Option<()> {
        let whole = Kind::Int(Kind::Int(size as u32 * 8).width());
        for (offset, kind) in pieces(access, size) {
            let shifted = match (operand, offset) {
                (_, 0) => operand,
                (Operand::Int(bits), _) => Operand::Int(bits >> (8 * offset)),
                _ => define!(self, whole.class(), "shr.u{1} {0}, {operand}, {2}", whole.bits(), 8 * offset),
            };
            let piece = self.resize(shifted.into(), whole, kind, false);
            self.write(access.after(offset), Shape { kind, lanes: 1 }, &[piece])?;
        }
        Some(())
    }
}

/// The offsets and kinds of the aligned integers that make up `size` bytes.
fn pieces(access: Access, size: u64) -> impl Iterator<Item = (u64, Kind)> + use<> {
    let align = access.align;
    let length = move |offset: u64| align_after(align, offset).min(1 << (size - offset).ilog2());
    let offsets =
        std::iter::successors(Some(0), move |&offset| Some(offset + length(offset)).filter(|&next| next < size));
    offsets.map(move |offset| (offset, Kind::Int(length(offset) as u32 * 8)))
}
