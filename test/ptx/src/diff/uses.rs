//! What a program does with a value, and how that carries back through one instruction to its operands.

use bitflags::bitflags;

use crate::decode::{Class, Type};
use crate::float::Format;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Uses: u32 {
        const F64 = 1;
        const F32 = 1 << 1;
        const F16 = 1 << 2;
        const BF16 = 1 << 3;
        /// Copies of it are operands of floating-point instructions, and not only pieces of it.
        const WHOLE_FLOAT = 1 << 4;
        /// It is converted to a global address.
        const POINTER = 1 << 5;
        /// It is a term of an address, and perhaps the base.
        const ADDRESS = 1 << 6;
        /// It is multiplied or divided, as no pointer is.
        const NUMBER = 1 << 7;
        /// It is an offset, a stride or a divisor.
        const INDEX = 1 << 8;
        /// It is a shift count, or indexes or bounds a local array: a large value would be undefined behaviour.
        const SMALL = 1 << 9;
        /// It is compared.
        const CONDITION = 1 << 10;
        /// It is calculated with, or compared with something other than a small constant, as no `enum` is.
        const QUANTITY = 1 << 11;
        /// It is taken apart into bytes.
        const BYTES = 1 << 12;
        /// It is read as a signed number.
        const SIGNED = 1 << 13;
        /// A sum or product of it is read as a signed number, so overflow would be undefined behaviour.
        const OVERFLOW = 1 << 14;
        /// It divides.
        const DIVISOR = 1 << 15;
        /// A bit for each constant below 16 that it is tested against.
        const CASES = 0xffff << 16;
        /// It is tested against 0 or 1, as a `bool` is.
        const TRUTH = 0b11 << 16;

        const FLOAT = Self::F64.bits() | Self::F32.bits() | Self::F16.bits() | Self::BF16.bits();
    }
}

const FORMATS: [(Uses, Format); 4] =
    [(Uses::F64, Format::F64), (Uses::F32, Format::F32), (Uses::F16, Format::F16), (Uses::BF16, Format::BF16)];

impl Uses {
    pub fn of_type(ty: Type) -> Uses {
        let format = ty.format().map(|format| if format == Format::TF32 { Format::F32 } else { format });
        FORMATS.iter().find(|(_, known)| Some(*known) == format).map_or(Uses::empty(), |(flag, _)| *flag)
    }

    /// The widest of its formats that fits in `size` bytes.
    pub fn format(self, size: u8) -> Option<Format> {
        let fits = |&&(flag, format): &&(Uses, Format)| self.contains(flag) && format.bits() <= 8 * u32::from(size);
        FORMATS.iter().find(fits).map(|&(_, format)| format)
    }

    pub fn is_pointer(self, size: u8) -> bool {
        size == 8 && (self.contains(Uses::POINTER) || self & (Uses::ADDRESS | Uses::NUMBER) == Uses::ADDRESS)
    }

    /// The use of being tested against `constant`.
    pub fn case(constant: u64) -> Uses {
        if constant < 16 { Uses::from_bits_retain(1 << (16 + constant)) } else { Uses::QUANTITY }
    }

    pub fn is_selector(self) -> bool {
        self.intersects(Uses::CASES) && (self - Uses::CASES - Uses::CONDITION - Uses::SIGNED).is_empty()
    }

    /// The greatest constant that it is tested against, and at least 1.
    pub fn last_case(self) -> i64 {
        (self.bits() >> 16 | 0b10).ilog2().into()
    }

    fn when(self, condition: bool) -> Uses {
        if condition { self } else { Uses::empty() }
    }
}

/// How a value reaches another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Copy,
    /// It is added to something.
    Term,
    /// It is multiplied, which may overflow.
    Factor,
    /// It is converted to an integer type that an index may have.
    Resized,
    /// It is shifted or divided: its magnitude matters, and its bits may be a float's.
    Scaled,
    /// Some of its bits get through, and not its magnitude.
    Masked,
    /// It is stored in memory from which the other may have been loaded.
    Perhaps,
    /// The two are compared, or count the trips of one loop, so one may bound the other.
    Bound,
}

