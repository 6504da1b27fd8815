// HIP's additions, run through PTX, where a wave has 32 lanes.
// RUN: -arch=sm_75
// RUN: -arch=gfx90a
// RUN: -arch=gfx1100

#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_math_constants.h>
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

static_assert(alignof(double4) == 32 && sizeof(float3) == 12 && std::is_same_v<int2, HIP_vector_type<int, 2>>);
__constant__ float4 corners[2] = {{1, 2.0, 3, 4}, float4(5)};

// LAUNCH: vectors<<<1, 2>>>()
__global__ void vectors() {
    __shared__ float4 tile[2];
    dim3 place = threadIdx;
    tile[place.x] = corners[place.x];
    __syncthreads();
    float4 sum;
    sum.data = tile[0].data + tile[1].data;
    assert(sum == float4(6, 7, 8, 9) && sum[2] == 8 && int4(sum / 2) == make_int4(3, 3, 4, 4));
    assert(hipCmulf(make_hipComplex(1, 2), make_hipComplex(3, 4)) == float2(-5, 10) && HIP_PI_F > 3.14f);
    assert(__bitextract_u32(0xabcd, 4, 8) == 0xbc && __bitinsert_u64(~0ul, 5, 36, 4) == 0xffffff5fffffffff);
    assert(__fns64(0x1100000000, 0, 2) == 36 && __lastbit_u32_u64(0) == ~0u && (float)__hip_fp8_e4m3(1.3f) == 1.25f);
}

// LAUNCH: lanes<<<1, 32>>>()
__global__ void lanes() {
    int lane = __lane_id(), equal;
    assert(__popcll(__lanemask_gt()) == warpSize - 1 - lane);
    assert(__match_any((long long)lane << 32) == __lanemask_eq() && __match_all(lane / 64.0, &equal) == 0);
    if (lane % 2) assert(__popcll(__lanemask_lt()) == lane / 2);
}

// LAUNCH: wide_tile<<<1, 128>>>()
__global__ void wide_tile() {
    namespace cg = cooperative_groups;
    assert(cg::reduce(cg::tiled_partition<128>(cg::this_thread_block()), 1, cg::plus<int>()) == 128);
}
