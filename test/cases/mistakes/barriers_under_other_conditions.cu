#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__device__ void broadcast(int &value) { value = __shfl_sync(~0u, value, 0); }

__global__ void divergent(int *p) {
  int lane;
  lane = threadIdx.x;
  if (lane < 32) __syncthreads();           // expected-warning {{only some threads}}
  if (lane < 16 && *p > 0) __syncthreads(); // expected-warning {{only some threads}}
  switch (lane) { case 0: __syncthreads(); } // expected-warning {{only some threads}}
  cg::thread_block block = cg::this_thread_block();
  if (lane == 0) block.sync();                 // expected-warning {{only some threads}}
  if (block.thread_rank() == 0) cg::sync(block); // expected-warning {{only some threads}}
}

__global__ void uniform(int *p) {
  int reused = threadIdx.x;
  reused = blockIdx.x;
  if (reused == 0) __syncthreads();
  int sum = threadIdx.x;
  for (int bit = 1; bit < 32; bit *= 2) sum += __shfl_xor_sync(~0u, sum, bit);
  if (sum > 3) __syncthreads();
  int shared = threadIdx.x;
  broadcast(shared);
  if (shared) __syncthreads();
  int *own = p + threadIdx.x;
  if (own) __syncthreads();
  switch (threadIdx.x / 32) { case 0: __syncthreads(); break; default: __syncthreads(); }
  if (threadIdx.x < 32) cg::tiled_partition<32>(cg::this_thread_block()).sync();
}

__global__ void whole_block(int *p) {
  int own = threadIdx.y, size = blockDim.y;
  if (threadIdx.x < blockDim.x) __syncthreads();
  if (size > own && *p) __syncthreads();
  if (threadIdx.x < blockDim.y) __syncthreads();     // expected-warning {{only some threads}}
  if (threadIdx.x < blockDim.x / 2) __syncthreads(); // expected-warning {{only some threads}}
  if (threadIdx.x + 1 < blockDim.x) __syncthreads(); // expected-warning {{only some threads}}
  own++;
  if (own < size) __syncthreads(); // expected-warning {{only some threads}}
}

__global__ void two_roles(int *p) {
  if (threadIdx.x < 32) { *p = 1; __syncthreads(); return; }
  __syncthreads();
  if (threadIdx.x < 64) { __syncthreads(); return; } // expected-warning {{only some threads}}
}
