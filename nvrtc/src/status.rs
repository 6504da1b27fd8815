//! `nvrtcResult`.

use std::ffi::{CStr, c_int};

/// The failures that this library gives, with their numbers in `nvrtc.h`. Success is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    InvalidInput = 3,
    InvalidProgram = 4,
    InvalidOption = 5,
    Compilation = 6,
    BuiltinOperation = 7,
    NameExpressionAfterCompilation = 8,
    LoweredNameBeforeCompilation = 9,
    NameExpressionNotValid = 10,
    Internal = 11,
    TimeFile = 12,
    NoPchAttempted = 13,
    Cancelled = 16,
    TimeTraceFile = 17,
}

pub type Status<T = ()> = Result<T, Failure>;

const NAMES: [&CStr; 19] = [
    c"NVRTC_SUCCESS",
    c"NVRTC_ERROR_OUT_OF_MEMORY",
    c"NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
    c"NVRTC_ERROR_INVALID_INPUT",
    c"NVRTC_ERROR_INVALID_PROGRAM",
    c"NVRTC_ERROR_INVALID_OPTION",
    c"NVRTC_ERROR_COMPILATION",
    c"NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
    c"NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
    c"NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
    c"NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
    c"NVRTC_ERROR_INTERNAL_ERROR",
    c"NVRTC_ERROR_TIME_FILE_WRITE_FAILED",
    c"NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED",
    c"NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED",
    c"NVRTC_ERROR_PCH_CREATE",
    c"NVRTC_ERROR_CANCELLED",
    c"NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED",
    c"NVRTC_ERROR_BUSY",
];

pub fn name(number: c_int) -> &'static CStr {
    usize::try_from(number).ok().and_then(|index| NAMES.get(index)).copied().unwrap_or(c"NVRTC_ERROR unknown")
}
