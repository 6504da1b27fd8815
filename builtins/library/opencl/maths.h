// The maths functions that CUDA lacks or defines otherwise, and geometry.

#include "common.inc"

#define PI (T)3.14159265358979323846
#define INF (T) __builtin_inff()
#define NOT_A_NUMBER (T) __builtin_nanf("")

namespace cl {

#define ELEMENTWISE(name) GENERIC T name(T x) { return __builtin_elementwise_##name(x); }

ELEMENTWISE(ceil) ELEMENTWISE(floor) ELEMENTWISE(rint) ELEMENTWISE(round) ELEMENTWISE(sqrt) ELEMENTWISE(trunc)

GENERIC T fabs(T x) { return __builtin_elementwise_abs(x); }
GENERIC T copysign(T x, T y) { return __builtin_elementwise_copysign(x, y); }
GENERIC T fmin(T x, T y) { return __builtin_elementwise_minnum(x, y); }
GENERIC T fmax(T x, T y) { return __builtin_elementwise_maxnum(x, y); }
GENERIC T fma(T x, T y, T z) { return __builtin_elementwise_fma(x, y, z); }
GENERIC T mad(T x, T y, T z) { return x * y + z; }
GENERIC T maxmag(T x, T y) { return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y); }
GENERIC T minmag(T x, T y) { return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y); }

GENERIC T acospi(T x) { return acos(x) / PI; }
GENERIC T asinpi(T x) { return asin(x) / PI; }
GENERIC T atanpi(T x) { return atan(x) / PI; }
GENERIC T atan2pi(T y, T x) { return atan2(y, x) / PI; }

GENERIC T tanpi(T x) {
    T sine, cosine;
    sincospi(x, &sine, &cosine);
    return sine / cosine;
}

GENERIC T sincos(T x, T *cosine) {
    T sine;
    ::sincos(x, &sine, cosine);
    return sine;
}

GENERIC int ilogb(T x) { return x != x ? GREATEST(int) : ::ilogb(x); }

// The gamma function changes its sign at each pole.
GENERIC T lgamma_r(T x, int *sign) {
    T below = floor(x);
    if (x > 0) *sign = 1;
    else if (x == 0) *sign = signbit(x) ? -1 : 1;
    else *sign = !(below < x) ? 0 : floor(below / 2) * 2 == below ? 1 : -1;
    return lgamma(x);
}

// The quotient has seven bits, where C asks for three.
GENERIC T remquo(T x, T y, int *quotient) {
    T divisor = fabs(y), reduced = fmod(fabs(x), 128 * divisor), rest = remainder(reduced, divisor);
    int count = rest != rest ? 0 : (int)rint(reduced / divisor - rest / divisor) & 127;
    *quotient = signbit(x) != signbit(y) ? -count : count;
    return signbit(x) ? -rest : rest;
}

// The neighbour of x that is further from zero, or nearer to it.
GENERIC T neighbour(T x, bool is_further) { return BITS(T, (UNSIGNED(T))(BITS(UNSIGNED(T), x) + (is_further ? 1 : -1))); }

GENERIC T nextafter(T x, T y) {
    if constexpr (sizeof(T) > 2) return ::nextafter(x, y);
    else if (x != x || y != y) return x + y;
    else return x == y ? y : x == 0 ? copysign(neighbour((T)0, true), y) : neighbour(x, (x < y) == (x > 0));
}

GENERIC T fract(T x, T *whole) {
    T below = floor(x);
    *whole = below;
    return x != x || x == 0 ? x : isinf(x) ? copysign((T)0, x) : fmin(x - below, neighbour((T)1, false));
}

HALF nan(U16 code) { return BITS(HALF, (U16)(code & 0x7fff | 0x7e00)); }
float nan(U32 code) { return BITS(float, code & 0x7fffffff | 0x7fc00000); }
double nan(SIZE code) { return BITS(double, code << 1 >> 1 | 0x7ff8ul << 48); }

GENERIC T powr(T x, T y) {
    bool is_undefined = !(x >= 0) || y != y || (y == 0 ? x == 0 || x == INF : x == 1 && isinf(y));
    return is_undefined ? NOT_A_NUMBER : pow(fabs(x), y);
}

// x^(y + lost), where `lost` is what rounding took from y. It is negative if x is and n is odd.
GENERIC T corrected_power(T x, T y, T lost, int n) {
    T power = pow(fabs(x), y);
    if (lost != 0 && power > 0 && power < INF) power = fma(power, lost * log(fabs(x)), power);
    return n & 1 ? copysign(power, x) : power;
}

