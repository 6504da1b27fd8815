// HIP's additions, run through PTX, where a wave has 32 lanes.
// RUN: -arch=sm_75
// RUN: -arch=gfx90a
// RUN: -arch=gfx1100

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

__device__ float least = 100;
__device__ unsigned long total;

// LAUNCH: additions<<<1, 64>>>()
__global__ void additions() {
    int self = hipThreadIdx_x;
    float3 v = 2 * make_float3(1, 2, self) - make_float3(1, 1, 1);
    v += 1;
    assert(v == make_float3(2, 4, 2 * self) && -make_int2(1, self) % 8 != make_int2(1, 0));
    assert(__shfl_xor(self, 1) == (self ^ 1) && __popcll(__ballot(self % 2)) == warpSize / 2);
    assert(__lane_id() == self % warpSize && (float)__shfl(half(self), 0, 4) == self / 4 * 4);
    atomicMin(&least, self - 0.5f);
    atomicAdd(&total, 1ul);
    __syncthreads();
    assert(least == -0.5f && total == 64);
}
