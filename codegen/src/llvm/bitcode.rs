//! Bitcode, of which only the functions that are needed are read.

use std::mem::ManuallyDrop;
use std::ptr;

use inkwell::module::Module;
use llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};
use llvm_sys::{bit_reader, core, linker};
use rustc_hash::FxHashSet;

use super::machine::contents;
use super::{Ir, Node, Reports, session};

// See `lazy.cpp`.
unsafe extern "C-unwind" {
    fn rcuda_load_body(function: LLVMValueRef) -> bool;
    fn rcuda_forget_body(function: LLVMValueRef);
    fn rcuda_load_without(module: LLVMModuleRef, symbols: *mut LLVMValueRef, count: usize) -> bool;
}

impl Ir<'_> {
    pub fn bitcode(&self) -> Vec<u8> {
        contents(&self.module.write_bitcode_to_memory())
    }

    /// # Safety
    /// The bytes must outlive the module, which is the caller's.
    unsafe fn read_lazily(&self, bitcode: &[u8]) -> Option<LLVMModuleRef> {
        let mut module = ptr::null_mut();
        // SAFETY: the module takes the buffer, which only borrows the bytes.
        unsafe {
            let buffer =
                core::LLVMCreateMemoryBufferWithMemoryRange(bitcode.as_ptr().cast(), bitcode.len(), c"".as_ptr(), 0);
            (bit_reader::LLVMGetBitcodeModuleInContext2(self.context.raw(), buffer, &mut module) == 0).then_some(module)
        }
    }

    /// Reads from a library of `linkonce_odr` definitions just those that the module needs.
    pub fn link(&self, bitcode: &[u8]) -> Result<(), String> {
        // SAFETY: the linker takes the library, and is done with it when it returns.
        let is_linked = unsafe {
            self.read_lazily(bitcode).is_some_and(|it| linker::LLVMLinkModules2(self.module.as_mut_ptr(), it) == 0)
        };
        if is_linked { Ok(()) } else { Err("the maths library could not be linked".into()) }
    }

    /// Of a lazy module's [`Self::symbols`], reads those at these places and erases the others, which they must not use.
    pub fn keep_only(&self, places: &[usize]) -> bool {
        let places = FxHashSet::from_iter(places);
        let others = self.symbols().enumerate().filter(|(place, _)| !places.contains(place));
        let mut others = Vec::from_iter(others.map(|(_, symbol)| symbol.0));
        // SAFETY: the symbols are the module's, and come with their number.
        unsafe { rcuda_load_without(self.module.as_mut_ptr(), others.as_mut_ptr(), others.len()) }
    }
}

/// Runs `work` in a session of its own, on a module whose functions have no blocks until they are read. `None` if
/// anything fails.
pub fn lazy_session<T>(bitcode: &[u8], work: impl FnOnce(&Ir) -> Option<T>) -> Option<T> {
    let run = |empty: &Ir, reports: &Reports| {
        // SAFETY: the module is dropped here, or after a fatal error leaked with its context.
        let module = unsafe { Module::new(empty.read_lazily(bitcode)?) };
        let ir = ManuallyDrop::new(Ir { context: empty.context, module, builder: empty.context.create_builder() });
        let result = work(&ir);
        drop(ManuallyDrop::into_inner(ir));
        result.filter(|_| reports.check().is_ok())
    };
    session(false, false, run).ok().flatten()
}

impl Node<'_> {
    /// Reads the body of a function of a lazy module, and says whether that worked.
    pub fn load_body(self) -> bool {
        // SAFETY: only a live function is asked.
        self.as_function().is_some() && unsafe { rcuda_load_body(self.0) }
    }

    /// Erases the blocks and instructions of a function of a lazy module.
    pub fn forget_body(self) {
        assert!(self.as_function().is_some());
        // SAFETY: the function is live, and nothing outside it refers to its blocks.
        unsafe { rcuda_forget_body(self.0) }
    }
}
