//! An IR builder over untyped values, so that one line of lowering serves scalars and vectors alike.
//!
//! Operands must suit their instruction, as in LLVM's own builder. The verifier checks that in tests.

use std::ffi::c_char;
use std::num::NonZeroU32;

use inkwell::attributes::Attribute;
use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::intrinsics::Intrinsic;
use inkwell::module::Module;
use inkwell::types::{AsTypeRef, BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType, VectorType};
use inkwell::values::{
    AsValueRef, BasicMetadataValueEnum, BasicValue, BasicValueEnum, CallSiteValue, FastMathFlags, FunctionValue,
    InstructionOpcode as Op, InstructionValue,
};
use inkwell::{FloatPredicate, IntPredicate};
use llvm_sys::core;
use llvm_sys::prelude::LLVMValueRef;

pub type Value<'c> = BasicValueEnum<'c>;
pub type Type<'c> = BasicTypeEnum<'c>;

/// The name of a value that has none, for LLVM's C interface.
pub const UNNAMED: *const c_char = c"".as_ptr();

/// Unwraps the result of inkwell's builder, which fails only when it has no position or is misused.
#[track_caller]
pub fn built<T>(result: Result<T, BuilderError>) -> T {
    result.expect("the builder is positioned and its operands are well formed")
}

pub struct Ir<'c> {
    pub context: &'c Context,
    pub module: Module<'c>,
    pub builder: Builder<'c>,
}

/// Types, constants and attributes.
impl<'c> Ir<'c> {
    pub fn int_type(&self, bits: u32) -> Type<'c> {
        let bits = NonZeroU32::new(bits).unwrap_or(NonZeroU32::MIN);
        self.context.custom_width_int_type(bits).expect("source integers are narrow enough for LLVM").into()
    }

    /// The pointer type of LLVM's address space `number`.
    pub fn pointer_type(&self, number: u32) -> Type<'c> {
        self.context.ptr_type((number as u16).into()).into()
    }

    pub fn vector_type(&self, element: Type<'c>, lanes: u32) -> Type<'c> {
        // SAFETY: the element is a live type, and the result is a vector type.
        unsafe { Type::new(core::LLVMVectorType(element.as_type_ref(), lanes)) }
    }

    pub fn function_type(&self, result: Option<Type<'c>>, params: &[Type<'c>], variadic: bool) -> FunctionType<'c> {
        let params: Vec<BasicMetadataTypeEnum> = params.iter().map(|&param| param.into()).collect();
        match result {
            Some(result) => result.fn_type(&params, variadic),
            None => self.context.void_type().fn_type(&params, variadic),
        }
    }

    /// `value`, truncated to an integer type, or in every lane of a vector of integers.
    pub fn int(&self, ty: Type<'c>, value: i128) -> Value<'c> {
        match ty {
            Type::VectorType(ty) => {
                VectorType::const_vector(&vec![self.int(ty.get_element_type(), value); ty.get_size() as usize]).into()
            }
            _ => ty.into_int_type().const_int_arbitrary_precision(&[value as u64, (value >> 64) as u64]).into(),
        }
    }

    pub fn i32(&self, value: i64) -> Value<'c> {
        self.int(self.context.i32_type().into(), value.into())
    }

    pub fn i64(&self, value: i64) -> Value<'c> {
        self.int(self.context.i64_type().into(), value.into())
    }

    pub fn bool(&self, value: bool) -> Value<'c> {
        self.int(self.context.bool_type().into(), value.into())
    }

    pub fn poison(&self, ty: Type<'c>) -> Value<'c> {
        // SAFETY: every basic type has a poison value.
        unsafe { Value::new(core::LLVMGetPoison(ty.as_type_ref())) }
    }

    pub fn undefined(&self, ty: Type<'c>) -> Value<'c> {
        // SAFETY: every basic type has an undefined value.
        unsafe { Value::new(core::LLVMGetUndef(ty.as_type_ref())) }
    }

    /// One of LLVM's own attributes, such as `nounwind`. Those without an argument take 0.
    pub fn attribute(&self, name: &str, argument: u64) -> Attribute {
        self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), argument)
    }
}

