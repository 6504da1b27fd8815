//! One use of LLVM that can neither print nor end the process.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};

use inkwell::context::Context;
use llvm_sys::prelude::LLVMDiagnosticInfoRef;
use llvm_sys::{LLVMDiagnosticSeverity, core};

use super::Ir;
use super::process::{Fatal, prepare_process};

/// The errors that LLVM has reported and gone on from.
#[derive(Default)]
pub struct Reports(RefCell<Vec<String>>);

impl Reports {
    /// Fails with the errors so far, if there are any.
    pub fn check(&self) -> Result<(), Vec<String>> {
        let errors = self.0.take();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}

/// Runs `work` with an empty module. A fatal error in LLVM gives its message instead.
///
/// LLVM's objects may be inconsistent after that, so they are then leaked. With `leaks` they always are, which
/// saves time in a process that is about to end.
pub fn session<T>(keeps_names: bool, leaks: bool, work: impl FnOnce(&Ir, &Reports) -> T) -> Result<T, String> {
    prepare_process();
    let run = || {
        let reports = Reports::default();
        let context = ManuallyDrop::new(Context::create());
        // SAFETY: the context is live, and is not used once `reports` is gone.
        unsafe {
            core::LLVMContextSetDiscardValueNames(context.raw(), (!keeps_names).into());
            core::LLVMContextSetDiagnosticHandler(context.raw(), Some(record), (&raw const reports).cast_mut().cast());
        }
        let (module, builder) = (context.create_module(""), context.create_builder());
        let ir = ManuallyDrop::new(Ir { context: &context, module, builder });
        let result = work(&ir, &reports);
        if !leaks {
            drop(ManuallyDrop::into_inner(ir));
            drop(ManuallyDrop::into_inner(context));
        }
        result
    };
    panic::catch_unwind(AssertUnwindSafe(run)).map_err(|payload| match payload.downcast::<Fatal>() {
        Ok(fatal) => fatal.0,
        Err(panic) => panic::resume_unwind(panic),
    })
}

extern "C" fn record(diagnostic: LLVMDiagnosticInfoRef, reports: *mut c_void) {
    // SAFETY: `session` installed this handler with its own reports, and the description is ours to free.
    unsafe {
        if matches!(core::LLVMGetDiagInfoSeverity(diagnostic), LLVMDiagnosticSeverity::LLVMDSError) {
            let text = core::LLVMGetDiagInfoDescription(diagnostic);
            (*reports.cast::<Reports>()).0.borrow_mut().push(CStr::from_ptr(text).to_string_lossy().trim().to_owned());
            core::LLVMDisposeMessage(text);
        }
    }
}
