//! Calls to the intrinsic that a row names, whose types may differ from the prototype's in all but their bits.

use inkwell::IntPredicate;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rcuda_builtins::table::{Operand, Role};
use rcuda_targets::AddressSpace;

use super::{Call, stored_type};
use crate::llvm::{Ir, Type, Value};
use crate::lower::Body;

/// Calls the row's intrinsic with the row's operands.
pub fn of_row<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Option<Value<'c>> {
    let overload = |operand: &Operand| match *operand {
        Operand::Argument(index) if call.role(index.into()) == Role::Indirect => {
            stored_type(body, call.pointee(index.into()))
        }
        Operand::Argument(index) => call.values[usize::from(index)].get_type(),
        _ => call.result_type(body),
    };
    let overloads: Vec<_> = call.builtin.overloads().iter().map(overload).collect();
    named(body, call.builtin.intrinsic(), &overloads, &call.operands(body))
}

/// Calls an intrinsic, named without `llvm.`. The operands are converted, and any that are missing are zero.
pub fn named<'c>(
    body: &Body<'_, '_, 'c>,
    name: &str,
    overloads: &[Type<'c>],
    operands: &[Value<'c>],
) -> Option<Value<'c>> {
    let function = declare(body.ir, name, overloads);
    let argument =
        |(index, ty): (usize, Type<'c>)| operands.get(index).map_or(ty.const_zero(), |&own| coerce(body, own, ty));
    body.ir.call(function, &param_types(function).enumerate().map(argument).collect::<Vec<_>>())
}

/// [`named`], for an intrinsic that has a result.
pub fn value<'c>(body: &Body<'_, '_, 'c>, name: &str, overloads: &[Type<'c>], operands: &[Value<'c>]) -> Value<'c> {
    named(body, name, overloads, operands).expect("the intrinsic has a result")
}

pub fn declare<'c>(ir: &Ir<'c>, name: &str, overloads: &[Type<'c>]) -> FunctionValue<'c> {
    ir.find_intrinsic(&format!("llvm.{name}"), overloads).expect("the tables name only intrinsics that LLVM has")
}

pub fn param_types(function: FunctionValue) -> impl Iterator<Item = Type> {
    function.get_param_iter().map(|param| param.get_type())
}

/// The members of a structure, or else the value alone.
pub fn members<'c>(ir: &Ir<'c>, value: Value<'c>) -> Vec<Value<'c>> {
    match value.get_type() {
        Type::StructType(ty) => (0..ty.count_fields()).map(|index| ir.extract(value, index)).collect(),
        _ => vec![value],
    }
}

/// The bits of `value` as a `to`, truncated or extended with zeros. As an `i1`, whether any is set.
pub fn coerce<'c>(body: &Body<'_, '_, 'c>, value: Value<'c>, to: Type<'c>) -> Value<'c> {
    let (ir, from) = (body.ir, value.get_type());
    if from == to {
        return value;
    }
    let generic = body.pointer_type(AddressSpace::Generic);
    if from.is_pointer_type() && to.is_pointer_type() && (from == generic || to == generic) {
        return ir.cast(Op::AddrSpaceCast, value, to);
    }
    let integer = |ty| ir.int_type(ir.bit_width(ty) as u32);
    if !from.is_pointer_type() && !to.is_pointer_type() && integer(from) == integer(to) {
        return ir.cast(Op::BitCast, value, to);
    }
    let bits = ir.cast(if from.is_pointer_type() { Op::PtrToInt } else { Op::BitCast }, value, integer(from));
    if to == ir.int_type(1) {
        return ir.compare(IntPredicate::NE, bits, integer(from).const_zero());
    }
    ir.cast(if to.is_pointer_type() { Op::IntToPtr } else { Op::BitCast }, ir.resize(bits, integer(to), false), to)
}
