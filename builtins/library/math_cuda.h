// CUDA's operations with a rounding mode, its conversions, and its typed minima and maxima.

#include "math/single.inc"

// DEFINE(suffix, NVPTX's name for the mode, the function that rounds to an integer that way, the `way` of directed.h)
#define EACH_MODE(DEFINE)            \
    DEFINE(rn, rn, rint, NEAREST)    \
    DEFINE(rz, rz, trunc, 0)         \
    DEFINE(ru, rp, ceil, 1)          \
    DEFINE(rd, rm, floor, -1)

#define NEAREST 2

#define NVVM_DOUBLE(builtin, ...) builtin##_d(__VA_ARGS__)
#define NVVM_FLUSHING(builtin, x) (__rcuda_ftz ? builtin##_ftz(x) : builtin(x))

#define BODY(portable, nvptx)                  \
    {                                          \
        if (__rcuda_nvptx) return nvptx;       \
        else return portable;                  \
    }

#define ROUNDED_BODY(way, nearest, directed, nvptx)    \
    {                                                  \
        if (__rcuda_nvptx) return nvptx;               \
        else if (way == NEAREST) return nearest;       \
        else return directed;                          \
    }

#define TO_float(x, way) __rcuda_directed_narrow(x, way)
#define TO_double(x, way) x
#define OPERATION(T, NVVM, name, mode, way, nearest, ...) \
    ROUNDED_BODY(way, nearest, TO_##T(__rcuda_directed_##name(__VA_ARGS__, way), way), NVVM(__nvvm_##name##_##mode, __VA_ARGS__))

// Away from NVPTX, a sum stays unfused by being written as a multiply-add itself.
#define ARITHMETIC(T, prefix, fused, NVVM, FUSE, suffix, mode, way)                                     \
    T prefix##add_##suffix(T a, T b) OPERATION(T, NVVM, add, mode, way, FUSE(a, (T)1, b), a, b)         \
    T prefix##sub_##suffix(T a, T b) { return prefix##add_##suffix(a, -b); }                            \
    T prefix##mul_##suffix(T a, T b) OPERATION(T, NVVM, mul, mode, way, FUSE(a, b, (T)-0.0), a, b)      \
    T prefix##div_##suffix(T a, T b) OPERATION(T, NVVM, div, mode, way, (double)a / b, a, b)            \
    T prefix##rcp_##suffix(T x) OPERATION(T, NVVM, rcp, mode, way, 1.0 / x, x)                          \
    T prefix##sqrt_##suffix(T x) OPERATION(T, NVVM, sqrt, mode, way, __builtin_sqrt(x), x)              \
    T fused##_##suffix(T a, T b, T c) OPERATION(T, NVVM, fma, mode, way, FUSE(a, b, c), a, b, c)

#define OPERATIONS(suffix, mode, round, way)                                         \
    ARITHMETIC(float, __f, __fmaf, NVVM_FLOAT, __builtin_fmaf, suffix, mode, way)    \
    ARITHMETIC(double, __d, __fma, NVVM_DOUBLE, __builtin_fma, suffix, mode, way)    \
    float __fmaf_ieee_##suffix(float a, float b, float c) BODY(__fmaf_##suffix(a, b, c), __nvvm_fma_##mode##_f(a, b, c))

EACH_MODE(OPERATIONS)

#define FROM_INTEGER(Real, x, way, nvptx) \
    ROUNDED_BODY(way, (Real)x, TO_##Real(__rcuda_directed_integer(x - (x & 0xffff), x & 0xffff, way), way), nvptx)

#define INTEGER_CONVERSIONS(T, name, nvvm, suffix, mode, round, way)                                                  \
    T __float2##name##_##suffix(float x) BODY((T)__builtin_##round##f(x), NVVM_FLUSHING(__nvvm_f2##nvvm##_##mode, x)) \
    T __double2##name##_##suffix(double x) BODY((T)__builtin_##round(x), __nvvm_d2##nvvm##_##mode(x))                 \
    float __##name##2float_##suffix(T x) FROM_INTEGER(float, x, way, __nvvm_##nvvm##2f_##mode(x))                  \
    double __##name##2double_##suffix(T x) FROM_INTEGER(double, x, way, __nvvm_##nvvm##2d_##mode(x))

#define CONVERSIONS(suffix, mode, round, way)                           \
    INTEGER_CONVERSIONS(int, int, i, suffix, mode, round, way)          \
    INTEGER_CONVERSIONS(U32, uint, ui, suffix, mode, round, way)        \
    INTEGER_CONVERSIONS(I64, ll, ll, suffix, mode, round, way)          \
    INTEGER_CONVERSIONS(U64, ull, ull, suffix, mode, round, way)        \
    float __double2float_##suffix(double x)                             \
        ROUNDED_BODY(way, (float)x, TO_float(x, way), NVVM_FLUSHING(__nvvm_d2f_##mode, x))

EACH_MODE(CONVERSIONS)

// From within 3 ulp, two steps round every float's reciprocal root correctly. One step misses a few.
float __frsqrt_rn(float x) {
    float y = rsqrtf(x);
    return IS_FINITE_POSITIVE(x) ? __rcuda_refine_rsqrtf(__rcuda_refine_rsqrtf(y, x, 0), x, 0) : y;
}

float __saturatef(float x) BODY(x > 0 ? MIN(x, 1) : 0, NVVM_FLOAT(__nvvm_saturate, x))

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
