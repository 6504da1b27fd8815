// The single-precision functions: the layer over each target's approximations, and what is built on it alone.

#include "single.inc"

#define HIGH_PRODUCT(a, b) (U32)((U64)(a) * (b) >> 32)

#include "functions.inc"

// The bits of 2 / pi, after a word of zeros.
const U32 __rcuda_two_over_pif[] = {
    0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab,
};

// The hardware's approximations, good to 2 ulp. They may flush denormals.

float __rcuda_ex2(float x) {
    if (__rcuda_nvptx) return __nvvm_ex2_approx_ftz_f(x);
    else if (__rcuda_amdgcn) return __builtin_amdgcn_exp2f(x);
    else return __rcuda_exp2f(x);
}

float __rcuda_lg2(float x) {
    if (__rcuda_nvptx) return __nvvm_lg2_approx_ftz_f(x);
    else if (__rcuda_amdgcn) return __builtin_amdgcn_logf(x);
    else return __rcuda_log2f(x);
}

float __rcuda_reciprocalf(float x) {
    if (__rcuda_nvptx) return __nvvm_rcp_approx_ftz_f(x);
    else if (__rcuda_amdgcn) return __builtin_amdgcn_rcpf(x);
    else return 1 / x;
}

float __rcuda_reciprocal_root(float x) {
    if (__rcuda_nvptx) return __nvvm_rsqrt_approx_ftz_f(x);
    else if (__rcuda_amdgcn) return __builtin_amdgcn_rsqf(x);
    else return 1 / sqrtf(x);
}

// sqrt(x) to a little over half an ulp, where x is finite and no denormal.
float __rcuda_rootf(float x) {
    float inverse = __rcuda_reciprocal_root(x), root = x * inverse;
    return x == 0 ? x : FMA(FMA(-root, root, x), 0.5f * inverse, root);
}

// log(1 + f) - f.
float __rcuda_log_tailf(float f) { return f * LOG_POLY(f) * f; }

// erfinv(x) / sqrt(w) - 1, for a large w = -log(1 - x^2).
float __rcuda_erfinv_tailf(float w) {
    float v = FMA(__rcuda_lg2(w), LN2, -3);
    return ERFINV_TAIL_POLY(v);
}

// 2^(x factor). The power of two is kept normal: what that leaves of the exponent makes the approximation overflow or
// vanish. The factor is `head` plus `tail`, and the head is short, so that its part of a large fraction is exact.
#define EXPONENTIAL(name, factor, head, tail)                                                            \
    float name(float x) {                                                                                \
        float rounded = MIN(MAX(FMA(x, factor, ROUNDER + BIAS), ROUNDER + 1), ROUNDER + 2 * BIAS);       \
        float fraction = FMA(x, tail, FMA(x, head, (ROUNDER + BIAS) - rounded));                         \
        return __rcuda_ex2(fraction) * BITS(float, BITS(U32, rounded) << HIGH_FRACTION);                 \
    }

EXPONENTIAL(__rcuda_expf, LOG2_E, 1.4375f, 0x1.547652p-8f)
EXPONENTIAL(__rcuda_exp10f, LOG2_10, 3.3125f, 0x1.34f098p-7f)

// (exp(a) + sign exp(-a)) / 2 for a >= 0, from a quarter of exp(a), which is finite up to where the sum overflows.
float __rcuda_hyperbolicf(float a, float sign) {
    a = a > 89.5f ? 89.5f : a;
    float rounded = FMA(a, LOG2_E, ROUNDER + BIAS - 2), n = rounded - (ROUNDER + BIAS - 2);
    float r = FMA(n, -LN2_LO, FMA(n, -LN2, a));
    float quarter = EXP_NEAR_ZERO(r) * BITS(float, BITS(U32, rounded) << HIGH_FRACTION);
    return FMA(quarter, 2, RECIPROCAL(quarter) * (sign / 8));
}

float coshf(float x) { return __rcuda_hyperbolicf(ABS(x), 1); }

float sinhf(float x) {
    float a = ABS(x), z = x * x;
    return COPYSIGN(a < 1 ? FMA(a * z, SINH_POLY(z), a) : __rcuda_hyperbolicf(a, -1), x);
}

// The cube root of a finite, non-zero x, or its reciprocal. One step of Newton's doubles the hardware's 16 bits.
float __rcuda_cube_rootf(float x, int is_reciprocal) {
    float t = __rcuda_ex2(__log2f(ABS(x)) * (-1.0f / 3)), root = x * t * t, error = FMA(-ABS(root), t, 1);
    return is_reciprocal ? COPYSIGN(FMA(t, error * (1.0f / 3), t), x) : FMA(root, error * (2.0f / 3), root);
}

// The intrinsics: the hardware's approximations, with denormals unless they are flushed everywhere.

float exp2f(float x) {
    if (__rcuda_nvptx) return NVVM_FLOAT(__nvvm_ex2_approx, x);
    else return x < -126 ? __rcuda_ex2(x + 64) * 0x1p-64f : __rcuda_ex2(x);
}

float __log2f(float x) {
    if (__rcuda_nvptx) return NVVM_FLOAT(__nvvm_lg2_approx, x);
    else return x < MIN_NORMAL ? __rcuda_lg2(x * 0x1p64f) - 64 : __rcuda_lg2(x);
}

#define SINE(name, ptx, amdgcn, portable)                        \
    float name(float x) {                                        \
        if (__rcuda_nvptx) return NVVM_FLOAT(ptx, x);            \
        else if (__rcuda_amdgcn) return amdgcn(x * (0.5f / PI)); \
        else return portable(x);                                 \
    }

SINE(__sinf, __nvvm_sin_approx, __builtin_amdgcn_sinf, __rcuda_sinf)
SINE(__cosf, __nvvm_cos_approx, __builtin_amdgcn_cosf, __rcuda_cosf)

float __tanhf(float x) {
    if (__rcuda_nvptx && __rcuda_arch >= 750) {
        float result;
        asm("tanh.approx.f32 %0, %1;" : "=f"(result) : "f"(x));
        return result;
    } else {
        return __rcuda_tanhf(x);
    }
}

float __fdividef(float x, float y) {
    if (__rcuda_nvptx) return NVVM_FLOAT(__nvvm_div_approx, x, y);
    else return x * RECIPROCAL(y);
}

float __expf(float x) { return exp2f(x * LOG2_E); }
float __exp10f(float x) { return exp2f(x * LOG2_10); }
float __logf(float x) { return __log2f(x) * LN2; }
float __log10f(float x) { return __log2f(x) * LOG10_2; }
float __powf(float x, float y) { return exp2f(y * __log2f(x)); }
float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }

void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

// The functions that --use_fast_math replaces with their intrinsics.

#define FAST_OR_PRECISE(name, ...)                                \
    {                                                             \
        if (__rcuda_fast_math) return __##name##f(__VA_ARGS__);   \
        else return PRECISE(name)(__VA_ARGS__);                   \
    }

float expf(float x) FAST_OR_PRECISE(exp, x)
float exp10f(float x) FAST_OR_PRECISE(exp10, x)
float logf(float x) FAST_OR_PRECISE(log, x)
float log2f(float x) FAST_OR_PRECISE(log2, x)
float log10f(float x) FAST_OR_PRECISE(log10, x)
float powf(float x, float y) FAST_OR_PRECISE(pow, x, y)
float sinf(float x) FAST_OR_PRECISE(sin, x)
float cosf(float x) FAST_OR_PRECISE(cos, x)
float tanf(float x) FAST_OR_PRECISE(tan, x)
float tanhf(float x) FAST_OR_PRECISE(tanh, x)

void sincosf(float x, float *sine, float *cosine) {
    if (__rcuda_fast_math) __sincosf(x, sine, cosine);
    else __rcuda_sincosf(x, sine, cosine);
}

module math_cuda {
// The hardware's logarithm is close enough once the exponent is taken out. From |x| = 1 on, the root is inf or NaN.
float erfinvf(float x) {
    float complement = FMA(-x, x, 1);
    int high = HIGH(complement) - (U32)HIGH(SQRT_HALF) & -(1 << HIGH_FRACTION);
    float w = FMA(high, -LN2 / (1 << HIGH_FRACTION), __rcuda_lg2(ADD_HIGH(complement, -(U32)high)) * -LN2), t = w - 10;
    float result = w <= ERFINV_SPLIT ? FMA(x, HALF_SQRT_PI, x * ERFINV_POLY(w)) : ERFINV_NEAR_POLY(t);
    return COPYSIGN(complement > 0 ? result : __rcuda_reciprocal_root(complement), x);
}

float rsqrtf(float x) {
    if (__rcuda_nvptx) return NVVM_FLOAT(__nvvm_rsqrt_approx, x);
    else return x < MIN_NORMAL ? __rcuda_reciprocal_root(x * 0x1p64f) * 0x1p32f : __rcuda_reciprocal_root(x);
}

float fdividef(float x, float y) {
    if (__rcuda_fast_math && !__rcuda_prec_div) return __fdividef(x, y);
    else return x / y;
}
}
