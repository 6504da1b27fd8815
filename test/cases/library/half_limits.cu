// Conversions from the 16-bit formats to integers saturate on every target. In PTX a fused product is rounded once.
// RUN[PTX]: -arch=sm_80
// RUN[PTX]: -arch=sm_80 --ftz=true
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

// The product is halfway between two values, and the addend is too small for a float to keep.
__global__ void fuse(__nv_bfloat16 *x) { x[0] = __hfma(x[0], x[1], x[2]); }
// BUFFER: x = bf16[1.0625, 1.0625, 1e-20]
// LAUNCH: fuse<<<1, 1>>>(x)
// PTX-EXPECT: x = [1.1328125]
