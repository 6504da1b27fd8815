// CUDA's operations with a rounding mode, its conversions, and its typed minima and maxima.
//
// Only NVPTX has the directed roundings. Elsewhere, using one is reported as a builtin that the target lacks.

#include "math/single.inc"

// DEFINE(suffix, NVPTX's name for the mode, the function that rounds to an integer that way, is it the default?)
#define EACH_MODE(DEFINE)        \
    DEFINE(rn, rn, rint, 1)      \
    DEFINE(rz, rz, trunc, 0)     \
    DEFINE(ru, rp, ceil, 0)      \
    DEFINE(rd, rm, floor, 0)

#define NVVM_DOUBLE(builtin, ...) builtin##_d(__VA_ARGS__)
#define NVVM_FLUSHING(builtin, x) (__rcuda_ftz ? builtin##_ftz(x) : builtin(x))

#define BODY(is_portable, portable, nvptx)                    \
    {                                                         \
        if (is_portable && !__rcuda_nvptx) return portable;   \
        else return nvptx;                                    \
    }

// Away from NVPTX, a sum stays unfused by being written as a multiply-add itself.
#define ARITHMETIC(T, prefix, fused, NVVM, fma, suffix, mode, is_default)                                       \
    T prefix##add_##suffix(T a, T b) BODY(is_default, fma(a, (T)1, b), NVVM(__nvvm_add_##mode, a, b))           \
    T prefix##sub_##suffix(T a, T b) { return prefix##add_##suffix(a, -b); }                                    \
    T prefix##mul_##suffix(T a, T b) BODY(is_default, fma(a, b, (T)-0.0), NVVM(__nvvm_mul_##mode, a, b))        \
    T prefix##div_##suffix(T a, T b) BODY(is_default, (double)a / b, NVVM(__nvvm_div_##mode, a, b))             \
    T prefix##rcp_##suffix(T x) BODY(is_default, 1.0 / x, NVVM(__nvvm_rcp_##mode, x))                           \
    T prefix##sqrt_##suffix(T x) BODY(is_default, __builtin_sqrt(x), NVVM(__nvvm_sqrt_##mode, x))               \
    T fused##_##suffix(T a, T b, T c) BODY(is_default, fma(a, b, c), NVVM(__nvvm_fma_##mode, a, b, c))

#define OPERATIONS(suffix, mode, round, is_default)                                                   \
    ARITHMETIC(float, __f, __fmaf, NVVM_FLOAT, __builtin_fmaf, suffix, mode, is_default)              \
    ARITHMETIC(double, __d, __fma, NVVM_DOUBLE, __builtin_fma, suffix, mode, is_default)              \
    float __fmaf_ieee_##suffix(float a, float b, float c)                                             \
        BODY(is_default, __builtin_fmaf(a, b, c), __nvvm_fma_##mode##_f(a, b, c))

EACH_MODE(OPERATIONS)

#define INTEGER_CONVERSIONS(T, name, nvvm, suffix, mode, round, is_default)                               \
    T __float2##name##_##suffix(float x)                                                                  \
        BODY(1, (T)__builtin_##round##f(x), NVVM_FLUSHING(__nvvm_f2##nvvm##_##mode, x))                   \
    T __double2##name##_##suffix(double x) BODY(1, (T)__builtin_##round(x), __nvvm_d2##nvvm##_##mode(x))  \
    float __##name##2float_##suffix(T x) BODY(is_default, (float)x, __nvvm_##nvvm##2f_##mode(x))          \
    double __##name##2double_##suffix(T x) BODY(is_default, (double)x, __nvvm_##nvvm##2d_##mode(x))

#define CONVERSIONS(suffix, mode, round, is_default)                           \
    INTEGER_CONVERSIONS(int, int, i, suffix, mode, round, is_default)          \
    INTEGER_CONVERSIONS(U32, uint, ui, suffix, mode, round, is_default)        \
    INTEGER_CONVERSIONS(I64, ll, ll, suffix, mode, round, is_default)          \
    INTEGER_CONVERSIONS(U64, ull, ull, suffix, mode, round, is_default)        \
    float __double2float_##suffix(double x) BODY(is_default, (float)x, NVVM_FLUSHING(__nvvm_d2f_##mode, x))

EACH_MODE(CONVERSIONS)

// From within 3 ulp, two steps round every float's reciprocal root correctly. One step misses a few.
float __frsqrt_rn(float x) {
    float y = rsqrtf(x);
    return IS_FINITE_POSITIVE(x) ? __rcuda_refine_rsqrtf(__rcuda_refine_rsqrtf(y, x, 0), x, 0) : y;
}

float __saturatef(float x) BODY(1, x > 0 ? MIN(x, 1) : 0, NVVM_FLOAT(__nvvm_saturate, x))

#define EXTREMES(T, prefix)                                      \
    T prefix##min(T a, T b) BUILTIN(__builtin_elementwise_min);  \
    T prefix##max(T a, T b) BUILTIN(__builtin_elementwise_max);

EXTREMES(U32, u)
EXTREMES(I64, ll)
EXTREMES(U64, ull)

// A mixed pair is compared as C would compare it.
#define MIXED(Result, Other, name)                             \
    Result name(Result a, Other b) { return name(a, (Result)b); } \
    Result name(Other a, Result b) { return name((Result)a, b); }

#define OVERLOADS(Result, Other) \
    EXTREMES(Result, )           \
    EXTREMES(Other, )            \
    MIXED(Result, Other, min)    \
    MIXED(Result, Other, max)

OVERLOADS(U32, int)
OVERLOADS(unsigned long, long)
OVERLOADS(U64, I64)
OVERLOADS(double, float)

#define CLASSIFIERS(T, suffix)                                   \
    int __finite##suffix(T x) { return __builtin_isfinite(x); }  \
    int __isinf##suffix(T x) { return __builtin_isinf(x); }      \
    int __isnan##suffix(T x) { return __builtin_isnan(x); }      \
    int __signbit##suffix(T x) { return __builtin_signbit(x); }

CLASSIFIERS(float, f)
CLASSIFIERS(double, )
