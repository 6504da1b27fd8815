// Conversions from the 16-bit formats to integers saturate on every target. A fused product is rounded once.
// RUN: -arch=sm_75
// RUN: -arch=sm_75 --ftz=true
// RUN: -arch=sm_80
// RUN: -arch=sm_80 --ftz=true
// RUN: -target spirv64

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void saturate(const __half *h, const __nv_bfloat16 *b) {
    assert(__half2int_rn(h[0]) == INT_MAX && __half2int_rd(h[1]) == INT_MIN && __half2int_rz(h[2]) == 0);
    assert(__half2uint_ru(h[0]) == UINT_MAX && __half2uint_rn(h[3]) == 0 && __half2uint_rz(h[2]) == 0);
    assert(__half2short_rz(h[0]) == 32767 && __half2ushort_rn(h[0]) == 65535 && __half2short_rn(h[2]) == 0);
    assert(__half2ll_rn(h[0]) == LLONG_MAX && __half2ll_rz(h[2]) == LLONG_MIN && __half2ll_rd(h[3]) == -3);
    assert(__half2ull_rn(h[0]) == ULLONG_MAX && __half2ull_rz(h[2]) == 1ull << 63 && __half2ull_rz(h[3]) == 0);
    assert(__bfloat162int_rz(b[0]) == INT_MAX && __bfloat162uint_rz(b[0]) == 1u << 31);
    assert(__bfloat162ll_rn(b[1]) == LLONG_MIN && __bfloat162char_rz(b[0]) == 127);
}
// BUFFER: h = f16[inf, -inf, nan, -2.5]
// BUFFER: b = bf16[2147483648, -1e30]
// LAUNCH: saturate<<<1, 1>>>(h, b)

// The first products are halfway between two values, and their addends too small for a float to keep.
__global__ void fuse(const __nv_bfloat16 *a, const __nv_bfloat16 *b, __nv_bfloat16 *c) {
    c[threadIdx.x] = __hfma(a[threadIdx.x], b[threadIdx.x], c[threadIdx.x]);
}
// BUFFER: left = bf16[1.0625, 1.0625, -1.0625, 1.0625, 1.1875, 0x7f00, inf, 0]
// BUFFER: right = bf16[1.0625, 1.0625, 1.0625, 1.0625, 1.0625, 2, 1, -1]
// BUFFER: sum = bf16[1e-20, -1e-20, -1e-20, 0, -1e-20, 0xff00, 1, 0x8000]
// LAUNCH: fuse<<<1, 8>>>(left, right, sum)
// EXPECT: sum = [1.1328125, 1.125, -1.1328125, 1.125, 1.2578125, 0x7f00, inf, 0x8000]
