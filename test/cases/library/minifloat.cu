// RUN: -arch=sm_75 -O3
// RUN: -arch=sm_90 -O3

#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include "hidden.h"

template <class T> __device__ float value(int code) {
    T a;
    a.__x = code;
    return (float)a;
}

// Each code below `last` is a number that converts back to it, and a value between two rounds to the nearer or the
// even.
template <class T> __device__ void rounding(int last, int sign) {
    for (int code = threadIdx.x; code < last; code += blockDim.x) {
        float low = value<T>(code), high = value<T>(code + 1), middle = (low + high) / 2;
        assert(low < high && T(low).__x == code && T(-high).__x == (sign | code + 1) && value<T>(sign | code) == -low);
        assert(T(middle).__x == (code + 1 & ~1) && T(middle * 0.999f).__x == code &&
               T(middle * (1 + 1e-12)).__x == code + 1);
    }
    assert(T(hidden(1e30f)).__x == last && T(hidden(-INFINITY)).__x == (sign | last));
}

// LAUNCH: formats<<<1, 64>>>()
__global__ void formats() {
    rounding<__nv_fp8_e4m3>(0x7e, 0x80);
    rounding<__nv_fp8_e5m2>(0x7b, 0x80);
    rounding<__nv_fp6_e2m3>(0x1f, 0x20);
    rounding<__nv_fp6_e3m2>(0x1f, 0x20);
    rounding<__nv_fp4_e2m1>(7, 8);
    assert(value<__nv_fp8_e4m3>(hidden(0x7e)) == 448 && value<__nv_fp8_e4m3>(hidden(1)) == 0x1p-9f);
    assert(value<__nv_fp8_e5m2>(hidden(0x7b)) == 57344 && value<__nv_fp4_e2m1>(hidden(7)) == 6);
    assert(value<__nv_fp6_e2m3>(hidden(0x1f)) == 7.5f && value<__nv_fp6_e3m2>(hidden(0x1f)) == 28);
}

// LAUNCH: specials<<<1, 64>>>()
__global__ void specials() {
    assert(isnan(value<__nv_fp8_e4m3>(hidden(0xff))) && isinf(value<__nv_fp8_e5m2>(hidden(0x7c))));
    assert(__nv_fp8_e4m3(hidden(NAN)).__x == 0x7f && __nv_fp4_e2m1(hidden(NAN)).__x == 7);
    assert(__nv_cvt_float_to_fp8(hidden(500.f), __NV_NOSAT, __NV_E4M3) == 0x7f);
    assert(__nv_cvt_float_to_fp8(hidden(-1e6f), __NV_NOSAT, __NV_E5M2) == 0xfc);
    assert(__nv_cvt_float_to_fp4(hidden(5.9f), __NV_E2M1, cudaRoundZero) == 6);
    assert(__nv_fp8_e8m0(hidden(5.f)).__x == 130 &&
           __nv_cvt_float_to_e8m0(hidden(5.f), __NV_NOSAT, cudaRoundZero) == 129);
    assert(value<__nv_fp8_e8m0>(hidden(126)) == 0.5f && (int)__nv_fp8_e4m3(hidden(-21)) == -20);
}

// LAUNCH: vectors<<<1, 64>>>()
__global__ void vectors() {
    float4 values = make_float4(hidden(1.f), -2, 3, 6);
    assert(__nv_fp8x4_e4m3(values).__x == 0x4c44c038 && __nv_fp4x4_e2m1(values).__x == 0x75c2);
    assert(((float4)__nv_fp4x4_e2m1(values)).z == 3 && ((float2)__nv_fp8x2_e5m2(half2(values.x, values.y))).y == -2);
}
