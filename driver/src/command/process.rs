//! Starting and ending the process, which for a small kernel takes as long as compiling it.

use std::thread;

/// This replaces `malloc` too. With it, LLVM's instructions lie closer together.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// With the unwinder in the command, the loader has one library less to open.
#[link(name = "gcc_eh", kind = "static", modifiers = "+whole-archive,-bundle")]
unsafe extern "C" {}

/// Makes LLVM ready while the front end works. If there is no thread to be had, the first compilation does it.
pub fn start() {
    survive_file_size_limit();
    _ = rcuda_codegen::spawn_apart(rcuda_codegen::prepare_process, |work| thread::Builder::new().spawn(work));
}

/// Makes a write past `ulimit -f` fail like any other, where `SIGXFSZ` would end the process.
/// The signal is caught and not ignored, since a child would inherit that.
fn survive_file_size_limit() {
    extern "C" fn carry_on(_: libc::c_int) {}
    let handler: extern "C" fn(libc::c_int) = carry_on;
    // SAFETY: a handler that does nothing may run at any time.
    unsafe { libc::signal(libc::SIGXFSZ, handler as libc::sighandler_t) };
}

/// Ends the process without running LLVM's static destructors, whose constructors may still be at work.
/// All output must have been flushed.
pub fn end(has_succeeded: bool) -> ! {
    // SAFETY: this has no conditions.
    unsafe { libc::_exit((!has_succeeded).into()) }
}
