//! The builtins that are functions of their arguments' values.

use inkwell::values::{FastMathFlags, InstructionOpcode as Op};
use inkwell::{FloatPredicate, IntPredicate};
use rcuda_builtins::table::{Arithmetic, PureOp};
use rcuda_sema::tree::{FloatKind, Repr, Ty};

use super::intrinsic::{self, coerce};
use super::{Call, Number, stored_type};
use crate::llvm::{Ir, Value};
use crate::lower::Body;

pub fn lower<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, op: PureOp) -> Value<'c> {
    let (ir, values) = (body.ir, &call.values[..]);
    let Some(&first) = values.first() else {
        return if op == PureOp::Infinity { ir.float(call.result_type(body), f64::INFINITY) } else { ir.bool(false) };
    };
    let number = Number::of(body, call.args[0].ty);
    let apply = |name, operands: &[Value<'c>]| intrinsic::value(body, name, &[first.get_type()], operands);
    let direct = |name| apply(name, values);
    let compare = |predicate| ir.compare_floats(predicate, first, values[1]);
    let int = |value| ir.int(first.get_type(), value);
    let is_zero = || ir.compare(IntPredicate::EQ, first, int(0));
    match op {
        PureOp::Identity | PureOp::IsConstantEvaluated | PureOp::Infinity => first,
        PureOp::IsLockFree => {
            let is_power_of_two = ir.compare(IntPredicate::EQ, direct("ctpop"), int(1));
            ir.binary(Op::And, is_power_of_two, ir.compare(IntPredicate::ULE, first, int(8)))
        }
        PureOp::LeadingZeros | PureOp::TrailingZeros => {
            let count = apply(if op == PureOp::LeadingZeros { "ctlz" } else { "cttz" }, &[first]);
            let Some(&fallback) = values.get(1) else { return count };
            ir.select(is_zero(), fallback, coerce(body, count, fallback.get_type()))
        }
        PureOp::RedundantSignBits => {
            let signs = ir.binary(Op::AShr, first, int(i128::from(ir.bit_width(first.get_type())) - 1));
            ir.binary(Op::Sub, apply("ctlz", &[ir.binary(Op::Xor, first, signs)]), int(1))
        }
        PureOp::FirstSet => ir.select(is_zero(), int(0), ir.binary(Op::Add, apply("cttz", &[first, int(1)]), int(1))),
        PureOp::PopCount => direct("ctpop"),
        PureOp::Parity => ir.binary(Op::And, direct("ctpop"), int(1)),
        PureOp::ByteSwap => direct("bswap"),
        PureOp::BitReverse => direct("bitreverse"),
        PureOp::RotateLeft => apply("fshl", &[first, first, values[1]]),
        PureOp::RotateRight => apply("fshr", &[first, first, values[1]]),
        PureOp::Abs => number.pick(Some("abs"), None, Some("fabs")).map_or(first, direct),
        PureOp::Minimum => direct(number.pick("smin", "umin", "minnum")),
        PureOp::Maximum => direct(number.pick("smax", "umax", "maxnum")),
        PureOp::Overflow(op) => overflow(body, call, op),
        PureOp::Saturate(op) => direct(&format!("{}.sat", arithmetic_name(op, number == Number::Signed))),
        // Sema folds the call if the payload is a number.
        PureOp::QuietNan | PureOp::SignalingNan => ir.float(call.result_type(body), f64::NAN),
        PureOp::IsNan => ir.compare_floats(FloatPredicate::UNO, first, first),
        PureOp::IsInfinite => magnitude_is(body, first, FloatPredicate::OEQ, f64::INFINITY),
        PureOp::IsFinite => magnitude_is(body, first, FloatPredicate::ONE, f64::INFINITY),
        PureOp::IsNormal => is_normal(body, first, call.args[0].ty),
        PureOp::InfinitySign => {
            let sign = ir.select(sign_bit(ir, first), ir.i32(-1), ir.i32(1));
            ir.select(magnitude_is(body, first, FloatPredicate::OEQ, f64::INFINITY), sign, ir.i32(0))
        }
        PureOp::SignBit => sign_bit(ir, first),
        PureOp::Classify => classify(body, call),
        PureOp::IsGreater => compare(FloatPredicate::OGT),
        PureOp::IsGreaterEqual => compare(FloatPredicate::OGE),
        PureOp::IsLess => compare(FloatPredicate::OLT),
        PureOp::IsLessEqual => compare(FloatPredicate::OLE),
        PureOp::IsLessGreater => compare(FloatPredicate::ONE),
        PureOp::IsUnordered => compare(FloatPredicate::UNO),
        PureOp::CopySign => direct("copysign"),
        PureOp::Sqrt => {
            let is_single = body.program.repr(call.result.element()) == Repr::Float(FloatKind::Float);
            let is_loose = is_single && !body.options.float.precise_sqrt && body.program.target.triple().is_nvptx();
            ir.with_flags(direct("sqrt"), if is_loose { FastMathFlags::ApproxFunc } else { FastMathFlags::empty() })
        }
        PureOp::Fma => direct("fma"),
        PureOp::Floor => direct("floor"),
        PureOp::Ceil => direct("ceil"),
        PureOp::Trunc => direct("trunc"),
        PureOp::Round => direct("round"),
        PureOp::RoundEven => direct("roundeven"),
    }
}

