//! What every GPU can do, each in its own way.
//!
//! On plain SPIR-V these are calls to the `__spirv_` functions that stand for its instructions and variables.

use inkwell::AtomicOrdering as Order;
use inkwell::attributes::AttributeLoc;
use inkwell::values::InstructionOpcode as Op;
use llvm_sys::LLVMCallConv;
use rcuda_builtins::table::{Extent, PortableOp, Scope, WaveOp};
use rcuda_targets::{AddressSpace, Vendor};

use super::intrinsic::{self, coerce};
use super::{Call, amdgpu, atomic, stored_type};
use crate::llvm::{Type, Value};
use crate::lower::Body;
use crate::spirv::SUBGROUP_SIZE;

/// SPIR-V's numbers for two scopes.
const WORKGROUP: i64 = 2;
const SUBGROUP: i64 = 3;
/// SPIR-V's memory semantics that acquire and release both shared and global memory.
const ORDER_ALL_MEMORY: i64 = 0x8 | 0x100 | 0x200;

pub fn lower<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, op: PortableOp) -> Option<Value<'c>> {
    let vendor = body.program.target.triple().vendor();
    match (op, vendor) {
        (PortableOp::Geometry(extent), _) => geometry(body, extent, call.constant(0)),
        (PortableOp::BlockBarrier, Some(Vendor::Nvidia)) => {
            intrinsic::named(body, "nvvm.barrier.cta.sync.aligned.all", &[], &[])
        }
        (PortableOp::BlockBarrier, Some(Vendor::Amd)) => amd_barrier(body, "amdgcn.s.barrier", Scope::Block),
        (PortableOp::BlockBarrier, None) => spirv_barrier(body, WORKGROUP),
        (PortableOp::LoadReadOnly, Some(Vendor::Nvidia)) => {
            let (ty, pointer) = (call.pointee(0), body.cast_pointer(call.values[0], AddressSpace::Global));
            Some(body.ir.load_invariant(stored_type(body, ty), pointer, body.program.align_of(ty)))
        }
        (PortableOp::LoadReadOnly, _) => Some(call.load(body, 0)),
        (PortableOp::Wave(op), Some(_)) => amd_wave(body, op, &call.operands(body)),
        (PortableOp::Wave(op), None) => spirv_wave(body, op, &call.operands(body)),
    }
}

fn geometry<'c>(body: &Body<'_, '_, 'c>, extent: Extent, dimension: u64) -> Option<Value<'c>> {
    let ir = body.ir;
    let read =
        |name: &str| intrinsic::named(body, &format!("{name}.{}", ["x", "y", "z"][dimension as usize]), &[], &[]);
    let hidden = |offset, bits| Some(amdgpu::launch_field(body, "amdgcn.implicitarg.ptr", offset, ir.int_type(bits)));
    match (body.program.target.triple().vendor(), extent) {
        (Some(Vendor::Nvidia), Extent::ThreadId) => read("nvvm.read.ptx.sreg.tid"),
        (Some(Vendor::Nvidia), Extent::BlockId) => read("nvvm.read.ptx.sreg.ctaid"),
        (Some(Vendor::Nvidia), Extent::BlockSize) => read("nvvm.read.ptx.sreg.ntid"),
        (Some(Vendor::Nvidia), Extent::GridSize) => read("nvvm.read.ptx.sreg.nctaid"),
        (Some(Vendor::Amd), Extent::ThreadId) => read("amdgcn.workitem.id"),
        (Some(Vendor::Amd), Extent::BlockId) => read("amdgcn.workgroup.id"),
        // The hidden arguments start with three 32-bit counts of blocks and three 16-bit sizes.
        (Some(Vendor::Amd), Extent::GridSize) => hidden(4 * dimension, 32),
        (Some(Vendor::Amd), Extent::BlockSize) => hidden(12 + 2 * dimension, 16),
        (None, _) => {
            let name = match extent {
                Extent::ThreadId => "BuiltInLocalInvocationId",
                Extent::BlockId => "BuiltInWorkgroupId",
                Extent::BlockSize => "BuiltInWorkgroupSize",
                Extent::GridSize => "BuiltInNumWorkgroups",
            };
            spirv_call(body, name, "i", Some(ir.int_type(64)), &[ir.i32(dimension as i64)])
        }
    }
}

