// C++'s overloads of the maths functions, and their names in std.
//
// Floats stay floats. Any other mix of arithmetic types is computed in double precision.

#include "macros.inc"

template <bool, class... T> struct __rcuda_promotion {};
template <class T> struct __rcuda_promotion<true, T> { typedef decltype(T() + 0.0) type; };
template <class T, class U> struct __rcuda_promotion<true, T, U> { typedef decltype(T() + U() + 0.0) type; };
template <class T, class U, class V> struct __rcuda_promotion<true, T, U, V> {
    typedef decltype(T() + U() + V() + 0.0) type;
};

#define PROMOTED_1 typename __rcuda_promotion<__is_arithmetic(T), T>::type
#define PROMOTED_2 typename __rcuda_promotion<__is_arithmetic(T) && __is_arithmetic(U), T, U>::type
#define PROMOTED_3 \
    typename __rcuda_promotion<__is_arithmetic(T) && __is_arithmetic(U) && __is_arithmetic(V), T, U, V>::type

#define IN_STD(name) namespace std { using ::name; }
#define BOTH_IN_STD(name) IN_STD(name) IN_STD(name##f)

#define FLOAT_1(name) float name(float x) { return name##f(x); }
#define FLOAT_2(name) float name(float x, float y) { return name##f(x, y); }

#define PROMOTING_1(name) \
    template <class T> PROMOTED_1 name(T x) { return name((double)x); } BOTH_IN_STD(name)
#define PROMOTING_2(name) \
    template <class T, class U> PROMOTED_2 name(T x, U y) { return name((double)x, (double)y); } BOTH_IN_STD(name)

#define UNARY(name) FLOAT_1(name) PROMOTING_1(name)
#define BINARY(name) FLOAT_2(name) PROMOTING_2(name)
#define UNARY_BUILTIN(name) float name(float x) BUILTIN(__builtin_##name##f); PROMOTING_1(name)
#define BINARY_BUILTIN(name) float name(float x, float y) BUILTIN(__builtin_##name##f); PROMOTING_2(name)

UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(cos) UNARY(cosh)
UNARY(erf) UNARY(erfc) UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(lgamma) UNARY(log) UNARY(log10) UNARY(log1p)
UNARY(log2) UNARY(logb) UNARY(sin) UNARY(sinh) UNARY(tan) UNARY(tanh) UNARY(tgamma)
BINARY(atan2) BINARY(fdim) BINARY(fmod) BINARY(hypot) BINARY(nextafter) BINARY(pow) BINARY(remainder)

UNARY_BUILTIN(ceil) UNARY_BUILTIN(fabs) UNARY_BUILTIN(floor) UNARY_BUILTIN(nearbyint) UNARY_BUILTIN(rint)
UNARY_BUILTIN(round) UNARY_BUILTIN(sqrt) UNARY_BUILTIN(trunc)
BINARY_BUILTIN(copysign) BINARY_BUILTIN(fmax) BINARY_BUILTIN(fmin)

#define TO_INTEGER(Result, name)                                                          \
    Result name(float x) { return name##f(x); }                                           \
    template <class T, class = PROMOTED_1> Result name(T x) { return name((double)x); }   \
    BOTH_IN_STD(name)

TO_INTEGER(int, ilogb) TO_INTEGER(long, lrint) TO_INTEGER(long, lround) TO_INTEGER(I64, llrint) TO_INTEGER(I64, llround)

#define WITH_EXPONENT(name, Exponent)                                                     \
    float name(float x, Exponent e) { return name##f(x, e); }                             \
    template <class T> PROMOTED_1 name(T x, Exponent e) { return name((double)x, e); }    \
    BOTH_IN_STD(name)

WITH_EXPONENT(frexp, int *) WITH_EXPONENT(ldexp, int) WITH_EXPONENT(scalbn, int) WITH_EXPONENT(scalbln, long)

float modf(float x, float *whole) { return modff(x, whole); }
float remquo(float x, float y, int *quotient) { return remquof(x, y, quotient); }
template <class T, class U> PROMOTED_2 remquo(T x, U y, int *quotient) {
    return remquo((double)x, (double)y, quotient);
}

float fma(float x, float y, float z) BUILTIN(__builtin_fmaf);
template <class T, class U, class V> PROMOTED_3 fma(T x, U y, V z) { return __builtin_fma(x, y, z); }
float hypot(float x, float y, float z) { return norm3df(x, y, z); }
template <class T, class U, class V> PROMOTED_3 hypot(T x, U y, V z) { return norm3d(x, y, z); }

BOTH_IN_STD(modf) BOTH_IN_STD(remquo) BOTH_IN_STD(fma) BOTH_IN_STD(nan) IN_STD(float_t) IN_STD(double_t)

long abs(long x) BUILTIN(__builtin_labs);
I64 abs(I64 x) BUILTIN(__builtin_llabs);
float abs(float x) BUILTIN(__builtin_fabsf);
double abs(double x) BUILTIN(__builtin_fabs);
long double abs(long double x) BUILTIN(__builtin_fabsl);

IN_STD(abs) IN_STD(labs) IN_STD(llabs)

#define CLASSIFIER(Result, name, ...)                                                               \
    constexpr Result name(float x) { return __builtin_##name(__VA_ARGS__ __VA_OPT__(,) x); }        \
    constexpr Result name(double x) { return __builtin_##name(__VA_ARGS__ __VA_OPT__(,) x); }       \
    template <class T, class = PROMOTED_1> constexpr Result name(T x) { return name((double)x); }   \
    IN_STD(name)

CLASSIFIER(bool, isfinite) CLASSIFIER(bool, isinf) CLASSIFIER(bool, isnan) CLASSIFIER(bool, isnormal)
CLASSIFIER(bool, signbit)
// FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL and FP_ZERO.
CLASSIFIER(int, fpclassify, 0, 1, 4, 3, 2)

#define COMPARISON(name, ...) \
    template <class T, class U, class = PROMOTED_2> constexpr bool name(T x, U y) { return __VA_ARGS__; } IN_STD(name)

COMPARISON(isgreater, x > y) COMPARISON(isgreaterequal, x >= y) COMPARISON(isless, x < y)
COMPARISON(islessequal, x <= y) COMPARISON(islessgreater, x < y || x > y) COMPARISON(isunordered, x != x || y != y)

// The functions beyond the standard's have only the overload for floats.
FLOAT_1(cospi) FLOAT_1(cyl_bessel_i0) FLOAT_1(cyl_bessel_i1) FLOAT_1(erfcinv) FLOAT_1(erfcx) FLOAT_1(erfinv)
FLOAT_1(exp10) FLOAT_1(j0) FLOAT_1(j1) FLOAT_1(normcdf) FLOAT_1(normcdfinv) FLOAT_1(rcbrt) FLOAT_1(rsqrt)
FLOAT_1(sinpi) FLOAT_1(y0) FLOAT_1(y1)

float jn(int n, float x) { return jnf(n, x); }
float yn(int n, float x) { return ynf(n, x); }
void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }
