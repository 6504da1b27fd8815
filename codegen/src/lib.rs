//! From the typed tree through LLVM to device code.
