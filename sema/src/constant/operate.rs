//! Conversions and operators on evaluated operands, lane by lane for vectors.

use super::machine::{Datum, Eval, Machine};
use super::memory::{Origin, Pointer};
use super::number::{IntFormat, float_binary, holds, round_float};
use crate::layout::POINTER_SIZE;
use crate::tree::{BinaryOp, CompareOp, Linked, Repr, Ty, UnaryOp};

pub const UNKNOWN_ADDRESS: &str = "it depends on the numeric value of an address";
const UNRELATED: &str = "the pointers point into different objects";

impl<'a> Machine<'_, 'a> {
    pub fn as_int(&self, value: Datum) -> Eval<i128> {
        match value {
            Datum::Int(value) => Ok(value),
            _ => self.fail(UNKNOWN_ADDRESS),
        }
    }

    pub fn as_pointer(&self, value: Datum) -> Eval<Pointer> {
        match value {
            Datum::Pointer(pointer) => Ok(pointer),
            other => Ok(Pointer::NULL.plus(self.as_int(other)? as i64)),
        }
    }

    pub fn zero(&self, ty: Ty<'a>) -> Datum {
        match self.repr(ty) {
            Repr::Void | Repr::Memory => Datum::Nothing,
            Repr::Bool | Repr::Int { .. } => Datum::Int(0),
            Repr::Float(_) => Datum::Float(0.0),
            Repr::Pointer(_) => Datum::Pointer(Pointer::NULL),
            Repr::Vector { element, lanes } => Datum::Vector(vec![self.zero(element); lanes as usize].into()),
        }
    }

    pub fn convert(&self, value: Datum, from: Ty<'a>, to: Ty<'a>) -> Eval<Datum> {
        let (source, target) = (self.repr(from), self.repr(to));
        for repr in [source, target] {
            if let Repr::Pointer(space) = repr {
                self.check_space(&value, space)?;
            }
        }
        Ok(match (value, IntFormat::of(source), target, IntFormat::of(target)) {
            (Datum::Vector(lanes), ..) => {
                let lanes = lanes.iter().map(|lane| self.convert(lane.clone(), from.element(), to.element()));
                Datum::Vector(lanes.collect::<Eval<_>>()?)
            }
            (Datum::Int(value), _, _, Some(format)) => Datum::Int(format.convert(value)),
            (Datum::Int(value), Some(format), Repr::Float(kind), _) => Datum::Float(format.to_float(value, kind)),
            (Datum::Float(value), _, _, Some(format)) => Datum::Int(format.truncate(value)),
            (Datum::Float(value), _, Repr::Float(kind), _) => Datum::Float(round_float(value, kind)),
            (value, _, Repr::Pointer(_), _) => Datum::Pointer(self.as_pointer(value)?),
            (Datum::Pointer(Pointer { origin: Origin::Integer, offset }), _, _, Some(format)) => {
                Datum::Int(format.convert((offset as u64).into()))
            }
            (Datum::Pointer(_), _, Repr::Bool, _) => Datum::Int(1),
            (address @ Datum::Pointer(_), _, Repr::Int { .. }, _) if self.size_of(to) == POINTER_SIZE => address,
            _ => return self.fail(UNKNOWN_ADDRESS),
        })
    }

    pub fn unary(&self, op: UnaryOp, operand: &Datum, ty: Ty<'a>) -> Eval<Datum> {
        match (operand, IntFormat::of(self.repr(ty))) {
            (&Datum::Int(value), Some(format)) => Ok(Datum::Int(format.unary(op, value))),
            (&Datum::Float(value), _) => Ok(Datum::Float(-value)),
            (Datum::Vector(lanes), _) => {
                lanes.iter().map(|lane| self.unary(op, lane, ty.element())).collect::<Eval<_>>().map(Datum::Vector)
            }
            _ => self.fail(UNKNOWN_ADDRESS),
        }
    }

    pub fn binary(&self, op: BinaryOp, left: &Datum, right: &Datum, ty: Ty<'a>) -> Eval<Datum> {
        let repr = self.repr(ty);
        let result = match (left, right, repr, IntFormat::of(repr)) {
            (&Datum::Int(left), &Datum::Int(right), _, Some(format)) => match format.binary(op, left, right) {
                None => return self.fail("it divides by zero"),
                result => result.map(Datum::Int),
            },
            (&Datum::Float(left), &Datum::Float(right), Repr::Float(kind), _) => {
                float_binary(op, left, right, kind).map(Datum::Float)
            }
            (Datum::Vector(left), Datum::Vector(right), ..) => {
                return zip_lanes(left, right, |left, right| self.binary(op, left, right, ty.element()));
            }
            (.., Some(format)) => address_arithmetic(op, left, right, format),
            _ => None,
        };
        result.map_or_else(|| self.fail(UNKNOWN_ADDRESS), Ok)
    }

    /// `ty` is the type of the operands.
    pub fn compare(&self, op: CompareOp, left: &Datum, right: &Datum, ty: Ty<'a>) -> Eval<bool> {
        let order = match (left, right, IntFormat::of(self.repr(ty))) {
            (&Datum::Int(left), &Datum::Int(right), Some(format)) => Some(format.order(left, right)),
            (Datum::Float(left), Datum::Float(right), _) => left.partial_cmp(right),
            _ => {
                let pointers = [self.as_pointer(left.clone())?, self.as_pointer(right.clone())?];
                let [left, right] = pointers;
                if left.origin == right.origin {
                    Some((left.offset as u64).cmp(&(right.offset as u64)))
                } else if pointers.iter().any(|pointer| pointer.origin == Origin::Integer && pointer.offset != 0) {
                    return self.fail(UNKNOWN_ADDRESS);
                } else if matches!(op, CompareOp::Eq | CompareOp::Ne) {
                    None
                } else {
                    return self.fail(UNRELATED);
                }
            }
        };
        Ok(holds(op, order))
    }

    /// The result of a comparison: a `bool`, or a vector of 0 and -1.
    pub fn comparison(&self, op: CompareOp, left: &Datum, right: &Datum, ty: Ty<'a>) -> Eval<Datum> {
        match (left, right) {
            (Datum::Vector(left), Datum::Vector(right)) => zip_lanes(left, right, |left, right| {
                Ok(Datum::Int(-i128::from(self.compare(op, left, right, ty.element())?)))
            }),
            _ => Ok(Datum::Int(self.compare(op, left, right, ty)?.into())),
        }
    }

    /// The size of what a pointer of this type points to.
    pub fn stride(&self, ty: Ty<'a>) -> i64 {
        self.size_of(ty.pointee().unwrap_or(ty.referent())) as i64
    }

    pub fn distance(&self, end: Pointer, start: Pointer, ty: Ty<'a>) -> Eval<Datum> {
        if end.origin != start.origin {
            return self.fail(UNRELATED);
        }
        match end.offset.wrapping_sub(start.offset).checked_div(self.stride(ty)) {
            Some(distance) => Ok(Datum::Int(distance.into())),
            None => self.fail("it subtracts pointers to a type of size zero"),
        }
    }
}

