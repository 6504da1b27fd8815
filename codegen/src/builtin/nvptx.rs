//! NVIDIA's builtins that are more than a call to one intrinsic.

use rcuda_builtins::table::NvptxOp;

use super::intrinsic::{self, coerce};
use super::{Call, Number, stored_type};
use crate::llvm::{Type, Value};
use crate::lower::Body;

const LAYOUTS: [&str; 2] = ["row", "col"];
/// The source size of a copy whose call gives none.
const WHOLE_SOURCE: u64 = u32::MAX as u64;

pub fn lower<'a, 'c>(body: &mut Body<'_, 'a, 'c>, call: &Call<'a, 'c>, op: NvptxOp) -> Option<Value<'c>> {
    let (ir, name, values) = (body.ir, call.builtin.intrinsic(), &call.values[..]);
    let with_layout = || name.replace("{}", LAYOUTS[call.constant(3) as usize]);
    match op {
        NvptxOp::Runtime => {
            let ty = ir.function_type(body.value_type(call.result), &[values[0].get_type()], false);
            ir.call(body.runtime_function(name, ty, call.span), values)
        }
        NvptxOp::LoadUniform => {
            let name = format!("nvvm.ldu.global.{}", Number::of(body, call.result).pick('i', 'i', 'f'));
            let operands = [values[0], ir.i32(body.program.align_of(call.result) as i64)];
            intrinsic::named(body, &name, &[call.result_type(body), values[0].get_type()], &operands)
        }
        NvptxOp::CopyAsync if call.constant(2) == WHOLE_SOURCE => intrinsic::named(body, name, &[], values),
        NvptxOp::CopyAsync => intrinsic::named(body, &format!("{name}.s"), &[], values),
        NvptxOp::MatrixLoad => {
            store_fragment(body, call, intrinsic::value(body, &with_layout(), &[values[1].get_type()], &values[1..3]))
        }
        NvptxOp::MatrixStore => {
            let (name, overloads) = (with_layout(), [values[0].get_type()]);
            let count = intrinsic::declare(ir, &name, &overloads).count_params() - 2;
            let operands = [&values[..1], &load_fragment(body, call, 1, count), &values[2..3]].concat();
            intrinsic::named(body, &name, &overloads, &operands)
        }
        NvptxOp::MatrixMultiply(a, b) => multiply(body, call, a.into(), b.into()),
    }
}

fn multiply<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, a: u32, b: u32) -> Option<Value<'c>> {
    let layouts = call.constant(4) as usize;
    let mut name = call.builtin.intrinsic().replace("{}", &[LAYOUTS[layouts / 2], LAYOUTS[layouts % 2]].join("."));
    if call.values.len() > 5 && call.constant(5) != 0 {
        name += ".satfinite";
    }
    let c = intrinsic::declare(body.ir, &name, &[]).count_params() - a - b;
    let operands = [(1, a), (2, b), (3, c)].map(|(index, count)| load_fragment(body, call, index, count)).concat();
    store_fragment(body, call, intrinsic::value(body, &name, &[], &operands))
}

/// The type and size of the registers in the array that an argument points to.
fn register<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, index: usize) -> (Type<'c>, u64) {
    (stored_type(body, call.pointee(index)), body.program.size_of(call.pointee(index)))
}

fn load_fragment<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, index: usize, count: u32) -> Vec<Value<'c>> {
    let (ty, size) = register(body, call, index);
    (0..u64::from(count)).map(|at| body.ir.load(ty, body.ir.offset(call.values[index], at * size), size)).collect()
}

/// Stores the members of `fragment` in the array that the first argument points to.
fn store_fragment<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, fragment: Value<'c>) -> Option<Value<'c>> {
    let (ty, size) = register(body, call, 0);
    for (at, member) in (0..).zip(intrinsic::members(body.ir, fragment)) {
        body.ir.store(coerce(body, member, ty), body.ir.offset(call.values[0], at * size), size);
    }
    None
}
