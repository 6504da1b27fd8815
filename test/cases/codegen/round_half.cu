// LLVM narrows the rounding of a widened half. Ties go away from zero.
// RUN: -arch=sm_80
// BUFFER: x = f16[0.4998, 0.5, 2.5, -2.5, -0.25, 2047, inf, nan]
// LAUNCH: nearest<<<1, 8>>>(x)
// EXPECT: x = [0, 1, 3, -3, -0.0, 2047, inf, nan]
#include <cuda_fp16.h>

extern "C" __global__ void nearest(__half *x) { x[threadIdx.x] = __float2half(roundf(__half2float(x[threadIdx.x]))); }
