//! What LLVM needs once in a process.

use std::ffi::{CStr, c_char};
use std::sync::Once;
use std::{panic, slice};

use llvm_sys::support;

/// LLVM's options hold for the whole process, so these are the same for every compilation.
const PROCESS_OPTIONS: &[&CStr] = &[
    c"rcuda",
    // No GPU has a run-time library to convert between `__int128` and floating point.
    c"-expand-fp-convert-bits=64",
];

type Constructor = Option<unsafe extern "C" fn()>;

/// A linker script may put LLVM's static constructors in this section, where the loader does not run them.
#[used]
#[unsafe(link_section = "llvm_constructors")]
static NO_CONSTRUCTOR: Constructor = None;

unsafe extern "C" {
    /// The linker makes these two.
    static __start_llvm_constructors: [Constructor; 0];
    static __stop_llvm_constructors: [Constructor; 0];

    /// Declared here because our handler unwinds.
    fn LLVMInstallFatalErrorHandler(handler: extern "C-unwind" fn(*const c_char));
}

/// What unwinds from a fatal error.
pub(super) struct Fatal(pub String);

/// Makes LLVM ready, or waits for the thread that is doing so. Every compilation calls this when it first needs LLVM.
pub fn prepare_process() {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        let options: Vec<_> = PROCESS_OPTIONS.iter().map(|option| option.as_ptr()).collect();
        // SAFETY: the section holds only constructors that have not run. The strings are static, and no other thread
        // is in LLVM before this is done.
        unsafe {
            let [start, stop] = [__start_llvm_constructors.as_ptr(), __stop_llvm_constructors.as_ptr()];
            let count = (stop.addr() - start.addr()) / size_of::<Constructor>();
            slice::from_raw_parts(start, count).iter().flatten().for_each(|construct| construct());
            support::LLVMParseCommandLineOptions(options.len() as i32, options.as_ptr(), c"".as_ptr());
            LLVMInstallFatalErrorHandler(abandon);
        }
    });
}

/// LLVM ends the process if this returns. Its frames have unwind tables and no landing pads, so unwinding skips them.
extern "C-unwind" fn abandon(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) };
    panic::resume_unwind(Box::new(Fatal(reason.to_string_lossy().trim().to_owned())));
}
