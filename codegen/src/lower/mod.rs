//! From the typed tree to LLVM IR.

use inkwell::values::{FastMathFlags, FunctionValue};
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{Expr, Program, Ty};
use rcuda_targets::AddressSpace;

use crate::Options;
use crate::llvm::{Ir, Type, Value};

/// The lowering of one function.
pub struct Body<'u, 'a, 'c> {
    pub ir: &'u Ir<'c>,
    pub program: &'u Program<'a>,
    pub options: &'u Options,
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// The type of a scalar or vector as a value; `None` for `void` and for what lives in memory.
    pub fn value_type(&self, _ty: Ty<'a>) -> Option<Type<'c>> {
        todo!()
    }

    pub fn pointer_type(&self, _space: AddressSpace) -> Type<'c> {
        todo!()
    }

    /// The same address as a pointer into `space`.
    pub fn cast_pointer(&self, _pointer: Value<'c>, _space: AddressSpace) -> Value<'c> {
        todo!()
    }

    /// Converts between scalars or vectors as the source language does.
    pub fn convert(&mut self, _value: Value<'c>, _from: Ty<'a>, _to: Ty<'a>) -> Value<'c> {
        todo!()
    }

    /// A generic pointer to fresh storage in this function's frame.
    pub fn scratch(&mut self, _size: u64, _align: u64) -> Value<'c> {
        todo!()
    }

    /// The text of a string literal that has decayed to a pointer, without its final zero.
    pub fn string(&self, _expr: Expr<'a>) -> Option<&'a [u8]> {
        todo!()
    }

    /// The `i32` that `__nvvm_reflect(key)` gives.
    pub fn reflect(&mut self, _key: &[u8]) -> Value<'c> {
        todo!()
    }

    /// Declares a function that the device's run time provides, such as `vprintf`.
    pub fn external(&mut self, _name: &str, _result: Option<Type<'c>>, _params: &[Type<'c>]) -> FunctionValue<'c> {
        todo!()
    }

    /// The flags that the options allow on floating-point arithmetic.
    pub fn float_flags(&self) -> FastMathFlags {
        todo!()
    }

    /// Marks this point as never reached. What is emitted afterwards is dead.
    pub fn unreachable(&mut self) {
        todo!()
    }

    /// Fails the compilation. Lowering goes on, with any value of the right type.
    pub fn error(&mut self, _span: Span, _message: String) {
        todo!()
    }
}
