//! The library and the command, as their users meet them.

mod arguments;
mod command;
mod library;

const KERNEL: &str = "extern \"C\" __global__ void fill(int *out) { out[threadIdx.x] = 7; }\n";
