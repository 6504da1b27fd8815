//! How registers hold LLVM's values.
//!
//! A vector or an array is one lane for each element. A lane stays in whatever form it arrived in, such as a byte in
//! the middle of a word or an address with an offset yet to add, until an instruction needs another.

use llvm_sys::LLVMValueKind::*;

use super::Writer;
use super::code::{Class, Operand, define};
use super::memory::space_name;
use crate::llvm::{Node, Type, space_number};

/// A longer vector or array is rare, and its lanes would be copied at each change.
const MOST_LANES: u32 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bool,
    /// Of 2 to 64 bits.
    Int(u32),
    Half,
    Brain,
    Float,
    Double,
    /// With the number of its address space.
    Pointer(u32),
}

impl Kind {
    pub const WORD: Kind = Kind::Int(32);
    pub const LONG: Kind = Kind::Int(64);

    pub fn of(ty: Type) -> Option<Kind> {
        match ty {
            Type::IntType(int) => match int.get_bit_width() {
                1 => Some(Kind::Bool),
                bits => (bits <= 64).then_some(Kind::Int(bits)),
            },
            Type::FloatType(float) => match float.get_bit_width() {
                16 if float == float.get_context().bf16_type() => Some(Kind::Brain),
                16 => Some(Kind::Half),
                32 => Some(Kind::Float),
                bits => (bits == 64).then_some(Kind::Double),
            },
            // The spaces between these have shorter pointers or special rules.
            _ => space_number(ty).filter(|&space| space_name(space).is_some()).map(Kind::Pointer),
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Kind::Bool => 1,
            Kind::Int(bits) => bits,
            Kind::Half | Kind::Brain => 16,
            Kind::Float => 32,
            Kind::Double | Kind::Pointer(_) => 64,
        }
    }

    /// The registers that instructions compute it in.
    pub fn class(self) -> Class {
        match self {
            Kind::Bool => Class::Predicate,
            Kind::Half | Kind::Brain => Class::Short,
            _ if self.bits() <= 32 => Class::Word,
            _ => Class::Long,
        }
    }

    /// The width of the registers of an integer.
    pub fn width(self) -> u32 {
        if self.bits() <= 32 { 32 } else { 64 }
    }

    /// PTX's name for a floating-point type.
    pub fn float_name(self) -> Option<&'static str> {
        match self {
            Kind::Half => Some("f16"),
            Kind::Brain => Some("bf16"),
            Kind::Float => Some("f32"),
            Kind::Double => Some("f64"),
            _ => None,
        }
    }
}

/// A scalar has one lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub kind: Kind,
    pub lanes: u32,
}

impl Shape {
    pub fn of(node: Node) -> Option<Shape> {
        Shape::of_type(node.ty()?)
    }

    pub fn of_type(ty: Type) -> Option<Shape> {
        let (element, lanes) = match ty {
            Type::VectorType(vector) => (vector.get_element_type(), vector.get_size()),
            Type::ArrayType(array) => (array.get_element_type(), array.len()),
            scalar => (scalar, 1),
        };
        (1..=MOST_LANES).contains(&lanes).then_some(Shape { kind: Kind::of(element)?, lanes })
    }

    pub fn scalar(self) -> Option<Kind> {
        (self.lanes == 1).then_some(self.kind)
    }

