// Calls resolve to the overloads that they do under nvcc.
#include <cmath>
#include <cuda/std/cmath>
#include <type_traits>

#define GIVES(Type, ...) static_assert(std::is_same<decltype(__VA_ARGS__), Type>::value, "")

struct Dual {
    float value, slope;
};

// A user's overloads and templates sit beside the library's.
__device__ Dual exp(Dual x) { return {exp(x.value), x.slope * exp(x.value)}; }
__device__ Dual max(Dual a, Dual b) { return a.value > b.value ? a : b; }
template <class T> __device__ T apply(T (*function)(T), T x) { return function(x); }
template <float (*function)(float, float)> __device__ float fold(float x, float y) { return function(x, y); }

__global__ void test() {
    volatile float f = 4;
    volatile double d = 0.25;
    volatile int i = -3;
    volatile unsigned u = 2;
    volatile short s = -7;

    GIVES(float, sqrt(f));
    GIVES(float, std::pow(f, f));
    GIVES(float, cuda::std::exp(f));
    GIVES(float, rsqrt(f));
    GIVES(float, jn(i, f));
    GIVES(float, std::hypot(f, f, f));
    GIVES(double, sqrt(i));
    GIVES(double, pow(f, i));
    GIVES(double, std::pow(i, i));
    GIVES(double, fmax(f, d));
    GIVES(double, fma(f, f, i));
    GIVES(double, ldexp(i, i));
    GIVES(double, fabs(i));
    GIVES(double, rhypot(f, f));
    GIVES(long, lround(f));
    GIVES(bool, isnan(i));
    GIVES(int, abs(s));
    GIVES(float, abs(f));
    GIVES(int, max(s, s));
    GIVES(unsigned, max(i, u));
    GIVES(double, min(f, d));

    assert(sqrt(f) == 2 && std::sqrt(d) == 0.5 && pow(f, i) == 1.0 / 64 && pow(i, u) == 9);
    assert(abs(i) == 3 && abs(s) == 7 && std::abs(-d) == 0.25 && abs(i * 5000000000LL) == 15000000000LL);
    assert(max(i, u) == (unsigned)-3 && min(u, i) == 2 && min(i, 1) == -3 && max(f, d) == 4 && umin(i, 5) == 5);
    assert(min(f, NAN) == 4 && fmax(NAN, d) == 0.25 && llmax(i, -9) == -3);
    assert(fma(f, d, i) == -2 && std::hypot(f, 3.0f, 12.0f) == 13 && copysign(f, i) == -4);
    assert(std::isfinite(i) && !isnan(f) && isinf(f / 0.0f) && signbit(i) && !std::signbit(d));
    assert(std::fpclassify(f * 1e-40f) == FP_SUBNORMAL && isnormal(d) && std::isunordered(f, NAN) && isless(i, d));

    assert(exp(Dual{0, 2}).slope == 2 && max(Dual{1, 2}, Dual{3, 4}).slope == 4);
    assert(apply<float>(sqrt, f) == 2 && apply(floorf, 2.5f) == 2 && apply<double>(exp2, i) == 0.125);
    assert(fold<fmaxf>(f, 5) == 5 && fold<powf>(f, 3) == 64);
}
