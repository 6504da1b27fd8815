//! Builtin tables, built-in headers and the device library.

pub mod library;
pub mod opencl;
pub mod table;