    /// Whether its lanes are narrower than a word, and fill whole words.
    pub fn is_packed(self) -> bool {
        matches!(self.kind.bits(), 8 | 16) && (self.kind.bits() * self.lanes).is_multiple_of(32)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The lane is the operand's bits from this one up. The others may be anything.
    From(u32),
    ZeroExtended,
    SignExtended,
    /// The operand plus an offset is an address in the space with this number. The pointer's own type may be generic.
    Address {
        offset: i64,
        space: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lane<'m> {
    pub operand: Operand<'m>,
    pub form: Form,
}

impl<'m> From<Operand<'m>> for Lane<'m> {
    fn from(operand: Operand<'m>) -> Self {
        Lane { operand, form: Form::From(0) }
    }
}

impl Lane<'_> {
    /// The bits of a constant, with anything above them.
    pub fn constant(self) -> Option<i64> {
        let shift = match self.form {
            Form::From(shift) => shift,
            Form::Address { .. } => return None,
            _ => 0,
        };
        match self.operand {
            Operand::Int(bits) => Some(bits >> shift),
            Operand::Single(bits) => Some(i64::from(bits) >> shift),
            Operand::Double(bits) => Some(bits as i64 >> shift),
            Operand::Register(_) | Operand::Symbol(_) => None,
        }
    }

    /// Registers are numbered in the order in which they are made.
    pub fn register_number(self) -> Option<u32> {
        if let Operand::Register(register) = self.operand { Some(register.number) } else { None }
    }

    pub fn is_in(self, class: Class) -> bool {
        matches!(self.operand, Operand::Register(register) if register.class == class)
    }
}

