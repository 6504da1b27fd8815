//! `printf`, as each kind of run time takes it.

use std::hash::Hasher;

use inkwell::values::InstructionOpcode as Op;
use inkwell::{AtomicOrdering, IntPredicate};
use llvm_sys::LLVMCallConv;
use rcuda_builtins::table::Scope;
use rcuda_sema::tree::{Expr, ExprKind};
use rcuda_targets::{AddressSpace, Triple};
use rustc_hash::FxHasher;

use super::atomic::{self, Access};
use super::intrinsic::{self, coerce};
use super::{Call, amdgpu};
use crate::llvm::Value;
use crate::lower::Body;

/// Where the address of the output buffer is among an AMDGCN kernel's hidden arguments.
const HIDDEN_BUFFER: u64 = 72;
/// That buffer starts with the 32-bit counts of the bytes used and of all its bytes.
const BUFFER_HEADER: i64 = 8;
/// A record starts with a 32-bit control word and the format's 64-bit key.
const RECORD_HEADER: i64 = 12;
/// The bit of the control word that says a key stands for the format. The record's size is above it.
const HAS_KEY: i64 = 2;

pub fn lower<'a, 'c>(body: &mut Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Value<'c> {
    let triple = body.program.target.triple();
    let result = match body.program.literal_text(call.args[0]) {
        _ if triple.is_nvptx() => through_vprintf(body, call),
        Some(format) if triple == Triple::Amdgcn => through_buffer(body, format, &call.values[1..]),
        Some(_) => through_opencl(body, call),
        None => {
            body.error(call.span, format!("the format of 'printf' must be a string literal on {triple}"));
            None
        }
    };
    result.unwrap_or(body.ir.i32(0))
}

/// The driver's function takes the arguments as a structure.
fn through_vprintf<'a, 'c>(body: &mut Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Option<Value<'c>> {
    let (ir, program, pointer) = (body.ir, body.program, body.pointer_type(AddressSpace::Generic));
    let values = Vec::from_iter(call.args.iter().zip(&call.values).map(|(arg, &value)| {
        // ptxas allows no generic pointer into constant memory beside a kernel parameter that points there.
        let text = program.literal_text(arg).filter(|_| is_in_constant_space(arg));
        text.map_or(value, |text| body.cast_pointer(body.literal(text, AddressSpace::Global), AddressSpace::Generic))
    }));
    let (mut size, mut largest, mut fields) = (0u64, 8, Vec::new());
    for (arg, &value) in call.args.iter().zip(&values).skip(1) {
        let (own, align) = match body.value_type(arg.ty) {
            Some(ty) => (ir.bit_width(ty) / 8, (ir.bit_width(ty) / 8).next_power_of_two()),
            None => (program.size_of(arg.ty), program.align_of(arg.ty)),
        };
        let offset = size.next_multiple_of(align);
        fields.push((arg.ty, value, offset, own, align));
        (size, largest) = (offset + own, largest.max(align));
    }
    let structure = if fields.is_empty() { pointer.const_zero() } else { body.scratch(size, largest) };
    for (ty, value, offset, size, align) in fields {
        let field = ir.offset(structure, offset);
        match body.value_type(ty) {
            Some(_) => _ = ir.store(value, field, align),
            None => ir.copy((field, align), (value, align), size, false),
        }
    }
    let ty = ir.function_type(Some(ir.int_type(32)), &[pointer, pointer], false);
    ir.call(body.runtime_function("vprintf", ty, call.span), &[values[0], structure])
}

/// Whether the literal that `pointer` names is in the constant space, as OpenCL's are.
fn is_in_constant_space(mut pointer: Expr) -> bool {
    while let ExprKind::Convert(operand) | ExprKind::AddressOf(operand) = pointer.kind {
        pointer = operand;
    }
    pointer.ty.quals.space == AddressSpace::Constant
}

/// OpenCL's function takes its format and its strings as literals in the constant space.
fn through_opencl<'a, 'c>(body: &mut Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Option<Value<'c>> {
    let ir = body.ir;
    let constant =
        |(arg, &value)| body.program.literal_text(arg).map_or(value, |text| body.literal(text, AddressSpace::Constant));
    let args: Vec<_> = call.args.iter().copied().zip(&call.values).map(constant).collect();
    let ty = ir.function_type(Some(ir.int_type(32)), &[args[0].get_type()], true);
    let printf = body.runtime_function("printf", ty, call.span);
    printf.set_call_conventions(LLVMCallConv::LLVMSPIRFUNCCallConv as u32);
    ir.call(printf, &args)
}