/// AMD's barriers order no memory by themselves.
fn amd_barrier<'c>(body: &Body<'_, '_, 'c>, barrier: &str, scope: Scope) -> Option<Value<'c>> {
    atomic::fence(body, Order::Release, scope);
    intrinsic::named(body, barrier, &[], &[]);
    atomic::fence(body, Order::Acquire, scope);
    None
}

fn amd_wave<'c>(body: &Body<'_, '_, 'c>, op: WaveOp, operands: &[Value<'c>]) -> Option<Value<'c>> {
    let (ir, width) = (body.ir, body.program.target.wave_width());
    let call = |name, operands: &[Value<'c>]| intrinsic::named(body, name, &[], operands);
    match op {
        WaveOp::Size => width.map_or_else(|| call("amdgcn.wavefrontsize", &[]), |width| Some(ir.i32(width.into()))),
        WaveOp::Lane => {
            let low = call("amdgcn.mbcnt.lo", &[ir.i32(-1)])?;
            if width == Some(32) { Some(low) } else { call("amdgcn.mbcnt.hi", &[ir.i32(-1), low]) }
        }
        WaveOp::Read => call("amdgcn.ds.bpermute", &[ir.binary(Op::Shl, operands[1], ir.i32(2)), operands[0]]),
        WaveOp::Ballot => intrinsic::named(body, "amdgcn.ballot", &[ir.int_type(width.unwrap_or(64))], operands),
        WaveOp::Barrier => amd_barrier(body, "amdgcn.wave.barrier", Scope::Wave),
    }
}

fn spirv_wave<'c>(body: &Body<'_, '_, 'c>, op: WaveOp, operands: &[Value<'c>]) -> Option<Value<'c>> {
    let (ir, word) = (body.ir, body.ir.int_type(32));
    let scoped = [&[ir.i32(SUBGROUP)], operands].concat();
    match op {
        WaveOp::Size => spirv_call(body, "BuiltInSubgroupMaxSize", "v", Some(word), &[]),
        WaveOp::Lane => spirv_call(body, "BuiltInSubgroupLocalInvocationId", "v", Some(word), &[]),
        WaveOp::Read => spirv_call(body, "GroupNonUniformShuffle", "ijj", Some(word), &scoped),
        WaveOp::Ballot => {
            let words = spirv_call(body, "GroupNonUniformBallot", "ib", Some(ir.vector_type(word, 4)), &scoped)?;
            Some(coerce(body, ir.extract(words, 0), ir.int_type(64)))
        }
        WaveOp::Barrier => spirv_barrier(body, SUBGROUP),
    }
}

fn spirv_barrier<'c>(body: &Body<'_, '_, 'c>, scope: i64) -> Option<Value<'c>> {
    let operands = [scope, scope, ORDER_ALL_MEMORY].map(|number| body.ir.i32(number));
    spirv_call(body, "ControlBarrier", "iii", None, &operands)
}

/// `params` is the mangling of the operands' types.
fn spirv_call<'c>(
    body: &Body<'_, '_, 'c>,
    name: &str,
    params: &str,
    result: Option<Type<'c>>,
    operands: &[Value<'c>],
) -> Option<Value<'c>> {
    let (ir, is_variable, name) = (body.ir, name.starts_with("BuiltIn"), format!("__spirv_{name}"));
    let types: Vec<_> = operands.iter().map(Value::get_type).collect();
    let (symbol, ty) = (format!("_Z{}{name}{params}", name.len()), ir.function_type(result, &types, false));
    let function = ir.module.get_function(&symbol).unwrap_or_else(|| ir.module.add_function(&symbol, ty, None));
    function.set_call_conventions(LLVMCallConv::LLVMSPIRFUNCCallConv as u32);
    for attribute in ["nounwind", "willreturn", if is_variable { "memory" } else { "convergent" }] {
        function.add_attribute(AttributeLoc::Function, ir.attribute(attribute, 0));
    }
    // The device library takes a sub-group for a warp.
    if name.contains("Subgroup") || name.contains("GroupNonUniform") {
        function.add_attribute(AttributeLoc::Function, ir.context.create_string_attribute(SUBGROUP_SIZE, "32"));
    }
    ir.call(function, operands)
}