pub type Value<'m> = &'m [Lane<'m>];

/// The low bits of a constant, extended to 64.
pub fn extend(value: i64, bits: u32, is_signed: bool) -> i64 {
    let spare = 64 - bits;
    if is_signed { value << spare >> spare } else { ((value << spare) as u64 >> spare) as i64 }
}

impl<'m> Writer<'_, 'm> {
    pub(super) fn one(&self, lane: impl Into<Lane<'m>>) -> Value<'m> {
        std::slice::from_ref(self.module.arena.alloc(lane.into()))
    }

    /// The value whose lanes `lane` gives for each index in turn.
    pub(super) fn each(
        &mut self,
        lanes: usize,
        mut lane: impl FnMut(&mut Self, usize) -> Option<Lane<'m>>,
    ) -> Option<Value<'m>> {
        let arena = self.module.arena;
        arena.alloc_slice_try_fill_with(lanes, |index| lane(self, index).ok_or(())).ok().map(|lanes| &*lanes)
    }

    pub(super) fn value(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        if let Some(value) = self.values.get(&node) {
            return Some(value);
        }
        let Shape { kind, lanes } = Shape::of(node).filter(|_| node.is_constant())?;
        let value = match (node.kind(), kind) {
            // It may take instructions, which need not have run where it is next used.
            (LLVMConstantExprValueKind, _) => return self.operation(node, node.opcode()?),
            (LLVMGlobalVariableValueKind, Kind::Pointer(space)) => {
                let operand = Operand::Symbol(self.module.name(node)?);
                self.one(Lane { operand, form: Form::Address { offset: 0, space } })
            }
            _ if node.is_blank() => self.each(lanes as usize, |_, _| Some(Operand::Int(0).into()))?,
            (LLVMConstantIntValueKind, _) if lanes == 1 => self.one(Operand::Int(node.integer()?)),
            (LLVMConstantFPValueKind, _) if lanes == 1 => self.one(Operand::Int(node.limb(kind.bits(), 0) as i64)),
            _ => return self.each(lanes as usize, |writer, index| writer.lane(node.element(index as u32)?)),
        };
        self.values.insert(node, value);
        Some(value)
    }

    pub(super) fn lane(&mut self, node: Node<'m>) -> Option<Lane<'m>> {
        if let &[only] = self.value(node)? { Some(only) } else { None }
    }

    /// A scalar as [`Self::natural`] gives it.
    pub(super) fn operand(&mut self, node: Node<'m>) -> Option<Operand<'m>> {
        let lane = self.lane(node)?;
        Some(self.natural(lane, Shape::of(node)?.kind))
    }

    /// A lane as instructions on its kind take it. A narrow integer may have anything above its bits.
    pub(super) fn natural(&mut self, lane: Lane<'m>, kind: Kind) -> Operand<'m> {
        let Lane { operand, form } = lane;
        match (lane.constant(), kind, form) {
            (Some(bits), Kind::Float, _) => Operand::Single(bits as u32),
            (Some(bits), Kind::Double, _) => Operand::Double(bits as u64),
            (Some(bits), Kind::Bool, _) => define!(self, Class::Predicate, "mov.pred {}, {}", -(bits & 1)),
            (Some(bits), Kind::Half | Kind::Brain, _) => {
                define!(self, Class::Short, "mov.b16 {}, {:#06X}", bits as u16)
            }
            (Some(bits), ..) => Operand::Int(extend(bits, kind.bits(), true)),
            (_, _, Form::Address { offset, space }) => self.whole_address(operand, offset, space, kind),
            (_, Kind::Half | Kind::Brain, Form::From(16)) => {
                let unused = self.code.register(Class::Short);
                define!(self, Class::Short, "mov.b32 {{{unused}, {}}}, {operand}")
            }
            (_, Kind::Half | Kind::Brain, _) if lane.is_in(Class::Word) => {
                define!(self, Class::Short, "cvt.u16.u32 {}, {operand}")
            }
            (_, Kind::Int(_), _) if lane.is_in(Class::Short) => {
                let widened = define!(self, Class::Word, "cvt.u32.u16 {}, {operand}");
                self.natural(Lane { operand: widened, form }, kind)
            }
            (_, Kind::Int(_), Form::From(shift @ 1..)) => define!(self, Class::Word, "shr.u32 {}, {operand}, {shift}"),
            _ => operand,
        }
    }

    fn whole_address(&mut self, base: Operand<'m>, offset: i64, space: u32, kind: Kind) -> Operand<'m> {
        let mut address = self.in_register(base, Class::Long);
        if offset != 0 {
            address = define!(self, Class::Long, "add.s64 {}, {address}, {offset}");
        }
        if kind == Kind::Pointer(space) {
            return address;
        }
        define!(self, Class::Long, "cvta{1}.u64 {0}, {address}", space_name(space).unwrap_or_default())
    }

    pub(super) fn in_register(&mut self, operand: Operand<'m>, class: Class) -> Operand<'m> {
        match operand {
            Operand::Register(_) => operand,
            _ => define!(self, class, "mov.{1} {0}, {operand}", class.name()),
        }
    }

    /// An integer that fills its register.
    pub(super) fn extended(&mut self, lane: Lane<'m>, kind: Kind, is_signed: bool) -> Operand<'m> {
        let (bits, width, class, sign) = (kind.bits(), kind.width(), kind.class(), if is_signed { 's' } else { 'u' });
        let operand = lane.operand;
        match (lane.constant(), lane.form) {
            _ if bits == width => self.natural(lane, kind),
            (Some(value), _) => Operand::Int(extend(value, bits, is_signed)),
            _ if lane.is_in(Class::Short) && bits == 16 => define!(self, class, "cvt.{sign}32.{sign}16 {}, {operand}"),
            _ if lane.is_in(Class::Short) => {
                let widened = self.natural(lane, kind);
                self.extended(widened.into(), kind, is_signed)
            }
            (_, Form::ZeroExtended) if !is_signed => operand,
            (_, Form::SignExtended) if is_signed => operand,
            (_, Form::From(shift)) if shift + bits == 32 => define!(self, class, "shr.{sign}32 {}, {operand}, {shift}"),
            (_, Form::From(shift @ 1..)) if bits == 8 => {
                // A digit of the selector with its top bit set repeats the byte's sign.
                let selector =
                    (shift / 8) * if is_signed { 0x1111 } else { 1 } + if is_signed { 0x8880 } else { 0x4440 };
                define!(self, class, "prmt.b32 {}, {operand}, 0, {selector:#x}")
            }
            (_, Form::From(shift @ 1..)) => define!(self, class, "bfe.{sign}32 {}, {operand}, {shift}, {bits}"),
            _ if !is_signed => define!(self, class, "and.b{width} {}, {operand}, {}", extend(-1, bits, false)),
            _ if bits == 8 || bits == 16 => define!(self, class, "cvt.s32.s{bits} {}, {operand}"),
            _ => define!(self, class, "bfe.s{width} {}, {operand}, 0, {bits}"),
        }
    }

    /// The bits of some lanes as 32-bit words. The last may be only part full.
    pub(super) fn words(&mut self, lanes: &[Lane<'m>], kind: Kind) -> Option<Vec<Operand<'m>>> {
        match kind.bits() {
            bits @ (8 | 16) => lanes.chunks(32 / bits as usize).map(|chunk| self.pack(chunk, bits)).collect(),
            32 => Some(lanes.iter().map(|&lane| self.natural(lane, Kind::WORD)).collect()),
            64 => Some(lanes.iter().flat_map(|&lane| self.halves(lane, kind)).collect()),
            _ => None,
        }
    }

    fn halves(&mut self, lane: Lane<'m>, kind: Kind) -> [Operand<'m>; 2] {
        if let Some(bits) = lane.constant() {
            return [bits, bits >> 32].map(|half| Operand::Int((half as i32).into()));
        }
        let (whole, unused) = (self.natural(lane, kind), self.code.register(Class::Word));
        [
            define!(self, Class::Word, "cvt.u32.u64 {}, {whole}"),
            define!(self, Class::Word, "mov.b64 {{{unused}, {}}}, {whole}"),
        ]
    }

    /// A word whose low bits are these lanes side by side.
    fn pack(&mut self, lanes: &[Lane<'m>], bits: u32) -> Option<Operand<'m>> {
        let is_in_place = |(index, lane): (u32, &Lane)| *lane == Lane { form: Form::From(index * bits), ..lanes[0] };
        if lanes[0].is_in(Class::Word) && (0..).zip(lanes).all(is_in_place) {
            return Some(lanes[0].operand);
        }
        let constants = lanes.iter().rev().map(|lane| lane.constant().map(|value| extend(value, bits, false)));
        if let Some(word) = constants.into_iter().try_fold(0, |word, value| Some(word << bits | value?)) {
            return Some(Operand::Int((word as i32).into()));
        }
        match *lanes {
            [only] => Some(self.natural(only, Kind::Int(bits))),
            [low, high] if bits == 16 && (low.is_in(Class::Short) || high.is_in(Class::Short)) => {
                let [low, high] = [low, high].map(|lane| self.natural(lane, Kind::Half));
                Some(define!(self, Class::Word, "mov.b32 {}, {{{low}, {high}}}"))
            }
            [low, high] => {
                let [(low, first), (high, second)] = [low, high].map(|lane| match lane.form {
                    Form::From(shift) if lane.is_in(Class::Word) => (lane.operand, shift / 8),
                    _ => (self.natural(lane, Kind::Int(bits)), 0),
                });
                let selector =
                    if bits == 8 { first | (second + 4) << 4 } else { first * 0x11 + second * 0x1100 + 0x5410 };
                Some(define!(self, Class::Word, "prmt.b32 {}, {low}, {high}, {selector:#x}"))
            }
            _ => {
                let pairs = [self.pack(&lanes[..2], 8)?.into(), self.pack(&lanes[2..], 8)?.into()];
                self.pack(&pairs, 16)
            }
        }
    }

    /// The value whose bits are these words.
    pub(super) fn unpack(&mut self, words: &[Operand<'m>], Shape { kind, lanes }: Shape) -> Option<Value<'m>> {
        let bits = kind.bits() as usize;
        self.each(lanes as usize, |writer, index| match bits {
            8 | 16 | 32 => {
                Some(Lane { operand: words[index * bits / 32], form: Form::From((index * bits % 32) as u32) })
            }
            64 => {
                let [low, high] = [0, 1].map(|half| writer.in_register(words[2 * index + half], Class::Word));
                Some(define!(writer, Class::Long, "mov.b64 {}, {{{low}, {high}}}").into())
            }
            _ => None,
        })
    }
}