fn zip_lanes(left: &[Datum], right: &[Datum], operation: impl Fn(&Datum, &Datum) -> Eval<Datum>) -> Eval<Datum> {
    left.iter().zip(right).map(|(left, right)| operation(left, right)).collect::<Eval<_>>().map(Datum::Vector)
}

/// The integer arithmetic on addresses whose result does not depend on where the linker puts things.
fn address_arithmetic(op: BinaryOp, left: &Datum, right: &Datum, format: IntFormat) -> Option<Datum> {
    Some(match (op, left, right) {
        (BinaryOp::Add, &Datum::Pointer(address), &Datum::Int(bytes))
        | (BinaryOp::Add, &Datum::Int(bytes), &Datum::Pointer(address)) => Datum::Pointer(address.plus(bytes as i64)),
        (BinaryOp::Sub, &Datum::Pointer(address), &Datum::Int(bytes)) => {
            Datum::Pointer(address.plus(bytes.wrapping_neg() as i64))
        }
        (BinaryOp::Sub, Datum::Pointer(end), Datum::Pointer(start)) if end.origin == start.origin => {
            Datum::Int(format.wrap(end.offset.wrapping_sub(start.offset).into()))
        }
        // A pointer to a member function is odd only if the function is virtual.
        (BinaryOp::And, Datum::Pointer(Pointer { origin: Origin::Linked(Linked::Function(_)), .. }), Datum::Int(1)) => {
            Datum::Int(0)
        }
        _ => return None,
    })
}
