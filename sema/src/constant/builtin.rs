//! The generic builtins that have a value at compile time.

use std::cmp::{max_by, min_by};

use rcuda_builtins::table::{Arithmetic, Builtin, Lowering, MemoryOp, PureOp};

use super::machine::{Datum, Eval, Machine};
use super::memory::Pointer;
use super::number::{IntFormat, float_result, least_normal, not_a_number};
use crate::tree::{BinaryOp, Expr, FloatKind, Repr, Ty};

impl<'a> Machine<'_, 'a> {
    pub fn builtin(&mut self, builtin: &Builtin, args: &[Expr<'a>], ty: Ty<'a>) -> Eval<Datum> {
        let mut values = || args.iter().map(|arg| self.value(arg)).collect::<Eval<Vec<_>>>();
        let result = match builtin.lowering {
            Lowering::Assume => Some(Datum::Nothing),
            Lowering::Ignore => values().map(|_| Some(Datum::Nothing))?,
            Lowering::Pure(op) => values().and_then(|values| self.pure(op, &values, args, ty))?,
            Lowering::Memory(op) => values().and_then(|values| self.memory(op, &values))?,
            _ => None,
        };
        result.map_or_else(|| self.fail(format!("this call to '{}' has no value at compile time", builtin.name())), Ok)
    }

    fn memory(&mut self, op: MemoryOp, values: &[Datum]) -> Eval<Option<Datum>> {
        use Datum::{Int, Pointer};
        match (op, values) {
            (MemoryOp::AssumeAligned, _) => {}
            (MemoryOp::Copy | MemoryOp::Move, &[Pointer(to), Pointer(from), Int(size), ..]) => {
                self.copy(to, from, size as u64)?;
            }
            (MemoryOp::Fill, &[Pointer(to), Int(byte), Int(size), ..]) => {
                let filled = if byte as u8 == 0 { 0 } else { size as u64 };
                self.check_room(filled)?;
                self.write(to, size as u64, &vec![byte as u8; filled as usize])?;
            }
            _ => return Ok(None),
        }
        Ok(values.first().cloned())
    }

    fn pure(&mut self, op: PureOp, values: &[Datum], args: &[Expr<'a>], ty: Ty<'a>) -> Eval<Option<Datum>> {
        use Datum::{Float, Int, Pointer};
        Ok(match (op, values, self.repr(ty)) {
            (PureOp::Identity, ..) => values.first().cloned(),
            (PureOp::IsConstantEvaluated, ..) => Some(Int((!self.is_optional()).into())),
            (PureOp::IsLockFree, &[Int(size), ..], _) => Some(Int(matches!(size, 1 | 2 | 4 | 8).into())),
            (PureOp::Infinity, ..) => Some(Float(f64::INFINITY)),
            (PureOp::QuietNan | PureOp::SignalingNan, &[Pointer(text)], Repr::Float(kind)) => {
                self.payload(text)?.map(|payload| Float(not_a_number(payload, op == PureOp::QuietNan, kind)))
            }
            (PureOp::Overflow(op), &[Int(left), Int(right), Pointer(at)], _) => {
                self.overflow(op, [left, right], at, args)?
            }
            (PureOp::Classify, &[.., Float(value)], _) => match args.last().map(|arg| self.repr(arg.ty)) {
                Some(Repr::Float(kind)) => values.get(class_index(value, kind)).cloned(),
                _ => None,
            },
            _ => args.first().and_then(|first| self.numeric(op, values, first.ty, ty)),
        })
    }

    /// The number in the argument of `__builtin_nan`.
    fn payload(&mut self, text: Pointer) -> Eval<Option<u64>> {
        let bytes = (0..).map(|index| self.read_byte(text.plus(index))).take_while(|byte| !matches!(byte, Ok(0)));
        let text = bytes.map(|byte| byte.map(char::from)).collect::<Eval<String>>()?.to_ascii_lowercase();
        Ok(match text.strip_prefix("0x") {
            _ if text.is_empty() => Some(0),
            Some(digits) => u64::from_str_radix(digits, 16).ok(),
            None => u64::from_str_radix(&text, if text.starts_with('0') { 8 } else { 10 }).ok(),
        })
    }

    /// Stores the wrapped result, and tells whether it differs from the exact one.
    fn overflow(&mut self, op: Arithmetic, values: [i128; 2], at: Pointer, args: &[Expr<'a>]) -> Eval<Option<Datum>> {
        let ty = args[2].ty.pointee().unwrap_or(args[2].ty);
        let formats = [args[0].ty, args[1].ty, ty].map(|ty| IntFormat::of(self.repr(ty)));
        let [Some(left), Some(right), Some(format)] = formats else { return Ok(None) };
        let exact = exact_result(op, left.sign_and_magnitude(values[0]), right.sign_and_magnitude(values[1]));
        let wrapped = wrapped_result(op, values[0], values[1], format);
        self.store(at.into(), ty, &Datum::Int(wrapped))?;
        Ok(Some(Datum::Int((exact != (format.sign_and_magnitude(wrapped), false)).into())))
    }

    /// The builtins that are functions of numbers alone, lane by lane for vectors.
    fn numeric(&self, op: PureOp, values: &[Datum], operand: Ty<'a>, result: Ty<'a>) -> Option<Datum> {
        match self.repr(operand) {
            Repr::Vector { element, lanes } => {
                let lane = |index: usize| {
                    let pick =
                        |value: &Datum| if let Datum::Vector(all) = value { all.get(index).cloned() } else { None };
                    self.numeric(op, &values.iter().map(pick).collect::<Option<Vec<_>>>()?, element, result.element())
                };
                (0..lanes as usize).map(lane).collect::<Option<_>>().map(Datum::Vector)
            }
            Repr::Float(kind) => {
                let floats = values.iter().map(|value| if let Datum::Float(x) = *value { Some(x) } else { None });
                let floats = floats.collect::<Option<Vec<_>>>()?;
                let test = float_test(op, &floats, kind).map(Datum::Int);
                test.or_else(|| float_function(op, &floats, kind).map(Datum::Float))
            }
            repr => {
                let ints = values.iter().map(|value| self.as_int(value.clone()).ok()).collect::<Option<Vec<_>>>()?;
                let value = int_function(op, &ints, IntFormat::of(repr)?)?;
                Some(Datum::Int(IntFormat::of(self.repr(result))?.wrap(value)))
            }
        }
    }
}

/// A sign, which is true below zero, and a magnitude.
type Signed = (bool, u128);

/// The result, and whether its magnitude overflowed.
fn exact_result(op: Arithmetic, left: Signed, right: Signed) -> (Signed, bool) {
    let right_sign = right.0 != (op == Arithmetic::Difference);
    let (negative, (magnitude, overflowed)) = match op {
        Arithmetic::Product => (left.0 != right.0, left.1.overflowing_mul(right.1)),
        _ if left.0 == right_sign => (left.0, left.1.overflowing_add(right.1)),
        _ => (if left.1 > right.1 { left.0 } else { right_sign }, (left.1.abs_diff(right.1), false)),
    };
    ((negative && (magnitude != 0 || overflowed), magnitude), overflowed)
}

fn wrapped_result(op: Arithmetic, left: i128, right: i128, format: IntFormat) -> i128 {
    let op = match op {
        Arithmetic::Sum => BinaryOp::Add,
        Arithmetic::Difference => BinaryOp::Sub,
        Arithmetic::Product => BinaryOp::Mul,
    };
    format.binary(op, left, right).unwrap_or_default()
}

fn saturated_result(op: Arithmetic, left: i128, right: i128, format: IntFormat) -> i128 {
    let exact = exact_result(op, format.sign_and_magnitude(left), format.sign_and_magnitude(right));
    let wrapped = wrapped_result(op, left, right, format);
    let least = if format.signed { -1 << (format.bits - 1) } else { 0 };
    match exact {
        _ if exact == (format.sign_and_magnitude(wrapped), false) => wrapped,
        ((true, _), _) => least,
        ((false, _), _) => !least,
    }
}

/// The result is still to be wrapped to its type.
fn int_function(op: PureOp, args: &[i128], format: IntFormat) -> Option<i128> {
    let (width, spare) = (format.bits, u128::BITS - format.bits);
    let unsigned = |value: i128| IntFormat { signed: false, ..format }.wrap(value) as u128;
    let leading_zeros = |value: i128| i128::from(unsigned(value).leading_zeros() - spare);
    let rotate_left = |value: i128, count: i128| {
        let count = count.rem_euclid(width.into()) as u32;
        (unsigned(value) << count | unsigned(value).unbounded_shr(width - count)) as i128
    };
    Some(match (op, args) {
        (PureOp::LeadingZeros | PureOp::TrailingZeros, &[0, fallback]) => fallback,
        (PureOp::LeadingZeros, &[value, ..]) => leading_zeros(value),
        (PureOp::TrailingZeros, &[value, ..]) => value.trailing_zeros().min(width).into(),
        (PureOp::RedundantSignBits, &[value]) => leading_zeros(if value < 0 { !value } else { value }) - 1,
        (PureOp::FirstSet, &[0]) => 0,
        (PureOp::FirstSet, &[value]) => (value.trailing_zeros() + 1).into(),
        (PureOp::PopCount, &[value]) => unsigned(value).count_ones().into(),
        (PureOp::Parity, &[value]) => (unsigned(value).count_ones() % 2).into(),
        (PureOp::ByteSwap, &[value]) => (unsigned(value).swap_bytes() >> spare) as i128,
        (PureOp::BitReverse, &[value]) => (unsigned(value).reverse_bits() >> spare) as i128,
        (PureOp::RotateLeft, &[value, count]) => rotate_left(value, count),
        (PureOp::RotateRight, &[value, count]) => rotate_left(value, count.wrapping_neg()),
        (PureOp::Abs, &[value]) => format.sign_and_magnitude(value).1 as i128,
        (PureOp::Minimum, &[left, right]) => min_by(left, right, |&a, &b| format.order(a, b)),
        (PureOp::Maximum, &[left, right]) => max_by(left, right, |&a, &b| format.order(a, b)),
        (PureOp::Saturate(op), &[left, right]) => saturated_result(op, left, right, format),
        _ => return None,
    })
}

/// 0 to 4 for a NaN, an infinity, a normal number, a denormal and zero.
fn class_index(value: f64, kind: FloatKind) -> usize {
    let classes = [value.is_nan(), value.is_infinite(), value.abs() >= least_normal(kind), value != 0.0];
    classes.into_iter().take_while(|&is_of_class| !is_of_class).count()
}

fn float_test(op: PureOp, args: &[f64], kind: FloatKind) -> Option<i128> {
    Some(i128::from(match (op, args) {
        (PureOp::InfinitySign, &[value]) if value == f64::NEG_INFINITY => return Some(-1),
        (PureOp::IsInfinite | PureOp::InfinitySign, &[value]) => value.is_infinite(),
        (PureOp::IsNan, &[value]) => value.is_nan(),
        (PureOp::IsFinite, &[value]) => value.is_finite(),
        (PureOp::IsNormal, &[value]) => value.is_finite() && value.abs() >= least_normal(kind),
        (PureOp::SignBit, &[value]) => value.is_sign_negative(),
        (PureOp::IsLess, &[left, right]) => left < right,
        (PureOp::IsLessEqual, &[left, right]) => left <= right,
        (PureOp::IsGreater, &[left, right]) => left > right,
        (PureOp::IsGreaterEqual, &[left, right]) => left >= right,
        (PureOp::IsLessGreater, &[left, right]) => left.partial_cmp(&right).is_some_and(|order| order.is_ne()),
        (PureOp::IsUnordered, &[left, right]) => left.is_nan() || right.is_nan(),
        _ => return None,
    }))
}

/// Only functions whose result IEEE 754 fixes, so that the host's maths library has no say.
fn float_function(op: PureOp, args: &[f64], kind: FloatKind) -> Option<f64> {
    let result = match (op, args) {
        (PureOp::Abs, &[value]) => return Some(value.abs()),
        (PureOp::CopySign, &[value, sign]) => return Some(value.copysign(sign)),
        (PureOp::Sqrt, &[value]) => value.sqrt(),
        (PureOp::Floor, &[value]) => value.floor(),
        (PureOp::Ceil, &[value]) => value.ceil(),
        (PureOp::Trunc, &[value]) => value.trunc(),
        (PureOp::Round, &[value]) => value.round(),
        (PureOp::RoundEven, &[value]) => value.round_ties_even(),
        (PureOp::Minimum | PureOp::Maximum, &[nan, other] | &[other, nan]) if nan.is_nan() => other,
        (PureOp::Minimum, &[left, right]) => min_by(left, right, f64::total_cmp),
        (PureOp::Maximum, &[left, right]) => max_by(left, right, f64::total_cmp),
        (PureOp::Fma, &[a, b, c]) if kind == FloatKind::Float => (a as f32).mul_add(b as f32, c as f32).into(),
        (PureOp::Fma, &[a, b, c]) if kind >= FloatKind::Double => a.mul_add(b, c),
        _ => return None,
    };
    Some(float_result(result, kind))
}