fn arithmetic_name(op: Arithmetic, is_signed: bool) -> String {
    let name = match op {
        Arithmetic::Sum => "add",
        Arithmetic::Difference => "sub",
        Arithmetic::Product => "mul",
    };
    format!("{}{name}", if is_signed { 's' } else { 'u' })
}

/// Works in the narrowest type that holds both operands and the result.
fn overflow<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, op: Arithmetic) -> Value<'c> {
    let ir = body.ir;
    let types = [call.args[0].ty, call.args[1].ty, call.pointee(2)];
    let is_signed = |ty| Number::of(body, ty) == Number::Signed;
    let any_signed = types.into_iter().any(is_signed);
    let bits = |ty| body.program.size_of(ty) as u32 * 8 + u32::from(any_signed && !is_signed(ty));
    let wide = ir.int_type(types.map(bits).into_iter().fold(0, u32::max).next_power_of_two());

    let operands = [0, 1].map(|index| ir.resize(call.values[index], wide, is_signed(types[index])));
    let pair =
        intrinsic::value(body, &format!("{}.with.overflow", arithmetic_name(op, any_signed)), &[wide], &operands);
    let exact = ir.extract(pair, 0);
    let wrapped = ir.resize(exact, stored_type(body, types[2]), false);
    call.store(body, 2, wrapped);
    let is_changed = ir.compare(IntPredicate::NE, ir.resize(wrapped, wide, is_signed(types[2])), exact);
    ir.binary(Op::Or, ir.extract(pair, 1), is_changed)
}

fn magnitude_is<'c>(body: &Body<'_, '_, 'c>, value: Value<'c>, predicate: FloatPredicate, bound: f64) -> Value<'c> {
    let magnitude = intrinsic::value(body, "fabs", &[value.get_type()], &[value]);
    body.ir.compare_floats(predicate, magnitude, body.ir.float(value.get_type(), bound))
}

fn is_normal<'a, 'c>(body: &Body<'_, 'a, 'c>, value: Value<'c>, ty: Ty<'a>) -> Value<'c> {
    let least = match body.program.repr(ty) {
        Repr::Float(FloatKind::Half) => 1.0 / 16384.0,
        Repr::Float(FloatKind::BFloat16 | FloatKind::Float) => f32::MIN_POSITIVE.into(),
        _ => f64::MIN_POSITIVE,
    };
    let is_finite = magnitude_is(body, value, FloatPredicate::OLT, f64::INFINITY);
    body.ir.binary(Op::And, magnitude_is(body, value, FloatPredicate::OGE, least), is_finite)
}

fn sign_bit<'c>(ir: &Ir<'c>, value: Value<'c>) -> Value<'c> {
    let bits = ir.cast(Op::BitCast, value, ir.int_type(ir.bit_width(value.get_type()) as u32));
    ir.compare(IntPredicate::SLT, bits, bits.get_type().const_zero())
}

fn classify<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Value<'c> {
    let value = call.values[5];
    let tests = [
        body.ir.compare_floats(FloatPredicate::UNO, value, value),
        magnitude_is(body, value, FloatPredicate::OEQ, f64::INFINITY),
        is_normal(body, value, call.args[5].ty),
        magnitude_is(body, value, FloatPredicate::OGT, 0.0),
    ];
    tests.into_iter().zip(&call.values).rfold(call.values[4], |rest, (test, &own)| body.ir.select(test, own, rest))
}
