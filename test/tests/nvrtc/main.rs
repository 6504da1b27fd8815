//! Our `libnvrtc.so` beside NVIDIA's, under real clients, and as a guest in a host's process.

mod clients;
mod endurance;
mod interface;
mod programs;

const SUCCESS: i32 = 0;
const INVALID_OPTION: i32 = 5;
const COMPILATION: i32 = 6;

const NO_OPTIONS: &[&str] = &[];
const KERNEL: &[u8] = b"extern \"C\" __global__ void fill(float *out) { out[threadIdx.x] = sqrtf(*out) / out[1]; }";
