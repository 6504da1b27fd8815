// cuda_bf16.h: what sets bfloat16 apart. The rest is shared with IEEE half precision, under half/.

#include "macros.inc"

#define NAME bfloat16
#define H __nv_bfloat16
#define OTHER __half
#define WIDEN_OTHER __half2float
#define MODULE bf16
#define NATIVE __bf16
#define PTX_TYPE "bf16"
#define ONE_BITS 0x3f80
#define INFINITE_BITS 0x7f80

// When floats flush denormals, LLVM compares bfloat16 values with an instruction that does not exist.
#define HAS_NATIVE (__rcuda_nvptx && __rcuda_arch >= 800 && !__rcuda_ftz)
#define HAS_PTX_FMA (__rcuda_nvptx && __rcuda_arch >= 800)
#define HAS_PTX_ARITHMETIC (__rcuda_nvptx && __rcuda_arch >= 900)
#define HAS_PTX_COMPARISONS HAS_PTX_ARITHMETIC
#define WOULD_FLUSH (__rcuda_nvptx && __rcuda_ftz)

#include "half/names.inc"
#include "half/floats.inc"

float __bfloat162float(H a) { return BITS(float, (U32)BITS(U16, a) << 16); }

H __float2bfloat16(float a) {
    if (HAS_NATIVE) {
        return BITS(H, (__bf16)a);
    } else if (__rcuda_nvptx && __rcuda_arch >= 800) {
        U16 result;
        asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(result) : "f"(a));
        return BITS(H, result);
    } else {
        U32 bits = BITS(U32, a);
        return BITS(H, (U16)(a == a ? (bits + 0x7fff + (bits >> 16 & 1)) >> 16 : 0x7fff));
    }
}

#define NEAREST(name, T, portable)                                       \
    H name(T a) {                                                        \
        if (HAS_NATIVE && HAS_PTX_ARITHMETIC) return BITS(H, (__bf16)a); \
        else return portable;                                            \
    }

NEAREST(__double2bfloat16, double, __float2bfloat16(__rcuda_round_to_odd(a)))
NEAREST(__int2bfloat16_rn, int, __double2bfloat16(a))
NEAREST(__uint2bfloat16_rn, U32, __double2bfloat16(a))
// The bits that a double has no room for are gathered into its last one.
NEAREST(__ull2bfloat16_rn, U64, __double2bfloat16(a >> 53 == 0 ? a : (a | ((a & 0x7ff) + 0x7ff)) & ~0x7ffull))
NEAREST(__ll2bfloat16_rn, I64, a < 0 ? __hneg(__ull2bfloat16_rn(-(U64)a)) : __ull2bfloat16_rn(a))

// The float next to `a` whose last bit is set, unless `a` is exact. Rounding that again is as good as rounding once.
float __rcuda_round_to_odd(double a) {
    if (__rcuda_nvptx) {
        float below = __nvvm_d2f_rm(a);
        return BITS(U32, below) & 1 ? below : __nvvm_d2f_rp(a);
    } else {
        float nearest = a;
        U32 bits = BITS(U32, nearest);
        double error = __builtin_fabs(a) - __builtin_fabsf(nearest);
        return BITS(float, error < 0 ? (bits - 1) | 1 : error > 0 ? bits | 1 : bits);
    }
}

// The fast division takes the reciprocal of a huge divisor for zero.
float __rcuda_bfloat16_quotient(float a, float b) {
    float scale = __builtin_fabsf(b) < 0x1p126f ? 1.0f : 0.25f;
    return IN_FLOAT(div)(IN_FLOAT(mul)(a, scale), IN_FLOAT(mul)(b, scale));
}

#include "half/classes.inc"
#include "half/conversions.inc"
#include "half/arithmetic.inc"
#include "half/memory.inc"

module bf16_names {
typedef H nv_bfloat16;
typedef H2 nv_bfloat162;
}

module hip_bf16 {
typedef H __hip_bfloat16;
typedef H2 __hip_bfloat162;
typedef RAW __hip_bfloat16_raw;
typedef RAW2 __hip_bfloat162_raw;
typedef H hip_bfloat16;
}
