//! AMD's builtins that are more than a call to one intrinsic.

use inkwell::values::{BasicMetadataValueEnum, InstructionOpcode as Op};
use rcuda_builtins::table::{AmdgpuOp, Update};

use super::atomic::{self, Access};
use super::intrinsic::{self, coerce};
use super::{Call, Number};
use crate::llvm::{Type, Value, built};
use crate::lower::Body;

pub fn lower<'a, 'c>(body: &mut Body<'_, 'a, 'c>, call: &Call<'a, 'c>, op: AmdgpuOp) -> Option<Value<'c>> {
    let (ir, name, values) = (body.ir, call.builtin.intrinsic(), &call.values[..]);
    match op {
        AmdgpuOp::LaunchField(offset) => Some(launch_field(body, name, offset.into(), call.result_type(body))),
        AmdgpuOp::ExecHigh => {
            let mask = intrinsic::value(body, "amdgcn.ballot", &[ir.int_type(64)], &[ir.bool(true)]);
            Some(ir.binary(Op::LShr, mask, ir.i64(32)))
        }
        AmdgpuOp::AddBFloatPair => {
            let pair = coerce(body, values[1], ir.vector_type(ir.context.bf16_type().into(), 2));
            atomic::perform(body, call, Access::Update(Update::Add, Number::Floating, pair), call.operands(body)[2])
        }
        AmdgpuOp::IntersectRay => {
            let mut operands = values.to_vec();
            for vector in &mut operands[2..5] {
                let lanes = [0, 1, 2].map(|lane| ir.extract(*vector, lane));
                *vector = ir.assemble(ir.vector_type(lanes[0].get_type(), 3), lanes);
            }
            intrinsic::named(body, name, &[operands[0].get_type(), operands[3].get_type()], &operands)
        }
        AmdgpuOp::NamedFence => named_fence(body, call),
        AmdgpuOp::CooperativeAtomic => cooperative_atomic(body, call),
        AmdgpuOp::LaneMove => {
            let bits = ir.bit_width(call.result_type(body)).next_multiple_of(32);
            intrinsic::named(body, name, &[ir.int_type(bits as u32)], &call.operands(body))
        }
    }
}

/// A field of the structure, filled by the run time, that an intrinsic points to.
pub fn launch_field<'c>(body: &Body<'_, '_, 'c>, structure: &str, offset: u64, ty: Type<'c>) -> Value<'c> {
    let start = intrinsic::value(body, structure, &[], &[]);
    body.ir.load_invariant(ty, body.ir.offset(start, offset), body.ir.bit_width(ty) / 8)
}

fn named_fence<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Option<Value<'c>> {
    let context = body.ir.context;
    let fence = atomic::fence(body, atomic::order_of(call.constant(0)), atomic::named_scope(body, call, 1))?;
    // Naming both spaces is the same as naming none.
    if let (space @ [_, ..], []) = (call.literal(body, 2), call.literal(body, 3)) {
        let tag =
            ["amdgpu-synchronize-as", &String::from_utf8_lossy(space)].map(|text| context.metadata_string(text).into());
        body.ir.annotate(fence, "mmra", &tag);
    }
    None
}

fn cooperative_atomic<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Option<Value<'c>> {
    let (ir, last) = (body.ir, call.values.len() - 1);
    let scope = ir.context.metadata_string(atomic::named_scope(body, call, last).amdgcn_name());
    let mut args: Vec<BasicMetadataValueEnum> = call.values[..last].iter().map(|&value| value.into()).collect();
    args.push(ir.context.metadata_node(&[scope.into()]).into());
    let function = intrinsic::declare(ir, call.builtin.intrinsic(), &[call.values[0].get_type()]);
    built(ir.builder.build_call(function, &args, "")).try_as_basic_value().basic()
}
