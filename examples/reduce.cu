// Sums an array: each warp adds with shuffles, each block through shared memory, and the grid with one atomic.
#include <cuda_fp16.h>

constexpr int WARP = 32;
constexpr int BLOCK = 256;

__device__ float warp_sum(float value) {
#pragma unroll
  for (int offset = WARP / 2; offset > 0; offset /= 2) value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

template <typename T>
__global__ void __launch_bounds__(BLOCK) sum(const T *__restrict__ values, int count, float *total) {
  __shared__ float partial[BLOCK / WARP];
  float own = 0;
  for (int i = blockIdx.x * BLOCK + threadIdx.x; i < count; i += gridDim.x * BLOCK) own += static_cast<float>(values[i]);

  own = warp_sum(own);
  if (threadIdx.x % WARP == 0) partial[threadIdx.x / WARP] = own;
  __syncthreads();

  if (threadIdx.x < WARP) {
    own = warp_sum(threadIdx.x < BLOCK / WARP ? partial[threadIdx.x] : 0.0f);
    if (threadIdx.x == 0) atomicAdd(total, own);
  }
}

template __global__ void sum(const float *, int, float *);
template __global__ void sum(const __half *, int, float *);