/// The zero-extended value of an integer constant of at most 64 bits.
pub fn constant(value: Value) -> Option<u64> {
    if let Value::IntValue(value) = value { value.get_zero_extended_constant() } else { None }
}

/// Instructions.
impl<'c> Ir<'c> {
    pub fn binary(&self, op: Op, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        built(self.builder.build_binop(op, left, right, ""))
    }

    /// Adds fast-math flags to a value, if it is an instruction that takes them.
    pub fn with_flags(&self, value: Value<'c>, flags: FastMathFlags) -> Value<'c> {
        if let Some(instruction) = value.as_instruction_value()
            && let Ok(old) = instruction.get_fast_math_flags()
        {
            instruction.set_fast_math_flags(old | flags).ok();
        }
        value
    }

    pub fn negate_float(&self, value: Value<'c>) -> Value<'c> {
        // SAFETY: the builder and the operand are live.
        unsafe { Value::new(core::LLVMBuildFNeg(self.builder.as_mut_ptr(), value.as_value_ref(), UNNAMED)) }
    }

    pub fn not(&self, value: Value<'c>) -> Value<'c> {
        self.binary(Op::Xor, value, self.int(value.get_type(), -1))
    }

    /// Compares integers or pointers.
    pub fn compare(&self, predicate: IntPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let (left, right) = (left.as_value_ref(), right.as_value_ref());
        // SAFETY: the builder and the operands are live.
        unsafe { Value::new(core::LLVMBuildICmp(self.builder.as_mut_ptr(), predicate.into(), left, right, UNNAMED)) }
    }

    pub fn compare_floats(&self, predicate: FloatPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let (left, right) = (left.as_value_ref(), right.as_value_ref());
        // SAFETY: the builder and the operands are live.
        unsafe { Value::new(core::LLVMBuildFCmp(self.builder.as_mut_ptr(), predicate.into(), left, right, UNNAMED)) }
    }

    /// A cast instruction, or `value` itself if it already has type `to`. A constant needs no position.
    pub fn cast(&self, op: Op, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        let (builder, value) = (self.builder.as_mut_ptr(), value.as_value_ref());
        // SAFETY: the builder and the operands are live.
        unsafe { Value::new(core::LLVMBuildCast(builder, op.into(), value, to.as_type_ref(), UNNAMED)) }
    }

    /// Extends or truncates integers.
    pub fn resize(&self, value: Value<'c>, to: Type<'c>, signed: bool) -> Value<'c> {
        let (builder, value) = (self.builder.as_mut_ptr(), value.as_value_ref());
        // SAFETY: the builder and the operands are live.
        unsafe { Value::new(core::LLVMBuildIntCast2(builder, value, to.as_type_ref(), signed.into(), UNNAMED)) }
    }

    pub fn select(&self, condition: Value<'c>, then: Value<'c>, otherwise: Value<'c>) -> Value<'c> {
        let [condition, then, otherwise] = [condition, then, otherwise].map(|value| value.as_value_ref());
        // SAFETY: the builder and the operands are live.
        unsafe { Value::new(core::LLVMBuildSelect(self.builder.as_mut_ptr(), condition, then, otherwise, UNNAMED)) }
    }

    pub fn freeze(&self, value: Value<'c>) -> Value<'c> {
        // SAFETY: the builder and the operand are live.
        unsafe { Value::new(core::LLVMBuildFreeze(self.builder.as_mut_ptr(), value.as_value_ref(), UNNAMED)) }
    }

    /// A lane of a vector, or a member of a structure or array.
    pub fn extract(&self, from: Value<'c>, index: u32) -> Value<'c> {
        built(match from {
            Value::VectorValue(from) => {
                self.builder.build_extract_element(from, self.i32(index.into()).into_int_value(), "")
            }
            Value::ArrayValue(from) => self.builder.build_extract_value(from, index, ""),
            _ => self.builder.build_extract_value(from.into_struct_value(), index, ""),
        })
    }

    /// A vector, structure or array of type `ty` with these members.
    pub fn assemble(&self, ty: Type<'c>, members: impl IntoIterator<Item = Value<'c>>) -> Value<'c> {
        let builder = self.builder.as_mut_ptr();
        let insert = |whole: LLVMValueRef, (index, member): (u32, Value)| {
            let (member, lane) = (member.as_value_ref(), self.i32(index.into()).as_value_ref());
            // SAFETY: the builder and the operands are live.
            unsafe {
                if ty.is_vector_type() {
                    core::LLVMBuildInsertElement(builder, whole, member, lane, UNNAMED)
                } else {
                    core::LLVMBuildInsertValue(builder, whole, member, index, UNNAMED)
                }
            }
        };
        // SAFETY: each insertion yields a value of type `ty`.
        unsafe { Value::new((0..).zip(members).fold(self.poison(ty).as_value_ref(), insert)) }
    }

    pub fn load(&self, ty: Type<'c>, pointer: Value<'c>, align: u64) -> Value<'c> {
        let value = built(self.builder.build_load(ty, pointer.into_pointer_value(), ""));
        // SAFETY: the value is a load.
        unsafe { core::LLVMSetAlignment(value.as_value_ref(), align as u32) };
        value
    }

    pub fn store(&self, value: Value<'c>, pointer: Value<'c>, align: u64) -> InstructionValue<'c> {
        let store = built(self.builder.build_store(pointer.into_pointer_value(), value));
        // SAFETY: the instruction is a store.
        unsafe { core::LLVMSetAlignment(store.as_value_ref(), align as u32) };
        store
    }

    /// The address `index` elements after `pointer`, within the same object. Constants need no position.
    pub fn index(&self, element: Type<'c>, pointer: Value<'c>, index: Value<'c>) -> Value<'c> {
        // Home-made `offsetof` steps from the null pointer, where there is no object.
        let build =
            if pointer.into_pointer_value().is_null() { core::LLVMBuildGEP2 } else { core::LLVMBuildInBoundsGEP2 };
        let (builder, element, mut index) = (self.builder.as_mut_ptr(), element.as_type_ref(), index.as_value_ref());
        // SAFETY: the builder and the operands are live, and one index suits any sized element type.
        unsafe { Value::new(build(builder, element, pointer.as_value_ref(), &mut index, 1, UNNAMED)) }
    }

    /// The address `bytes` after `pointer`, within the same object.
    pub fn offset(&self, pointer: Value<'c>, bytes: u64) -> Value<'c> {
        if bytes == 0 { pointer } else { self.index(self.context.i8_type().into(), pointer, self.i64(bytes as i64)) }
    }

    pub fn call_site(&self, ty: FunctionType<'c>, callee: Value<'c>, args: &[Value<'c>]) -> CallSiteValue<'c> {
        let args: Vec<BasicMetadataValueEnum> = args.iter().map(|&arg| arg.into()).collect();
        built(self.builder.build_indirect_call(ty, callee.into_pointer_value(), &args, ""))
    }

    /// Calls a function and returns its result, if it has one.
    pub fn call(&self, function: FunctionValue<'c>, args: &[Value<'c>]) -> Option<Value<'c>> {
        let site = self.call_site(function.get_type(), function.as_global_value().as_pointer_value().into(), args);
        site.set_call_convention(function.get_call_conventions());
        site.try_as_basic_value().basic()
    }

    /// Declares an intrinsic by its name without suffixes. `overloads` are the types that the suffixes would name.
    pub fn find_intrinsic(&self, name: &str, overloads: &[Type<'c>]) -> Option<FunctionValue<'c>> {
        Intrinsic::find(name)?.get_declaration(&self.module, overloads)
    }

    /// Calls an intrinsic that LLVM is known to have.
    pub fn intrinsic(&self, name: &str, overloads: &[Type<'c>], args: &[Value<'c>]) -> Option<Value<'c>> {
        self.call(self.find_intrinsic(name, overloads).unwrap_or_else(|| panic!("LLVM has no {name}")), args)
    }

    /// Calls inline assembly, whose text and constraints are in LLVM's syntax.
    pub fn assembly(
        &self,
        text: &str,
        constraints: &str,
        is_volatile: bool,
        result: Option<Type<'c>>,
        args: &[Value<'c>],
    ) -> CallSiteValue<'c> {
        let ty = self.function_type(result, &args.iter().map(Value::get_type).collect::<Vec<_>>(), false);
        let code = self.context.create_inline_asm(ty, text.into(), constraints.into(), is_volatile, false, None, false);
        self.call_site(ty, code.into(), args)
    }
}
