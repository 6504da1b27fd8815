// RUN: -arch=sm_80
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

static_assert(sizeof(uchar) == 1 && (uchar)-1 == 255 && sizeof(ullong) == 8);
__device__ __half2 halves;
__device__ __half one;
__device__ __hip_bfloat162 wide;

__global__ void test() {
  unsafeAtomicAdd(&halves, __floats2half2_rn(1, 2));
  assert(__high2float(unsafeAtomicAdd(&halves, __floats2half2_rn(3, 4))) == 2 && __low2float(halves) == 4);
  unsafeAtomicAdd(&one, __float2half(1));
  unsafeAtomicAdd(&wide, __floats2bfloat162_rn(5, 6));
  assert(__half2float(one) == 1 && __high2float(wide) == 6);
}
