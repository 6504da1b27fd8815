//! The less common ways of building and changing a module.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::module::Linkage;
use inkwell::types::{AnyType, AsTypeRef, VectorType};
use inkwell::values::{ArrayValue, AsValueRef, CallSiteValue, InstructionValue};
use llvm_sys::{core, target};

use super::{Ir, Type, Value, built};

/// The widest load or store, in bytes.
pub const VECTOR_WIDTH: u64 = 16;

/// The alignment of an address `offset` bytes, or any multiple of that, after one aligned to `align`.
pub fn align_after(align: u64, offset: u64) -> u64 {
    1 << (align | offset).trailing_zeros()
}

/// The value that an instruction yields.
pub fn result_of(instruction: InstructionValue) -> Value {
    // SAFETY: the instruction is live, and inkwell checks that its type is a basic one.
    unsafe { Value::new(instruction.as_value_ref()) }
}

/// False only for a call to inline assembly that is not volatile.
pub fn has_side_effects(call: CallSiteValue) -> bool {
    // SAFETY: the call is live, and only inline assembly is asked about its effects.
    unsafe {
        let assembly = core::LLVMIsAInlineAsm(core::LLVMGetCalledValue(call.as_value_ref()));
        assembly.is_null() || core::LLVMGetInlineAsmHasSideEffects(assembly) != 0
    }
}

impl<'c> Ir<'c> {
    pub fn array_type(&self, element: Type<'c>, count: u64) -> Type<'c> {
        // SAFETY: the element type is live.
        unsafe { Type::new(core::LLVMArrayType2(element.as_type_ref(), count)) }
    }

    pub fn bytes_type(&self, count: u64) -> Type<'c> {
        self.array_type(self.int_type(8), count)
    }

    pub fn bit_width(&self, ty: Type<'c>) -> u64 {
        // SAFETY: the module and the type are live, and basic types have a size.
        unsafe {
            target::LLVMSizeOfTypeInBits(target::LLVMGetModuleDataLayout(self.module.as_mut_ptr()), ty.as_type_ref())
        }
    }

    /// `value`, rounded to a floating-point type, or in every lane of a vector of such.
    pub fn float(&self, ty: Type<'c>, value: f64) -> Value<'c> {
        match ty {
            Type::VectorType(ty) => {
                VectorType::const_vector(&vec![self.float(ty.get_element_type(), value); ty.get_size() as usize]).into()
            }
            _ => ty.into_float_type().const_float(value).into(),
        }
    }

    /// An attribute that names a type, such as `byval`.
    pub fn type_attribute(&self, name: &str, ty: Type<'c>) -> Attribute {
        self.context.create_type_attribute(Attribute::get_named_enum_kind_id(name), ty.as_any_type_enum())
    }

    pub fn allocate(&self, ty: Type<'c>, align: u64) -> InstructionValue<'c> {
        let slot = built(self.builder.build_alloca(ty, "")).as_instruction().expect("an alloca is an instruction");
        slot.set_alignment(align as u32).ok();
        slot
    }

    /// Copies between two objects that are the same or disjoint, each given with its alignment.
    pub fn copy(&self, to: (Value<'c>, u64), from: (Value<'c>, u64), size: u64, is_volatile: bool) {
        let overloads = [to.0.get_type(), from.0.get_type(), self.int_type(64)];
        let args = [to.0, from.0, self.i64(size as i64), self.bool(is_volatile)];
        self.memory_intrinsic("llvm.memcpy", &overloads, &args, &[to.1, from.1]);
    }

    /// Fills an object with zeros.
    pub fn clear(&self, pointer: Value<'c>, align: u64, size: u64, is_volatile: bool) {
        let args = [pointer, self.int_type(8).const_zero(), self.i64(size as i64), self.bool(is_volatile)];
        self.memory_intrinsic("llvm.memset", &[pointer.get_type(), self.int_type(64)], &args, &[align]);
    }

    fn memory_intrinsic(&self, name: &str, overloads: &[Type<'c>], args: &[Value<'c>], aligns: &[u64]) {
        let function = self.find_intrinsic(name, overloads).expect("LLVM has the memory intrinsics");
        let site = self.call_site(function.get_type(), function.as_global_value().as_pointer_value().into(), args);
        for (index, &align) in (0..).zip(aligns) {
            site.add_attribute(AttributeLoc::Param(index), self.attribute("align", align));
        }
    }

    /// Redirects one successor of a block's terminator.
    pub fn set_successor(&self, block: BasicBlock<'c>, number: u32, target: BasicBlock<'c>) {
        let terminator = block.get_terminator().expect("the block is terminated").as_value_ref();
        // SAFETY: the terminator is live, and the successor's number is checked.
        unsafe {
            assert!(number < core::LLVMGetNumSuccessors(terminator));
            core::LLVMSetSuccessor(terminator, number, target.as_mut_ptr());
        }
    }

    /// Deletes an empty block that nothing jumps to, and that the caller then forgets.
    pub fn delete_unused_block(&self, block: BasicBlock<'c>) {
        self.builder.clear_insertion_position();
        // SAFETY: nothing in the module refers to the block.
        unsafe { core::LLVMDeleteBasicBlock(block.as_mut_ptr()) }
    }

    /// Protects symbols, given as constant pointers of one type, from being removed as unused.
    pub fn keep(&self, symbols: &[Value<'c>]) {
        let Some(first) = symbols.first() else { return };
        // SAFETY: the values are constants of the element type.
        let list = unsafe { ArrayValue::new_const_array(&first.get_type(), symbols) };
        let variable = self.module.add_global(list.get_type(), None, "llvm.compiler.used");
        variable.set_initializer(&list);
        variable.set_linkage(Linkage::Appending);
        variable.set_section(Some("llvm.metadata"));
    }
}
