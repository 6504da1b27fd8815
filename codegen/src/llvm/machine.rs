//! The target machine, and the calls that run passes and may therefore meet a fatal error.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use inkwell::OptimizationLevel;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::{CodeModel, RelocMode, Target, TargetData, TargetMachine, TargetTriple};
use inkwell::values::{AsValueRef, FunctionValue};
use llvm_sys::core;
use llvm_sys::prelude::{LLVMMemoryBufferRef, LLVMModuleRef, LLVMValueRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;

// See `passes.cpp` and `emit.cpp`. A fatal error unwinds through these.
unsafe extern "C-unwind" {
    fn rcuda_new_optimiser(machine: LLVMTargetMachineRef) -> *mut c_void;
    fn rcuda_delete_optimiser(optimiser: *mut c_void);

    fn rcuda_optimise(
        optimiser: *mut c_void,
        module: LLVMModuleRef,
        function: LLVMValueRef,
        passes: *const u8,
        length: usize,
    ) -> bool;

    fn rcuda_emit(
        machine: LLVMTargetMachineRef,
        module: LLVMModuleRef,
        is_object: bool,
        omitted: *const u8,
        omitted_length: usize,
    ) -> LLVMMemoryBufferRef;
}

thread_local! {
    /// The machine of this thread's last compilation. Making one takes longer than compiling a small kernel.
    static SPARE: Cell<Option<Machine>> = const { Cell::new(None) };
}

pub struct Machine {
    /// The triple, the processor, the features and the level that it was made for.
    purpose: (&'static str, &'static str, String, u8),
    /// LLVM knows no machine for SPIR-V, and optimises for none.
    inner: Option<TargetMachine>,
    layout: TargetData,
    optimiser: *mut c_void,
    /// LLVM's code generator leaves names and state in a machine.
    has_emitted: Cell<bool>,
}

impl Machine {
    /// The back end must be initialised. `level` is as in `-O`.
    pub fn new(target: &rcuda_targets::Target, level: u8) -> Result<Self, String> {
        let purpose = (target.triple().name(), target.name(), target.llvm_features(), level);
        if let Some(spare) = SPARE.try_with(Cell::take).ok().flatten().filter(|spare| spare.purpose == purpose) {
            return Ok(spare);
        }
        let inner = if target.triple().is_spirv() { None } else { Some(create(&purpose)?) };
        let layout = inner.as_ref().map_or_else(|| TargetData::create(target.data_layout()), |it| it.get_target_data());
        // SAFETY: the machine, if any, lives until the optimiser has been deleted.
        let optimiser =
            unsafe { rcuda_new_optimiser(inner.as_ref().map_or(ptr::null_mut(), TargetMachine::as_mut_ptr)) };
        Ok(Self { purpose, inner, layout, optimiser, has_emitted: Cell::new(false) })
    }

    /// Keeps the machine for this thread's next compilation, if it is as good as new.
    pub fn release(self) {
        if !self.has_emitted.get() {
            _ = SPARE.try_with(|spare| spare.set(Some(self)));
        }
    }

    pub fn layout(&self) -> &TargetData {
        &self.layout
    }

    /// As in `-O`.
    pub fn level(&self) -> u8 {
        self.purpose.3
    }

    /// Gives an empty module the triple and the data layout of this machine's target.
    pub fn adopt(&self, module: &Module) {
        module.set_triple(&TargetTriple::create(self.purpose.0));
        module.set_data_layout(&self.layout.get_data_layout());
    }

    /// Runs a pipeline, written as for `opt -passes`.
    pub fn run(&self, module: &Module, passes: &str) -> Result<(), String> {
        self.optimise(module.as_mut_ptr(), ptr::null_mut(), passes)
    }

    /// Runs a pipeline of function passes on one definition.
    pub fn run_on(&self, function: FunctionValue, passes: &str) -> Result<(), String> {
        self.optimise(ptr::null_mut(), function.as_value_ref(), passes)
    }

    fn optimise(&self, module: LLVMModuleRef, function: LLVMValueRef, passes: &str) -> Result<(), String> {
        // SAFETY: each caller gives one live subject, and the text comes with its length.
        let is_valid = unsafe { rcuda_optimise(self.optimiser, module, function, passes.as_ptr(), passes.len()) };
        is_valid.ok_or_else(|| format!("LLVM refused the pipeline {passes}"))
    }

    /// Assembly text, or with `is_object` a relocatable object. Each of `omitted` lists passes that are not to run.
    pub fn emit(&self, module: &Module, is_object: bool, omitted: &[&str]) -> Result<Vec<u8>, String> {
        let (machine, omitted) =
            (self.inner.as_ref().ok_or("LLVM has no code generator for the target")?, omitted.join(" "));
        self.has_emitted.set(true);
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

impl Drop for Machine {
    fn drop(&mut self) {
        // After a fatal error, the optimiser may hold analyses of IR that is in no state to be read.
        if !std::thread::panicking() {
            // SAFETY: the optimiser is this machine's alone.
            unsafe { rcuda_delete_optimiser(self.optimiser) }
        }
    }
}

fn create((triple, processor, features, level): &(&str, &str, String, u8)) -> Result<TargetMachine, String> {
    let level = match level {
        0 => OptimizationLevel::None,
        1 | 2 => OptimizationLevel::Default,
        _ => OptimizationLevel::Aggressive,
    };
    let triple = TargetTriple::create(triple);
    let target = Target::from_triple(&triple).map_err(|error| error.to_string())?;
    let machine = target.create_target_machine(&triple, processor, features, level, RelocMode::PIC, CodeModel::Default);
    machine.ok_or_else(|| format!("LLVM has no machine for {processor}"))
}

/// Exactly the bytes of a buffer. inkwell's slice also holds the terminator after them.
pub(super) fn contents(buffer: &MemoryBuffer) -> Vec<u8> {
    let buffer = buffer.as_mut_ptr();
    // SAFETY: the buffer is live, and LLVM gives its extent.
    unsafe {
        std::slice::from_raw_parts(core::LLVMGetBufferStart(buffer).cast(), core::LLVMGetBufferSize(buffer)).to_vec()
    }
}
