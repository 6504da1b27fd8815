// A program that switches off half's operators and conversions can supply its own.
// RUN: -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -DCUDA_NO_HALF

#include <cuda_fp16.h>

static_assert(!std::is_convertible_v<float, __half> && !std::is_convertible_v<__half, int>);

typedef short half;

__device__ int operator+(const __half &, const __half &) { return sizeof(half) * 21; }

__global__ void test() { assert(__float2half(1) + __float2half(2) == 42); }
