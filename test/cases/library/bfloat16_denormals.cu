// bfloat16 keeps its denormals even where floats flush theirs.
// RUN: -arch=sm_75
// RUN: -arch=sm_75 --ftz=true
// RUN: -arch=sm_80 --ftz=true
// RUN: -arch=sm_90 --ftz=true
// RUN: -arch=sm_90 -O3

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include "hidden.h"

__device__ unsigned bits(half a) { return __half_as_ushort(a); }
__device__ unsigned bits(nv_bfloat16 a) { return __bfloat16_as_ushort(a); }
__device__ nv_bfloat16 from_bits(unsigned short a) { return __ushort_as_bfloat16(hidden(a)); }

// LAUNCH: arithmetic<<<1, 1>>>()
__global__ void arithmetic() {
    nv_bfloat16 a = from_bits(2), b = from_bits(6), two = from_bits(0x4000), huge = from_bits(0x7f00);
    assert(bits(a + b) == 8 && bits(a - b) == 0x8004 && bits(b * two) == 12 && bits(-a) == 0x8002);
    assert(bits(__hadd_rn(a, b)) == 8 && bits(__hsub_rn(b, a)) == 4 && bits(__hmul_rn(b, two)) == 12);
    assert(bits(__habs(-a)) == 2 && bits(__hadd_sat(a, b)) == 8);
    assert(bits(b / two) == 3 && bits(b / a) == 0x4040 && bits(hrcp(huge)) == 0x40);
    assert(bits(__hmin(b, a)) == 2 && bits(__hmax(a, b)) == 6);
    assert(bits(__hmin_nan(a, b)) == 2 && bits(__hmax_nan(b, a)) == 6);
    assert(a < b && b > a && a != b && !(a == b) && !(b <= a) && !(a >= b) && !__hgeu(a, b));
    nv_bfloat162 pair(a, b), swapped(b, a);
    assert(bits((pair + swapped).y) == 8 && __hlt2_mask(pair, swapped) == 0xffff);
}

// LAUNCH: zeros<<<1, 1>>>()
__global__ void zeros() {
    nv_bfloat16 plus = from_bits(0), minus = from_bits(0x8000), nan = from_bits(0x7fc0);
    assert(bits(__hmin_nan(minus, plus)) == 0x8000 && bits(__hmax_nan(plus, minus)) == 0);
    assert(__hisnan(__hmin_nan(plus, nan)) && __hisnan(__hmax_nan(nan, plus)));
}

// LAUNCH: maths<<<1, 1>>>()
__global__ void maths() {
    nv_bfloat16 tiny = from_bits(0x20); // 2^-128
    assert(bits(hceil(tiny)) == 0x3f80 && bits(hfloor(-tiny)) == 0xbf80 && bits(htrunc(-tiny)) == 0x8000);
    assert(float(hsqrt(tiny)) == 0x1p-64f && float(hrsqrt(tiny)) == 0x1p64f);
    assert(float(hlog2(tiny)) == -128 && float(hlog(tiny)) == -88.5f && float(hlog10(tiny)) == -38.5f);
    nv_bfloat16 powers[] = {hidden(-128.0f), hidden(-89.0f), hidden(-39.0f)};
    assert(bits(hexp2(powers[0])) == 0x20 && bits(hexp(powers[1])) == 24 && bits(hexp10(powers[2])) == 11);
    assert(bits(hsin(tiny)) == 0x20 && bits(htanh(-tiny)) == 0x8020);
}

// LAUNCH: conversions<<<1, 1>>>()
__global__ void conversions() {
    nv_bfloat16 tiny = from_bits(1);
    assert(__bfloat162int_ru(tiny) == 1 && __bfloat162ll_rd(-tiny) == -1 && __bfloat162ushort_ru(tiny) == 1);
    float above = __uint_as_float(hidden(0x10001)), below = __uint_as_float(hidden(0x8001ffff));
    assert(bits(__float2bfloat16_ru(above)) == 2 && bits(__float2bfloat16_rd(above)) == 1);
    assert(bits(__float2bfloat16_rz(below)) == 0x8001 && bits(__float2bfloat16_ru(below)) == 0x8001);
    assert(bits(__float2half_ru(above)) == 1 && bits(__float2half_rd(below)) == 0x8001);
    assert(bits(__double2bfloat16(hidden(0x1.4p-132))) == 2 && bits(__double2bfloat16(hidden(0x1.40000001p-132))) == 3);
}