GENERIC T pown(T x, int n) { return corrected_power(x, (T)n, (T)(n - (long)(T)n), n); }

GENERIC T rootn(T x, int n) {
    T y = 1 / (T)n;
    return n == 0 || (x < 0 && !(n & 1)) ? NOT_A_NUMBER : corrected_power(x, y, fma(-y, (T)n, (T)1) * y, n);
}

float native_cos(float x) { return __cosf(x); }
float native_sin(float x) { return __sinf(x); }
float native_tan(float x) { return __tanf(x); }
float native_powr(float x, float y) { return __powf(x, y); }
float native_divide(float x, float y) { return __fdividef(x, y); }
float native_recip(float x) { return __rcuda_reciprocalf(x); }

float native_sqrt(float x) {
    if (__rcuda_nvptx) return __nvvm_sqrt_approx_f(x);
    else return __builtin_amdgcn_sqrtf(x);
}

// The hardware's approximations of these are within what the `half_` functions may err by.
#define APPROXIMATE(name, function)                      \
    float native_##name(float x) { return function(x); } \
    float half_##name(float x) { return function(x); }

APPROXIMATE(exp, __expf) APPROXIMATE(exp2, exp2f) APPROXIMATE(exp10, __exp10f) APPROXIMATE(rsqrt, rsqrtf)

#define LOGARITHM(name)                                       \
    float native_##name(float x) { return __##name##f(x); }   \
    float half_##name(float x) { return name(x); }

LOGARITHM(log) LOGARITHM(log2) LOGARITHM(log10)

float half_cos(float x) { return cos(x); }
float half_sin(float x) { return sin(x); }
float half_tan(float x) { return tan(x); }
float half_sqrt(float x) { return native_sqrt(x); }
float half_recip(float x) { return 1 / x; }
float half_divide(float x, float y) { return x / y; }
float half_powr(float x, float y) { return powr(x, y); }

GENERIC auto dot(T a, T b) {
    if constexpr (LANES(T) == 1) return a * b;
    else if constexpr (LANES(T) == 2) return a.x * b.x + a.y * b.y;
    else if constexpr (LANES(T) == 3) return dot(a.xy, b.xy) + a.z * b.z;
    else return dot(a.xyz, b.xyz) + a.w * b.w;
}

GENERIC T cross(T a, T b) {
    auto c = a.yzx * b.zxy - a.zxy * b.yzx;
    return T{c.x, c.y, c.z};
}

// A power of two that brings a vector into the range where its squares neither overflow nor vanish.
GENERIC T safe_scale(T squares) {
    if constexpr (sizeof(T) == 8) return squares < 0x1p-960 ? 0x1p600 : squares == INF ? 0x1p-600 : 1;
    else return squares < 0x1p-100f ? 0x1p90f : squares == INF ? 0x1p-90f : 1;
}

// The lanes of halves as floats, whose squares are exact.
GENERIC auto widened(T v) {
    if constexpr (LANES(T) == 1) return v + 0.0f;
    else if constexpr (sizeof(v.x) > 2) return v;
    else return __builtin_convertvector(v, EXTENDED(float, LANES(T)));
}

GENERIC auto length(T given) {
    auto v = widened(given);
    auto scale = safe_scale(dot(v, v));
    return sqrt(dot(v * scale, v * scale)) / scale;
}

GENERIC auto distance(T a, T b) { return length(widened(a) - widened(b)); }

// Infinite lanes count as ones and the others as zeros.
GENERIC T normalize(T given) {
    if constexpr (LANES(T) == 1) {
        return given != given ? given : sign(given);
    } else {
        auto v = widened(given);
        v *= safe_scale(dot(v, v));
        if (isinf(dot(v, v))) {
            UNROLL
            for (int lane = 0; lane < LANES(T); lane++) v[lane] = copysign<float>(isinf(v[lane]), v[lane]);
        }
        auto squares = dot(v, v);
        return squares == 0 ? given : __builtin_convertvector(v * rsqrt(squares), T);
    }
}

GENERIC float fast_length(T v) { return half_sqrt(dot(v, v)); }
GENERIC float fast_distance(T a, T b) { return fast_length(a - b); }
GENERIC T fast_normalize(T v) { return dot(v, v) == 0 ? v : v * half_rsqrt(dot(v, v)); }

}