/// HIP's buffered form: a record of 8-byte words and whole strings, which the run time prints when the kernel ends.
/// The result is 0, or -1 if the buffer is full.
fn through_buffer<'c>(body: &mut Body<'_, '_, 'c>, format: &[u8], args: &[Value<'c>]) -> Option<Value<'c>> {
    let ir = body.ir;
    let mut fields = Vec::new();
    for (&arg, conversion) in args.iter().zip(conversions(format)) {
        fields.push((arg, (conversion == b's' && arg.is_pointer_value()).then(|| string_size(body, arg))));
    }
    let room = |size: Option<Value<'c>>| {
        size.map_or(ir.i32(8), |size| ir.binary(Op::And, ir.binary(Op::Add, size, ir.i32(7)), ir.i32(-8)))
    };
    let total = fields.iter().fold(ir.i32(RECORD_HEADER), |total, field| ir.binary(Op::Add, total, room(field.1)));
    let key = register_format(body, format);
    let (record, fits) = reserve(body, total)?;
    body.by_cases(coerce(body, fits, ir.int_type(32)), [(0, false)], true, |body, fits| {
        if !fits {
            return Some(ir.i32(-1));
        }
        ir.store(ir.binary(Op::Or, ir.binary(Op::Shl, total, ir.i32(2)), ir.i32(HAS_KEY)), record, 4);
        ir.store(key, ir.offset(record, 4), 4);
        let mut next = ir.offset(record, RECORD_HEADER as u64);
        for &(arg, size) in &fields {
            match size {
                Some(size) => {
                    let overloads = [next, arg, size].map(|value| value.get_type());
                    intrinsic::named(body, "memcpy", &overloads, &[next, arg, size]);
                }
                None => _ = ir.store(coerce(body, arg, ir.int_type(64)), next, 4),
            }
            next = ir.index(ir.int_type(8), next, room(size));
        }
        Some(ir.i32(0))
    })
}

/// The letter of the conversion that takes each argument, or `*` for one that is a width or a precision.
fn conversions(format: &[u8]) -> Vec<u8> {
    let (mut letters, mut is_inside) = (Vec::new(), false);
    for &byte in format {
        if is_inside && b"*diouxXfFeEgGaAcspn".contains(&byte) {
            letters.push(byte);
            is_inside = byte == b'*';
        } else if byte == b'%' {
            is_inside = !is_inside;
        }
    }
    letters
}

/// The length of a string with its final zero, as an `i32`.
fn string_size<'c>(body: &mut Body<'_, '_, 'c>, string: Value<'c>) -> Value<'c> {
    let (ir, byte) = (body.ir, body.ir.int_type(8));
    body.iterate(ir.i32(0), |_, at| {
        let is_end = ir.compare(IntPredicate::EQ, ir.load(byte, ir.index(byte, string, at), 1), byte.const_zero());
        (ir.binary(Op::Add, at, ir.i32(1)), is_end)
    })
}

/// Lists the format in the module's metadata, and returns the key that it has there.
fn register_format<'c>(body: &Body<'_, '_, 'c>, format: &[u8]) -> Value<'c> {
    let (context, mut hasher) = (body.ir.context, FxHasher::default());
    hasher.write(format);
    let entry = context.metadata_string(&format!("0:0:{:x},{}", hasher.finish(), String::from_utf8_lossy(format)));
    body.ir.module.add_global_metadata("llvm.printf.fmts", &context.metadata_node(&[entry.into()])).ok();
    body.ir.i64(hasher.finish() as i64)
}

/// Claims `size` bytes of the buffer if they fit. Returns their address, and whether they did.
fn reserve<'c>(body: &mut Body<'_, '_, 'c>, size: Value<'c>) -> Option<(Value<'c>, Value<'c>)> {
    let (ir, word) = (body.ir, body.ir.int_type(32));
    let buffer =
        amdgpu::launch_field(body, "amdgcn.implicitarg.ptr", HIDDEN_BUFFER, body.pointer_type(AddressSpace::Global));
    let capacity = ir.binary(Op::Sub, ir.load(word, ir.offset(buffer, 4), 4), ir.i32(BUFFER_HEADER));
    let fits = |used| ir.compare(IntPredicate::ULE, ir.binary(Op::Add, used, size), capacity);
    let access = |body: &Body<'_, '_, 'c>, access| {
        atomic::instruction(body, buffer, access, AtomicOrdering::Monotonic, Scope::Device)
    };
    let used = body.iterate(access(body, Access::Load(word))?, |body, seen| {
        let claimed = ir.select(fits(seen), ir.binary(Op::Add, seen, size), seen);
        let old = access(body, Access::Swap([seen, claimed])).unwrap_or(seen);
        (old, ir.compare(IntPredicate::EQ, old, seen))
    });
    Some((ir.index(ir.int_type(8), ir.offset(buffer, BUFFER_HEADER as u64), used), fits(used)))
}
