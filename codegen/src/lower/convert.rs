//! Conversions between scalars, and lane by lane between vectors.

use inkwell::values::InstructionOpcode as Op;
use rcuda_sema::tree::{CompareOp, FloatKind, Repr, Ty};
use rcuda_targets::AddressSpace;

use super::Body;
use crate::llvm::{Type, Value};

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// Converts between scalars or vectors as the source language does.
    pub fn convert(&mut self, value: Value<'c>, from: Ty<'a>, to: Ty<'a>) -> Value<'c> {
        let (ir, target) = (self.ir, self.scalar_type(to));
        match (self.lane_repr(from), self.lane_repr(to)) {
            (Repr::Bool, Repr::Bool) => value,
            (_, Repr::Bool) => self.compare(CompareOp::Ne, from, value, self.zero(from)),
            (Repr::Pointer(_), Repr::Pointer(space)) => self.cast_pointer(value, space),
            (Repr::Pointer(_), _) => ir.cast(Op::PtrToInt, value, target),
            (_, Repr::Pointer(AddressSpace::SAMPLER)) => self.sampler(value),
            (_, Repr::Pointer(_)) => {
                ir.cast(Op::IntToPtr, ir.resize(value, ir.int_type(64), self.is_signed(from)), target)
            }
            (Repr::Float(from), Repr::Float(to)) => self.resize_float(value, from, to, target),
            (Repr::Float(kind), Repr::Int { bits, signed }) => self.truncate_float(value, kind, bits, signed),
            (source, Repr::Float(kind)) => {
                let op = if self.is_signed(from) { Op::SIToFP } else { Op::UIToFP };
                // LLVM's expansion of the widest integers knows only `float` and `double`.
                if matches!(source, Repr::Int { bits: 128, .. }) && kind < FloatKind::Float {
                    let wide = ir.cast(op, value, self.like(value, ir.context.f64_type().into()));
                    return ir.cast(Op::FPTrunc, wide, target);
                }
                ir.cast(op, value, target)
            }
            _ => ir.resize(value, target, self.is_signed(from)),
        }
    }

    /// `lane`, or a vector of it with as many lanes as `value`.
    fn like(&self, value: Value<'c>, lane: Type<'c>) -> Type<'c> {
        match value {
            Value::VectorValue(vector) => self.ir.vector_type(lane, vector.get_type().get_size()),
            _ => lane,
        }
    }

    fn widen_to_float(&self, value: Value<'c>) -> Value<'c> {
        self.ir.cast(Op::FPExt, value, self.like(value, self.ir.context.f32_type().into()))
    }

    fn resize_float(&self, value: Value<'c>, from: FloatKind, to: FloatKind, target: Type<'c>) -> Value<'c> {
        if from != to && from.size() == to.size() {
            return self.ir.cast(Op::FPTrunc, self.widen_to_float(value), target);
        }
        self.ir.cast(if from < to { Op::FPExt } else { Op::FPTrunc }, value, target)
    }

    /// As in nvcc's code, a value out of range saturates in 32 or 64 bits, and narrower types keep the low bits.
    fn truncate_float(&self, value: Value<'c>, kind: FloatKind, bits: u32, signed: bool) -> Value<'c> {
        let ir = self.ir;
        let value = if kind < FloatKind::Float { self.widen_to_float(value) } else { value };
        let wide = self.like(value, ir.int_type(bits.max(32)));
        let saturated = match value {
            Value::FloatValue(_) if bits <= 64 => {
                self.backend.saturating_conversion(ir, value, wide, signed, self.options.float)
            }
            _ => None,
        };
        let result = saturated.unwrap_or_else(|| ir.cast(if signed { Op::FPToSI } else { Op::FPToUI }, value, wide));
        ir.resize(result, self.like(value, ir.int_type(bits)), signed)
    }
}
