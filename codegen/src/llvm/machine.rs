//! The target machine, and the calls that run passes and may therefore meet a fatal error.

use std::ffi::{CString, c_char};
use std::ptr;

use inkwell::OptimizationLevel;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{CodeModel, RelocMode, Target, TargetData, TargetMachine, TargetTriple};
use inkwell::values::{AsValueRef, FunctionValue};
use llvm_sys::error::{LLVMConsumeError, LLVMErrorRef};
use llvm_sys::prelude::{LLVMMemoryBufferRef, LLVMModuleRef, LLVMValueRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;
use llvm_sys::transforms::pass_builder::LLVMPassBuilderOptionsRef;
use llvm_sys::{bit_reader, core, linker};

use super::Ir;

// Declared here because a fatal error unwinds through them.
unsafe extern "C-unwind" {
    fn LLVMRunPasses(
        module: LLVMModuleRef,
        passes: *const c_char,
        machine: LLVMTargetMachineRef,
        options: LLVMPassBuilderOptionsRef,
    ) -> LLVMErrorRef;

    fn LLVMRunPassesOnFunction(
        function: LLVMValueRef,
        passes: *const c_char,
        machine: LLVMTargetMachineRef,
        options: LLVMPassBuilderOptionsRef,
    ) -> LLVMErrorRef;

    /// See `emit.cpp`.
    fn rcuda_emit(
        machine: LLVMTargetMachineRef,
        module: LLVMModuleRef,
        is_object: bool,
        omitted: *const u8,
        omitted_length: usize,
    ) -> LLVMMemoryBufferRef;
}

type Runner<T> =
    unsafe extern "C-unwind" fn(*mut T, *const c_char, LLVMTargetMachineRef, LLVMPassBuilderOptionsRef) -> LLVMErrorRef;

pub struct Machine {
    /// LLVM knows no machine for SPIR-V, and optimises for none.
    inner: Option<TargetMachine>,
    optimises: bool,
}

impl Machine {
    /// The back end must be initialised. `level` is as in `-O`.
    pub fn new(target: &rcuda_targets::Target, level: u8) -> Result<Self, String> {
        let optimises = level > 0;
        if target.triple().is_spirv() {
            return Ok(Self { inner: None, optimises });
        }
        let (processor, features) = (target.name(), &target.llvm_features());
        let level = match level {
            0 => OptimizationLevel::None,
            1 | 2 => OptimizationLevel::Default,
            _ => OptimizationLevel::Aggressive,
        };
        let triple = TargetTriple::create(target.triple().name());
        let target = Target::from_triple(&triple).map_err(|error| error.to_string())?;
        let machine =
            target.create_target_machine(&triple, processor, features, level, RelocMode::PIC, CodeModel::Default);
        let inner = Some(machine.ok_or_else(|| format!("LLVM has no machine for {processor}"))?);
        Ok(Self { inner, optimises })
    }

    pub fn optimises(&self) -> bool {
        self.optimises
    }

    /// Gives an empty module the triple and the data layout of this machine's target.
    pub fn adopt(&self, module: &Module, target: &rcuda_targets::Target) {
        let data =
            self.inner.as_ref().map_or_else(|| TargetData::create(target.data_layout()), |it| it.get_target_data());
        module.set_triple(&TargetTriple::create(target.triple().name()));
        module.set_data_layout(&data.get_data_layout());
    }

    fn raw(&self) -> LLVMTargetMachineRef {
        self.inner.as_ref().map_or(ptr::null_mut(), TargetMachine::as_mut_ptr)
    }

    /// Runs a pipeline, written as for `opt -passes`.
    pub fn run(&self, module: &Module, passes: &str) -> Result<(), String> {
        self.run_with(LLVMRunPasses, module.as_mut_ptr(), passes)
    }

    /// Runs a pipeline of function passes on one definition.
    pub fn run_on(&self, function: FunctionValue, passes: &str) -> Result<(), String> {
        self.run_with(LLVMRunPassesOnFunction, function.as_value_ref(), passes)
    }

    fn run_with<T>(&self, runner: Runner<T>, subject: *mut T, passes: &str) -> Result<(), String> {
        let text = CString::new(passes).map_err(|error| error.to_string())?;
        let options = PassBuilderOptions::create();
        // SAFETY: both callers give a live subject, the other arguments are live too, and an error is ours to free.
        unsafe {
            let error = runner(subject, text.as_ptr(), self.raw(), options.as_mut_ptr());
            if !error.is_null() {
                LLVMConsumeError(error);
                return Err(format!("LLVM refused the pipeline {passes}"));
            }
        }
        Ok(())
    }

    /// Assembly text, or with `is_object` a relocatable object. Each of `omitted` lists passes that are not to run.
    pub fn emit(&self, module: &Module, is_object: bool, omitted: &[&str]) -> Result<Vec<u8>, String> {
        let (machine, omitted) =
            (self.inner.as_ref().ok_or("LLVM has no code generator for the target")?, omitted.join(" "));
        // SAFETY: the machine and the module are live, the names come with their length, and the buffer is ours.
        unsafe {
            let output =
                rcuda_emit(machine.as_mut_ptr(), module.as_mut_ptr(), is_object, omitted.as_ptr(), omitted.len());
            if output.is_null() {
                Err("the target has no such output".into())
            } else {
                Ok(contents(&MemoryBuffer::new(output)))
            }
        }
    }
}

/// Exactly the bytes of a buffer. inkwell's slice also holds the terminator after them.
fn contents(buffer: &MemoryBuffer) -> Vec<u8> {
    let buffer = buffer.as_mut_ptr();
    // SAFETY: the buffer is live, and LLVM gives its extent.
    unsafe {
        std::slice::from_raw_parts(core::LLVMGetBufferStart(buffer).cast(), core::LLVMGetBufferSize(buffer)).to_vec()
    }
}

impl Ir<'_> {
    pub fn bitcode(&self) -> Vec<u8> {
        contents(&self.module.write_bitcode_to_memory())
    }

    /// Reads from a library of `linkonce_odr` definitions just those that the module needs.
    pub fn link(&self, bitcode: &'static [u8]) -> Result<(), String> {
        let mut library = ptr::null_mut();
        // SAFETY: the bytes outlive the buffer. The lazy module takes the buffer, and the linker takes that module.
        let has_failed = unsafe {
            let buffer =
                core::LLVMCreateMemoryBufferWithMemoryRange(bitcode.as_ptr().cast(), bitcode.len(), c"".as_ptr(), 0);
            bit_reader::LLVMGetBitcodeModuleInContext2(self.context.raw(), buffer, &mut library) != 0
                || linker::LLVMLinkModules2(self.module.as_mut_ptr(), library) != 0
        };
        if has_failed { Err("the maths library could not be linked".into()) } else { Ok(()) }
    }
}
