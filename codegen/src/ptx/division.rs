//! Integer division. The hardware has none, and ptxas makes the same long sequence of it even for a constant divisor.

use llvm_sys::LLVMOpcode::{self, *};

use super::Writer;
use super::code::{Class, Operand, define, emit};
use super::integer::sign;
use super::value::Kind;
use crate::llvm::Node;

/// How many of a dividend's uses are searched for the quotient that goes with a remainder.
const SEARCHED_USES: usize = 32;

/// A constant that a multiplication or a shift can divide by.
#[derive(Clone, Copy)]
struct Divisor {
    magnitude: u64,
    is_negative: bool,
}

impl Divisor {
    fn of(operand: Operand, kind: Kind, is_signed: bool) -> Option<Self> {
        let Operand::Int(value) = operand else { return None };
        let spare = 64 - kind.width();
        let value = value << spare >> spare;
        let is_usual = (2..1 << (kind.width() - 1)).contains(&value.unsigned_abs()) && (is_signed || value > 0);
        is_usual.then_some(Self { magnitude: value.unsigned_abs(), is_negative: value < 0 })
    }
}

/// The factor and the least shift for which `x * factor >> (width + shift)` is `x / divisor` for every `x` of `bits`
/// bits (Granlund and Montgomery, 1994). The factor can have one bit more than `bits`.
fn reciprocal(divisor: u64, width: u32, bits: u32) -> (u128, u32) {
    let attempt = |shift: u32| {
        let power = 1u128 << (width + shift);
        let factor = power / u128::from(divisor) + 1;
        (factor * u128::from(divisor) - power <= power >> bits).then_some((factor, shift))
    };
    (0..width).find_map(attempt).expect("a shift by the divisor's length is enough")
}

