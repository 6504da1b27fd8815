// RUN: -Werror
// A function that ends in `__nvvm_exit` needs no `return`, and nothing after it runs.
__device__ int checked(int value) {
  if (value < 2) return value + 10;
  __nvvm_exit();
}

extern "C" __global__ void leave(int *out) { out[threadIdx.x] = checked(threadIdx.x); }
// CHECK: exit;
// BUFFER: out = i32[0 * 4]
// LAUNCH: leave<<<1, 4>>>(out)
// EXPECT: out = [10, 11, 0, 0]
