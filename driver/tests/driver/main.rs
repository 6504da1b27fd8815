//! The library and the command, as their users meet them.

mod arguments;
mod builds;
mod command;
mod folder;
mod library;
mod outputs;
mod saved_files;

const KERNEL: &str = "extern \"C\" __global__ void fill(int *out) { out[threadIdx.x] = 7; }\n";
