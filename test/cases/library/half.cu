// RUN: -arch=sm_75
// RUN: -arch=sm_80 -O3
// RUN: -arch=sm_90 -O3
// RUN: -arch=sm_90 -O3 --ftz=true

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include "hidden.h"

static_assert(sizeof(half) == 2 && alignof(half2) == 4 && sizeof(nv_bfloat162) == 4);

__device__ unsigned bits(half a) { return __half_as_ushort(a); }
__device__ unsigned bits(nv_bfloat16 a) { return __bfloat16_as_ushort(a); }
__device__ half from_bits(unsigned short a) { return __ushort_as_half(hidden(a)); }

// LAUNCH: conversions<<<1, 64>>>()
__global__ void conversions() {
    float above_one = hidden(1.0004f);
    assert(bits(__float2half(above_one)) == 0x3c00 && bits(__float2half_ru(above_one)) == 0x3c01);
    assert(bits(__float2half_rd(-above_one)) == 0xbc01 && bits(__float2half_ru(-above_one)) == 0xbc00);
    assert(bits(__float2half_rz(hidden(1e9f))) == 0x7bff && bits(__float2half_rd(hidden(-1e-20f))) == 0x8001);
    assert(bits(__double2half(hidden(1 + 0x1p-11 + 0x1p-40))) == 0x3c01);
    assert(bits(__int2half_rn(hidden(2051))) == 0x6802 && bits(__ll2half_rz(hidden(2051LL))) == 0x6801);
    assert(__half2int_rn(hidden(2.5f)) == 2 && __half2int_rd(hidden(-2.5f)) == -3 && __half2uint_ru(hidden(2.1f)) == 3);
    assert(__half2short_rz(hidden(40000.f)) == 32767 && (unsigned char)half(hidden(-3.f)) == 0);

    assert(bits(__float2bfloat16(hidden(1 + 0x3p-8f))) == 0x3f82 &&
           bits(__float2bfloat16_rz(hidden(1 + 0x3p-8f))) == 0x3f81);
    assert(bits(__double2bfloat16(hidden(1 + 0x1p-8 + 0x1p-40))) == 0x3f81);
    assert(bits(__int2bfloat16_rn(hidden((1 << 30) + (1 << 22) + 1))) == 0x4e81);
    assert(bits(__ll2bfloat16_rn(hidden(-(1LL << 60) - (1LL << 52) - 1))) == 0xdd81);
    assert(__hisnan(__float2bfloat16(__int_as_float(hidden(0x7fffffff)))));
    assert((float)half(nv_bfloat16(hidden(1.5f))) == 1.5f && (int)nv_bfloat16(half(hidden(7))) == 7);

    half2 pair = __floats2half2_rn(hidden(1.f), 2.f);
    assert(__low2float(pair) == 1 && __half22float2(__lowhigh2highlow(pair)).x == 2 && ((__half2_raw)pair).y == 0x4000);
}

// Flushing float denormals leaves half denormals alone.
// LAUNCH: denormals<<<1, 64>>>()
__global__ void denormals() {
    half tiny = from_bits(3);
    assert(bits(tiny + tiny) == 6 && bits(-tiny) == 0x8003 && bits(__habs(-tiny)) == 3 && tiny > half(0));
    assert(bits(__hmax(tiny, half(0))) == 3 && bits(__hmul2(half2(tiny, tiny), half2(1, 3)).y) == 9);
    assert(bits(__float2half(__half2float(tiny) + __half2float(tiny))) == 6);
    assert(bits(from_bits(21) / half(hidden(14))) == 2 && bits(from_bits(35) / half(hidden(14))) == 2);
}

template <class H, class H2> __device__ void arithmetic() {
    H two = hidden(2.0f), three = hidden(3), nan = hidden(NAN), infinity = hidden(INFINITY);
    assert(two + three == H(5) && two - three == H(-1.0) && two * three == H(6u) && three / two == H(1.5f));
    assert(two / infinity == H(0) && __hisinf(-two / H(0)) == -1 && signbit((float)(-H(0) / two)));
    assert(two < three && two <= two && three > two && !(nan >= nan) && nan != nan && !__hne(nan, two) &&
           __hltu(nan, two));
    assert(__hfma(two, three, two) == H(8) && __hadd_sat(two, two) == H(1) && __hmul_sat(nan, two) == H(0));
    assert(__hmax(nan, two) == two && __hisnan(__hmin_nan(two, nan)) && __hsub_rn(three, two) == H(1));
    assert(hexp2(three) == H(8) && hlog2(two) == H(1) && hsqrt(two * two) == two && hrcp(two) == H(0.5f));
    assert(hexp(two) == H(7.389056f) && hsin(three) == H(0.14112f) && hrint(three / two) == two &&
           hfloor(-three / two) == -two);

    H total = two;
    total *= three;
    assert(total++ == H(6) && --total == H(6) && !!total);
    volatile H place;
    place = three;
    assert(H(place) == three);

    H2 a(two, three), b = {three, three};
    assert(a + b == H2(5, 6) && __hfma2(a, b, a) == H2(8, 12) && b / a == H2(1.5f, 1) && -a == H2(-2, -3));
    assert(a <= b && !(a < b) && !(a != b) && __hlt2_mask(a, b) == 0xffff && __heq2(a, b) == H2(0, 1));
    assert(__hcmadd(a, b, a) == H2(-1, 18) && __hmin2(a, b) == a && h2sqrt(a * a) == a);
    assert(__shfl_xor_sync(~0u, H2(H(threadIdx.x), two), 1).x == H(threadIdx.x ^ 1));

    __shared__ H2 sums[2];
    sums[threadIdx.x % 2] = H2(0, 0);
    __syncthreads();
    atomicAdd(sums, H2(1, 2));
    atomicAdd(threadIdx.x < 3 ? &sums[1].x : &sums[1].y, H(1));
    __syncthreads();
    assert(sums[0] == H2(64, 128) && sums[1] == H2(3, 61));
}

// LAUNCH: halves<<<1, 64>>>()
__global__ void halves() { arithmetic<half, half2>(); }
// LAUNCH: bfloats<<<1, 64>>>()
__global__ void bfloats() { arithmetic<nv_bfloat16, nv_bfloat162>(); }
