// cuda_fp16.h: what sets IEEE half precision apart. The rest is shared with bfloat16, under half/.

#include "macros.inc"

#define NAME half
#define H __half
#define OTHER __nv_bfloat16
#define WIDEN_OTHER __bfloat162float
#define MODULE fp16
#define NATIVE _Float16
#define PTX_TYPE "f16"
#define ONE_BITS 0x3c00
#define INFINITE_BITS 0x7c00

// When floats flush denormals, LLVM flushes half denormals too, in whatever half arithmetic it sees or makes out of
// float arithmetic. CUDA keeps them, so then LLVM is shown no halves.
#define HAS_NATIVE (!(__rcuda_nvptx && __rcuda_ftz))
#define HAS_PTX_FMA (__rcuda_nvptx && __rcuda_arch >= 530)
#define HAS_PTX_ARITHMETIC (__rcuda_nvptx && __rcuda_arch >= 700)
#define HAS_PTX_COMPARISONS (__rcuda_nvptx && __rcuda_arch >= 800)
#define WOULD_FLUSH false

#include "half/names.inc"
#include "half/floats.inc"

float __half2float(H a) {
    if (HAS_NATIVE) {
        return BITS(_Float16, a);
    } else {
        float result;
        asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(BITS(U16, a)));
        return result;
    }
}

H __float2half(float a) {
    if (HAS_NATIVE) {
        return BITS(H, (_Float16)a);
    } else {
        U16 result;
        asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result) : "f"(a));
        return BITS(H, result);
    }
}

#define NEAREST(name, T) H name(T a) { return BITS(H, (_Float16)a); }

NEAREST(__double2half, double)
NEAREST(__int2half_rn, int)
NEAREST(__uint2half_rn, U32)
NEAREST(__ll2half_rn, I64)
NEAREST(__ull2half_rn, U64)

// One correction makes the quotient exact where it is a tie between halves. It spoils zeros and infinities.
float __rcuda_half_quotient(float a, float b) {
    float inverse;
    if (__rcuda_nvptx) inverse = __nvvm_rcp_approx_ftz_f(b);
    else inverse = __fdividef(1.0f, b);
    float rough = a * inverse;
    float corrected = __builtin_fmaf(__builtin_fmaf(-b, rough, a), inverse, rough);
    return __builtin_fabsf(corrected) > 0.0f ? corrected : rough;
}

#include "half/classes.inc"
#include "half/conversions.inc"
#include "half/arithmetic.inc"
#include "half/memory.inc"

module fp16_names {
typedef H half;
typedef H2 half2;
typedef H nv_half;
typedef H2 nv_half2;
typedef H __nv_half;
typedef H2 __nv_half2;
typedef RAW __nv_half_raw;
typedef RAW2 __nv_half2_raw;
}

float __rcuda_rough_sqrt(float a) {
    if (__rcuda_nvptx) return __nvvm_sqrt_approx_f(a);
    else return sqrtf(a);
}
