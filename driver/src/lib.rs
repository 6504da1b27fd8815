//! A GPU compiler for CUDA C++ and C.
