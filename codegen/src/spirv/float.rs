//! Floating-point arithmetic and conversions, for `bfloat` and integers of any width too.

use rspirv::spirv::{Decoration, Op, OpenclStd100Op as Std};

use super::types::{Lane, Ty};
use super::value::{Val, ids};

const FLOAT: Lane = Lane::Float(32);
const DOUBLE: Lane = Lane::Float(64);

/// The intrinsics that are one instruction of `OpenCL.std`.
const LIBRARY: &[(&str, Std)] = &[
    ("ceil", Std::ceil),
    ("copysign", Std::copysign),
    ("cos", Std::cos),
    ("exp", Std::exp),
    ("exp10", Std::exp10),
    ("exp2", Std::exp2),
    ("fabs", Std::fabs),
    ("floor", Std::floor),
    ("fma", Std::fma),
    ("fmuladd", Std::fma),
    ("log", Std::log),
    ("log10", Std::log10),
    ("log2", Std::log2),
    ("maximumnum", Std::fmax),
    ("maxnum", Std::fmax),
    ("minimumnum", Std::fmin),
    ("minnum", Std::fmin),
    ("nearbyint", Std::rint),
    ("pow", Std::pow),
    ("rint", Std::rint),
    ("round", Std::round),
    ("roundeven", Std::rint),
    ("sin", Std::sin),
    ("sqrt", Std::sqrt),
    ("trunc", Std::trunc),
];

/// The intrinsic of this name, if it is one of those on floating-point numbers that treat all lanes alike.
pub fn intrinsic<'m>(name: &str, ty: Ty, operands: &[Val<'m>]) -> Option<Val<'m>> {
    Some(match (name, operands) {
        ("canonicalize", &[x]) => x,
        ("minimum" | "maximum", &[a, b]) => {
            let (order, zeros) = if name == "minimum" {
                (Op::FOrdLessThan, Op::BitwiseOr)
            } else {
                (Op::FOrdGreaterThan, Op::BitwiseAnd)
            };
            let tied = a.as_integer().arithmetic(zeros, b.as_integer()).bitcast(ty);
            let is_first = a.compare_floats(order, b) | a.compare_floats(Op::Unordered, a);
            a.compare_floats(Op::FOrdEqual, b).select(tied, is_first.select(a, b))
        }
        ("ldexp", &[x, exponent]) => library(Std::ldexp, &[x, exponent.resize(32, true)]),
        ("fptosi.sat" | "fptoui.sat", &[x]) => x.truncate_saturating(ty, name == "fptosi.sat"),
        _ => library(LIBRARY.iter().find(|entry| entry.0 == name)?.1, operands),
    })
}

/// An instruction whose result has its first operand's type.
pub fn arithmetic<'m>(op: Op, operands: &[Val<'m>]) -> Val<'m> {
    computed(operands, |ty, operands| operands[0].module.emit(op, ty, &ids(operands)))
}

/// A function of `OpenCL.std` whose result has its first operand's type.
pub fn library<'m>(function: Std, operands: &[Val<'m>]) -> Val<'m> {
    computed(operands, |ty, operands| operands[0].module.library(function, ty, operands))
}

fn computed<'m>(operands: &[Val<'m>], operation: impl FnOnce(Ty, &[Val<'m>]) -> Val<'m>) -> Val<'m> {
    let widened = Vec::from_iter(operands.iter().map(|operand| operand.computable()));
    operation(widened[0].ty, &widened).resize_float(operands[0].ty.lane)
}