impl<'m> Writer<'_, 'm> {
    /// A quotient or a remainder. Where a block wants both, the remainder comes from the quotient.
    pub(super) fn division(
        &mut self,
        node: Node<'m>,
        opcode: LLVMOpcode,
        kind: Kind,
        [a, b]: [Operand<'m>; 2],
    ) -> Operand<'m> {
        let (is_signed, is_remainder) = (matches!(opcode, LLVMSDiv | LLVMSRem), matches!(opcode, LLVMURem | LLVMSRem));
        let is_word = |it: Node| it.opcode() == Some(LLVMZExt) && it.operand(0).bits().is_some_and(|bits| bits <= 32);
        if kind == Kind::LONG && !is_signed && !matches!(b, Operand::Int(_)) && is_word(node.operand(0)) {
            return self.divide_word(is_remainder, [a, b]);
        }
        let is_partner = |other: Node<'m>| {
            other.opcode() == Some(if is_signed { LLVMSDiv } else { LLVMUDiv })
                && other.operands().eq(node.operands())
                && other.block() == node.block()
        };
        let constant = Divisor::of(b, kind, is_signed);
        if let (Some(Divisor { magnitude, .. }), LLVMURem) = (constant, opcode)
            && magnitude.is_power_of_two()
        {
            return define!(self, kind.class(), "and.b{1} {0}, {a}, {2}", kind.width(), magnitude - 1);
        }
        if is_remainder && constant.is_none() && !node.operand(0).users().take(SEARCHED_USES).any(is_partner) {
            return self.divide("rem", kind, is_signed, [a, b]);
        }
        let known = self.quotients.get(&(a, b, is_signed)).copied();
        let quotient = known.unwrap_or_else(|| match constant {
            Some(divisor) if is_signed => self.signed_quotient(kind, a, divisor),
            Some(divisor) => self.unsigned_quotient(kind, a, divisor.magnitude),
            None => self.divide("div", kind, is_signed, [a, b]),
        });
        self.quotients.insert((a, b, is_signed), quotient);
        if !is_remainder {
            return quotient;
        }
        let (width, class) = (kind.width(), kind.class());
        let product = define!(self, class, "mul.lo.s{width} {}, {quotient}, {b}");
        define!(self, class, "sub.s{width} {}, {a}, {product}")
    }

    /// Divides a 64-bit value that fits in a word. A divisor that does not fit gives a quotient of zero.
    fn divide_word(&mut self, is_remainder: bool, [a, b]: [Operand<'m>; 2]) -> Operand<'m> {
        let [x, y] = [a, b].map(|operand| self.low_word(operand));
        let mut word = self.quotients.get(&(x, b, false)).copied().unwrap_or_else(|| {
            let (done, quotient) = (self.code.label(), self.code.early_register(Class::Word));
            let is_less = define!(self, Class::Predicate, "setp.lt.u64 {}, {a}, {b}");
            emit!(self, "mov.b32 {quotient}, 0;\n\t@{is_less} bra {done};\n\tdiv.u32 {quotient}, {x}, {y}");
            self.code.place(done);
            Operand::Register(quotient)
        });
        self.quotients.insert((x, b, false), word);
        if is_remainder {
            let product = define!(self, Class::Word, "mul.lo.s32 {}, {word}, {y}");
            word = define!(self, Class::Word, "sub.s32 {}, {x}, {product}");
        }
        self.long_word(word, false)
    }

    /// A 64-bit division by a variable is a long subroutine, so it is avoided when both operands fit in words.
    fn divide(&mut self, name: &str, kind: Kind, is_signed: bool, [a, b]: [Operand<'m>; 2]) -> Operand<'m> {
        let (width, sign) = (kind.width(), sign(is_signed));
        if width == 32 || matches!(b, Operand::Int(_)) {
            return define!(self, kind.class(), "{name}.{sign}{width} {}, {a}, {b}");
        }
        let (slow, done, result) = (self.code.label(), self.code.label(), self.code.register(Class::Long));
        let both = define!(self, Class::Long, "or.b64 {}, {a}, {b}");
        let high = define!(self, Class::Long, "and.b64 {}, {both}, -4294967296");
        let is_wide = define!(self, Class::Predicate, "setp.ne.b64 {}, {high}, 0");
        emit!(self, "@{is_wide} bra {slow}");
        let [x, y] = [a, b].map(|operand| self.low_word(operand));
        let word = define!(self, Class::Word, "{name}.u32 {}, {x}, {y}");
        emit!(self, "cvt.u64.u32 {result}, {word};\n\tbra.uni {done}");
        self.code.place(slow);
        emit!(self, "{name}.{sign}64 {result}, {a}, {b}");
        self.code.place(done);
        Operand::Register(result)
    }

    fn unsigned_quotient(&mut self, kind: Kind, value: Operand<'m>, divisor: u64) -> Operand<'m> {
        let (width, class, zeros) = (kind.width(), kind.class(), divisor.trailing_zeros());
        if divisor.is_power_of_two() {
            return self.shift_right(kind, false, value, zeros);
        }
        let fits = |factor: u128| factor >> width == 0;
        let (value, (factor, shift)) = match reciprocal(divisor, width, kind.bits()) {
            (factor, _) if !fits(factor) && zeros > 0 => {
                (self.shift_right(kind, false, value, zeros), reciprocal(divisor >> zeros, width, width - zeros))
            }
            found => (value, found),
        };
        let high = self.high_product(kind, false, value, factor);
        if fits(factor) {
            return self.shift_right(kind, false, high, shift);
        }
        // The factor's top bit adds the value itself. Halving first keeps the sum in range.
        let excess = define!(self, class, "sub.s{width} {}, {value}, {high}");
        let half = self.shift_right(kind, false, excess, 1);
        let mean = define!(self, class, "add.s{width} {}, {half}, {high}");
        self.shift_right(kind, false, mean, shift - 1)
    }

    fn signed_quotient(&mut self, kind: Kind, value: Operand<'m>, divisor: Divisor) -> Operand<'m> {
        let (width, class) = (kind.width(), kind.class());
        let add = |writer: &mut Self, left, right| define!(writer, class, "add.s{width} {}, {left}, {right}");
        // Shifts round down, and a negative quotient has to round up.
        let quotient = if divisor.magnitude.is_power_of_two() {
            let (shift, signs) = (divisor.magnitude.ilog2(), self.shift_right(kind, true, value, width - 1));
            let bias = self.shift_right(kind, false, signs, width - shift);
            let biased = add(self, value, bias);
            self.shift_right(kind, true, biased, shift)
        } else {
            let (factor, shift) = reciprocal(divisor.magnitude, width, kind.bits() - 1);
            let high = self.high_product(kind, true, value, factor);
            let high = if factor >> (width - 1) == 0 { high } else { add(self, high, value) };
            let (floor, bias) =
                (self.shift_right(kind, true, high, shift), self.shift_right(kind, false, high, width - 1));
            add(self, floor, bias)
        };
        if divisor.is_negative { define!(self, class, "neg.s{width} {}, {quotient}") } else { quotient }
    }

    /// The upper half of a product with the low bits of `factor`.
    fn high_product(&mut self, kind: Kind, is_signed: bool, value: Operand<'m>, factor: u128) -> Operand<'m> {
        let (width, sign) = (kind.width(), sign(is_signed));
        define!(self, kind.class(), "mul.hi.{sign}{width} {}, {value}, {:#x}", factor % (1 << width))
    }

    fn shift_right(&mut self, kind: Kind, is_signed: bool, value: Operand<'m>, count: u32) -> Operand<'m> {
        let (width, sign) = (kind.width(), sign(is_signed));
        if count == 0 { value } else { define!(self, kind.class(), "shr.{sign}{width} {}, {value}, {count}") }
    }
}
