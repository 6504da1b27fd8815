//! NVRTC's C interface over rcuda. `include/nvrtc.h` documents each function.
//!
//! This file only crosses the boundary: it checks pointers, and lets no panic reach the caller.

mod options;
mod pointers;
mod program;
mod status;
mod timing;

use std::ffi::{CStr, OsStr, c_char, c_int, c_uint, c_void};
use std::os::unix::ffi::OsStrExt;
use std::panic::{self, AssertUnwindSafe};
use std::ptr;
use std::sync::{Mutex, PoisonError};

use pointers::{Out, Text, Texts};
use program::Program;
use status::{Failure, Status};

/// The release of NVRTC whose interface this is.
const VERSION: (c_int, c_int) = (13, 5);

/// The lock is for clients that read one program's results from several threads.
type Handle<'a> = Option<&'a Mutex<Program>>;

fn call(work: impl FnOnce() -> Status) -> c_int {
    let status = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Failure::Internal));
    status.map_or_else(|failure| failure as c_int, |()| 0)
}

fn with(program: Handle, work: impl FnOnce(&mut Program) -> Status) -> c_int {
    call(|| work(&mut program.ok_or(Failure::InvalidProgram)?.lock().unwrap_or_else(PoisonError::into_inner)))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetErrorString(result: c_int) -> *const c_char {
    status::name(result).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcVersion(major: Out<c_int>, minor: Out<c_int>) -> c_int {
    call(|| major.set(VERSION.0).and(minor.set(VERSION.1)))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetNumSupportedArchs(count: Out<c_int>) -> c_int {
    call(|| count.set(options::architectures().len() as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetSupportedArchs(numbers: Out<c_int>) -> c_int {
    call(|| numbers.fill(&[&Vec::from_iter(options::architectures().into_iter().map(c_int::from))]))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcCreateProgram(
    program: Out<*mut Mutex<Program>>,
    source: Text,
    name: Text,
    header_count: c_int,
    headers: Texts,
    header_names: Texts,
) -> c_int {
    call(|| {
        if program.is_null() {
            return Err(Failure::InvalidProgram);
        }
        let named = header_names.bytes(header_count)?.into_iter().zip(headers.bytes(header_count)?);
        let headers = named.map(|(name, text)| (String::from_utf8_lossy(name).into(), text.into())).collect();
        let name = OsStr::from_bytes(name.bytes().unwrap_or_default());
        let created = Program::new(name.into(), source.bytes()?.into(), headers);
        program.set(Box::into_raw(Box::new(Mutex::new(created))))
    })
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcDestroyProgram(program: Option<&mut Option<Box<Mutex<Program>>>>) -> c_int {
    call(|| program.and_then(Option::take).map(drop).ok_or(Failure::InvalidProgram))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcCompileProgram(program: Handle, option_count: c_int, options: Texts) -> c_int {
    let failure = if option_count < 0 { Failure::InvalidInput } else { Failure::InvalidOption };
    with(program, |program| program.compile(&options.bytes(option_count).or(Err(failure))?))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcAddNameExpression(program: Handle, expression: Text) -> c_int {
    with(program, |program| program.add_name_expression(&expression.string()?))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetLoweredName(program: Handle, expression: Text, symbol: Out<*const c_char>) -> c_int {
    with(program, |program| {
        let found = program.lowered_name(&expression.string()?);
        symbol.set(found.map_or(ptr::null(), CStr::as_ptr)).and(found.map(drop))
    })
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcSetFlowCallback(
    program: Handle,
    callback: Option<extern "C" fn(*mut c_void, *mut c_void) -> c_int>,
    payload: *mut c_void,
) -> c_int {
    with(program, |program| {
        let callback = callback.ok_or(Failure::InvalidInput)?;
        program.cancels = Some(Box::new(move || callback(payload, ptr::null_mut()) == 1));
        Ok(())
    })
}

/// Defines the two functions that fetch one of a program's results. `$end` follows it, and counts in its size.
macro_rules! result {
    ($size:ident, $get:ident, $end:literal, $bytes:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn $size(program: Handle, size: Out<usize>) -> c_int {
            let bytes: fn(&mut Program) -> Status<&[u8]> = $bytes;
            with(program, |program| size.set(bytes(program)?.len() + $end.len()))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $get(program: Handle, buffer: Out<u8>) -> c_int {
            let bytes: fn(&mut Program) -> Status<&[u8]> = $bytes;
            with(program, |program| buffer.fill(&[bytes(program)?, $end]))
        }
    };
}

result!(nvrtcGetProgramLogSize, nvrtcGetProgramLog, b"\0", |program| Ok(program.log()));
result!(nvrtcGetPTXSize, nvrtcGetPTX, b"\0", |program| Ok(program.ptx()));
result!(nvrtcGetCUBINSize, nvrtcGetCUBIN, b"", Program::cubin);
// The options that ask for these are refused, and without them NVRTC's are empty too. NVVM is LTO IR's old name.
result!(nvrtcGetLTOIRSize, nvrtcGetLTOIR, b"", |_| Ok(&[]));
result!(nvrtcGetNVVMSize, nvrtcGetNVVM, b"", |_| Ok(&[]));
result!(nvrtcGetOptiXIRSize, nvrtcGetOptiXIR, b"", |_| Ok(&[]));
result!(nvrtcGetTileIRSize, nvrtcGetTileIR, b"", |_| Ok(&[]));

// NVRTC may always choose to make no precompiled header, and rcuda always does.

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetPCHCreateStatus(program: Handle) -> c_int {
    with(program, |_| Err(Failure::NoPchAttempted))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetPCHHeapSizeRequired(program: Handle, size: Out<usize>) -> c_int {
    with(program, |_| size.set(0))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetPCHHeapSize(size: Out<usize>) -> c_int {
    call(|| size.set(0))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcSetPCHHeapSize(_size: usize) -> c_int {
    0
}

// The headers are built in, so there is no bundle, and nothing to install or remove.

/// `nvrtcBundledHeadersInfo`
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Bundle {
    is_available: c_int,
    sizes: [usize; 2],
    cuda_version: [c_int; 2],
    file_count: c_uint,
}

fn with_error_log(error_log: Out<*const c_char>, status: Status) -> c_int {
    // The log is optional.
    _ = error_log.set(if status.is_ok() { ptr::null() } else { c"a pointer is null".as_ptr() });
    call(|| status)
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetBundledHeadersInfo(bundle: Out<Bundle>, error_log: Out<*const c_char>) -> c_int {
    with_error_log(error_log, bundle.set(Bundle::default()))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcInstallBundledHeaders(folder: Text, _flags: c_uint, error_log: Out<*const c_char>) -> c_int {
    with_error_log(error_log, folder.bytes().map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcRemoveBundledHeaders(folder: Text, error_log: Out<*const c_char>) -> c_int {
    with_error_log(error_log, folder.bytes().map(drop))
}