impl Val<'_> {
    /// A `bfloat` as a `float`, and anything else as it is.
    fn computable(self) -> Self {
        match self.ty.lane {
            Lane::BFloat => (self.as_integer().resize(32, false) << 16).bitcast(self.ty.of(FLOAT)),
            _ => self,
        }
    }

    pub fn compare_floats(self, op: Op, other: Self) -> Self {
        self.module.emit(op, self.ty.of(Lane::Int(1)), &[self.computable().id, other.computable().id])
    }

    pub fn resize_float(self, lane: Lane) -> Self {
        let ty = self.ty.of(lane);
        match (self.ty.lane, lane) {
            _ if self.ty == ty => self,
            (Lane::BFloat, _) => self.computable().resize_float(lane),
            (FLOAT, Lane::BFloat) => {
                let bits = self.as_integer();
                let nearest = bits + 0x7fff + (bits >> 16 & 1);
                (self.compare_floats(Op::Unordered, self).select(bits | 0x40_0000, nearest) >> 16)
                    .resize(16, false)
                    .viewed(ty)
            }
            (DOUBLE, Lane::BFloat) => self.to_odd_float().resize_float(lane),
            (_, Lane::BFloat) => self.resize_float(FLOAT).resize_float(lane),
            _ => self.apply(Op::FConvert, ty),
        }
    }

    /// A `double` as a `float` whose last bit says that it is inexact, so that rounding it again is like rounding once.
    fn to_odd_float(self) -> Self {
        let nearest = self.resize_float(FLOAT);
        let [exact, rounded] = [self, nearest.resize_float(DOUBLE)].map(|value| library(Std::fabs, &[value]));
        let flag = |op| rounded.compare_floats(op, exact).resize(32, false);
        ((nearest.as_integer() - flag(Op::FOrdGreaterThan)) | flag(Op::FOrdNotEqual)).bitcast(nearest.ty)
    }

    /// An integer, rounded to the nearest floating-point number.
    pub fn to_float(self, ty: Ty, is_signed: bool) -> Self {
        let full = self.filled(is_signed);
        if !full.ty.is_split() && ty.lane != Lane::BFloat {
            return full.apply(if is_signed { Op::ConvertSToF } else { Op::ConvertUToF }, ty);
        }
        if is_signed {
            let is_negative = full.is_negative();
            let magnitude = full.negated_if(is_negative).to_float(ty, false);
            return is_negative.select(arithmetic(Op::FNegate, &[magnitude]), magnitude);
        }
        // The leading bits, of which the last says whether any others are set.
        let (kept, lane) = if ty.bits() == 16 { (24, FLOAT) } else { (64, ty.lane) };
        let spare = full.like((i128::from(full.ty.bits()) - kept).max(0));
        let dropped = spare - full.leading_zeros().preferred(Op::ULessThan, spare);
        let leading = full >> dropped;
        let leading = leading.resize(64, false) | (leading << dropped).differs(full).resize(64, false);
        library(Std::ldexp, &[leading.to_float(ty.of(lane), false), dropped.resize(32, false)]).resize_float(ty.lane)
    }

    /// The integer part, which must fit.
    pub fn truncate(self, ty: Ty, is_signed: bool) -> Self {
        if !ty.is_split() {
            let op = if is_signed { Op::ConvertFToS } else { Op::ConvertFToU };
            return self.computable().apply(op, ty.container()).resize(ty.bits(), false);
        }
        let (fraction, bias) = if self.ty.lane == DOUBLE { (52, 1023) } else { (23, 127) };
        let bits = if self.ty.lane == DOUBLE { self } else { self.resize_float(FLOAT) }.as_integer();
        let significand = (bits & ((1 << fraction) - 1) | 1 << fraction).resize(ty.bits(), false);
        let exponent = (bits << 1 >> (fraction + 1)) - (bias + fraction);
        let count = exponent.negated_if(exponent.is_negative());
        let lowered = significand >> count.preferred(Op::ULessThan, 63).resize(ty.bits(), false);
        let magnitude = exponent.is_negative().select(lowered, significand << count.resize(ty.bits(), false));
        magnitude.negated_if(bits.is_negative())
    }

    /// The integer part or the nearest number that fits, and zero for a NaN.
    fn truncate_saturating(self, ty: Ty, is_signed: bool) -> Self {
        let truncated = self.truncate(ty, is_signed);
        if ty.is_plain() {
            self.module.decorate(truncated.id, Decoration::SaturatedConversion, &[]);
            return truncated;
        }
        let most = if is_signed { truncated.like(-1) >> 1 } else { truncated.like(-1) };
        let clamp = |value: Self, op, limit: Self| {
            self.compare_floats(op, limit.to_float(self.ty, is_signed)).select(limit, value)
        };
        let clamped = clamp(clamp(truncated, Op::FOrdGreaterThanEqual, most), Op::FOrdLessThanEqual, !most);
        self.compare_floats(Op::Unordered, self).select(truncated.like(0), clamped)
    }

    /// Whether the number is in one of the classes that `llvm.is.fpclass` numbers by the bits of `classes`.
    pub fn is_in_classes(self, classes: i64) -> Self {
        let fraction = match self.ty.lane {
            Lane::BFloat => 7,
            Lane::Float(16) => 10,
            FLOAT => 23,
            _ => 52,
        };
        let (bits, normal, sign) = (self.as_integer(), 1 << fraction, 1 << (self.ty.bits() - 1));
        let (infinity, quiet) = (sign - normal, sign - normal / 2);
        let within = |value: Self, start: i128, end: i128| (value - start).is_below(end - start);
        // Where zero, the subnormal numbers, the normal ones and infinity start.
        let starts = [0, 1, normal, infinity, infinity + 1];
        let test = |class: usize| match class {
            0 => within(bits & (sign - 1), infinity + 1, quiet),
            1 => within(bits & (sign - 1), quiet, sign),
            2..6 => within(bits ^ sign, starts[5 - class], starts[6 - class]),
            _ => within(bits, starts[class - 6], starts[class - 5]),
        };
        let tests = (0..10).filter(|class| classes >> class & 1 == 1).map(test);
        tests.fold(self.module.zero(self.ty.of(Lane::Int(1))), |any, test| any | test)
    }
}
