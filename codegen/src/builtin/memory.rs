//! Blocks of memory, and hints about loads and stores.

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Op;
use rcuda_builtins::table::MemoryOp;

use super::intrinsic::{self, coerce};
use super::{Call, stored_type};
use crate::llvm::{Value, built, result_of};
use crate::lower::Body;

/// Enough for every type.
const STACK_ALIGNMENT: u32 = 16;

pub fn lower<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, op: MemoryOp) -> Option<Value<'c>> {
    let (ir, values) = (body.ir, &call.values[..]);
    let types = |indices: &[usize]| indices.iter().map(|&index| values[index].get_type()).collect::<Vec<_>>();
    let nontemporal = [ir.i32(1).into()];
    match op {
        MemoryOp::Copy => intrinsic::named(body, "memcpy", &types(&[0, 1, 2]), values),
        MemoryOp::Move => intrinsic::named(body, "memmove", &types(&[0, 1, 2]), values),
        MemoryOp::Fill => intrinsic::named(body, "memset", &types(&[0, 2]), values),
        MemoryOp::AssumeAligned => {
            let address = ir.binary(Op::Sub, coerce(body, values[0], ir.int_type(64)), values[2]);
            let excess = ir.binary(Op::And, address, ir.i64(call.constant(1) as i64 - 1));
            intrinsic::named(body, "assume", &[], &[ir.compare(IntPredicate::EQ, excess, ir.i64(0))])
        }
        MemoryOp::NontemporalLoad => return Some(ir.annotated(call.load(body, 0), "nontemporal", &nontemporal)),
        MemoryOp::NontemporalStore => {
            let ty = call.pointee(1);
            let store = ir.store(coerce(body, values[0], stored_type(body, ty)), values[1], body.program.align_of(ty));
            ir.annotate(store, "nontemporal", &nontemporal);
            return None;
        }
        MemoryOp::Allocate => {
            let room = built(ir.builder.build_array_alloca(ir.context.i8_type(), values[0].into_int_value(), ""));
            let room = room.as_instruction()?;
            room.set_alignment(STACK_ALIGNMENT).ok();
            return Some(result_of(room));
        }
    };
    Some(values[0])
}