impl Flow {
    /// What the uses of the result make of the value.
    pub fn backwards(self, result: Uses) -> Uses {
        let index = Uses::INDEX.when(result.intersects(Uses::ADDRESS | Uses::POINTER));
        let overflow = Uses::OVERFLOW.when(result.intersects(Uses::SIGNED | Uses::OVERFLOW));
        let magnitude = result & (Uses::INDEX | Uses::SMALL | Uses::CONDITION);
        match self {
            Flow::Copy => result,
            Flow::Term => Uses::QUANTITY | magnitude | overflow | Uses::ADDRESS.when(!index.is_empty()),
            Flow::Factor => magnitude | overflow | index,
            Flow::Resized => (result - Uses::WHOLE_FLOAT - Uses::ADDRESS - Uses::POINTER) | index,
            Flow::Scaled => magnitude | index | result & (Uses::FLOAT | Uses::OVERFLOW) | Uses::QUANTITY,
            Flow::Masked => Uses::QUANTITY | result & (Uses::FLOAT | Uses::CONDITION | Uses::TRUTH | Uses::ADDRESS),
            Flow::Perhaps => result & (Uses::FLOAT | Uses::INDEX | Uses::OVERFLOW),
            Flow::Bound => result & Uses::SMALL,
        }
    }
}

/// What an instruction does with one operand.
#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    pub uses: Uses,
    pub flow: Option<Flow>,
}

/// The roles of an instruction's operands, and the format of its result.
#[derive(Clone, Copy, Default)]
pub(super) struct Roles {
    pub operands: [Role; 3],
    pub result: Uses,
}

pub(super) fn is_texture(opcode: &str) -> bool {
    ["tex.", "tld4.", "suld.", "sust."].iter().any(|name| opcode.starts_with(name))
}

impl Roles {
    pub fn of(opcode: &str) -> Roles {
        let mut words = opcode.split('.');
        let (name, types): (_, Vec<Type>) = (words.next().unwrap_or(""), words.filter_map(Type::named).collect());
        let (Some(&to), Some(&from)) = (types.first(), types.last()) else { return Roles::default() };
        let role = |uses, flow| Role { uses, flow: Some(flow) };
        let end = |uses| Role { uses, flow: None };
        let (none, float) = (Uses::empty(), Uses::of_type(from) | Uses::WHOLE_FLOAT.when(from.format().is_some()));
        let signed = Uses::SIGNED.when(from.is_signed());
        let (copy, term, masked) = (role(float, Flow::Copy), role(none, Flow::Term), role(none, Flow::Masked));
        let is_modular = opcode.contains(".lo");
        let factor =
            role(Uses::NUMBER | signed.when(!is_modular), if is_modular { Flow::Factor } else { Flow::Scaled });
        let operands = match name {
            "mov" | "ld" | "st" | "atom" | "red" | "stmatrix" | "ldmatrix" | "movmatrix" => [copy; 3],
            "selp" | "slct" => [copy, copy, end(none)],
            "shfl" => [copy, end(Uses::INDEX), end(none)],
            "cvta" => [role(Uses::POINTER.when(opcode.contains(".to.global")), Flow::Copy); 3],
            _ if is_texture(opcode) => [end(none), end(float), end(Uses::POINTER)],
            "mma" | "wmma" => [end(types.iter().fold(none, |all, &ty| all | Uses::of_type(ty))); 3],
            _ if from.format().is_some() => [end(float); 3],
            "cvt" if to.format().is_some() => [end(Uses::NUMBER | signed); 3],
            "cvt" if to.bits < from.bits.min(32) => [masked; 3],
            "cvt" => [role(signed, Flow::Resized); 3],
            "add" | "sub" | "addc" | "subc" | "neg" => [term; 3],
            "mul" | "mad" | "madc" | "mul24" | "mad24" => [factor, factor, term],
            "div" => {
                [role(Uses::NUMBER | signed, Flow::Scaled), end(Uses::NUMBER | Uses::INDEX | Uses::DIVISOR), end(none)]
            }
            "rem" => {
                [end(Uses::NUMBER | signed), role(Uses::NUMBER | Uses::INDEX | Uses::DIVISOR, Flow::Scaled), end(none)]
            }
            "shl" => [role(Uses::NUMBER, Flow::Scaled), end(Uses::SMALL), end(none)],
            "shr" => [role(signed, Flow::Scaled), end(Uses::SMALL), end(none)],
            "min" | "max" | "abs" => [role(Uses::CONDITION | signed, Flow::Scaled); 3],
            "setp" | "set" => {
                [end(Uses::CONDITION | signed.when(!opcode.contains(".eq") && !opcode.contains(".ne"))); 3]
            }
            "prmt" | "bfe" => [role(Uses::BYTES, Flow::Masked); 3],
            _ if from.class == Class::Predicate => [end(none); 3],
            _ => [masked; 3],
        };
        Roles { operands, result: Uses::of_type(to).when(name != "setp" && name != "testp") }
    }
}
