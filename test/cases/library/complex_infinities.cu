// Complex arithmetic and functions treat infinities as Annex G of the C standard says.
// RUN: -arch=sm_80
// RUN: -arch=sm_80 -std=c++11 -O3
// RUN: -target spirv64

#include <cuda/std/complex>
#include "hidden.h"

using cuda::std::complex;

template <class T> __device__ complex<T> make(T re, T im) { return {hidden(re), hidden(im)}; }
template <class T> __device__ bool is_same(T a, T b) { return isnan(b) ? isnan(a) : a == b; }
template <class T> __device__ bool is(complex<T> a, T re, T im) {
    return is_same(a.real(), re) && is_same(a.imag(), im);
}

template <class T> __device__ void check(T huge) {
    const T inf = INFINITY, nan = NAN;
    complex<T> a = make<T>(1, -2), zero = make<T>(0, 0);
    assert(is<T>(a / zero, inf, -inf) && is<T>(a / -zero, -inf, inf) && is<T>(T(1) / zero, inf, nan));
    assert(is<T>(a / make<T>(inf, 0), 0, 0) && is<T>(a / make(nan, inf), 0, 0));
    assert(is<T>(make(inf, inf) / make<T>(0, 2), inf, -inf) && is<T>(make(inf, nan) / a, inf, inf));
    assert(is<T>(zero / zero, nan, nan) && is<T>(make(inf, inf) / make(inf, inf), nan, nan));
    assert(is<T>(a / make<T>(0, nan), nan, nan) && is<T>(make<T>(nan, 1) / a, nan, nan));
    assert(is<T>(make<T>(huge / 2, 0) / make(huge, huge), 0.25, -0.25));
    assert(is<T>(make(huge, huge) / make<T>(1, 1), huge, 0));
    assert(is<T>(make<T>(huge, 0) / make<T>(0.25, 0), inf, 0));

    assert(is<T>(make(inf, inf) * make<T>(0, 1), -inf, inf) && is<T>(a * make(inf, nan), inf, -inf));
    assert(is<T>(make(inf, inf) * zero, nan, nan) && is<T>(make<T>(nan, 1) * a, nan, nan));
    assert(is<T>(make(huge, nan) * make(huge, huge), inf, inf));

    assert(is<T>(sqrt(make<T>(1, -inf)), inf, -inf));
    assert(is<T>(exp(make(-inf, nan)), 0, 0) && is<T>(exp(make(inf, inf)), inf, nan));
    assert(is<T>(sinh(make<T>(inf, 0)), inf, 0) && is<T>(sinh(make<T>(0, inf)), 0, nan));
    assert(is<T>(cosh(make<T>(-inf, 0)), inf, 0) && is<T>(cosh(make(-inf, nan)), inf, nan));
    assert(is<T>(tanh(make(-inf, nan)), -1, 0) && is<T>(tanh(make<T>(nan, 0)), nan, 0));
    assert(is<T>(sin(make<T>(0, inf)), 0, inf) && is<T>(cos(make<T>(nan, 0)), nan, 0));
    assert(fabs(log(make<T>(1, 0x1p-30)).real() * 0x1p61 - 1) < 1e-6);
}

__global__ void test() {
    check(0x1p127f);
    check(0x1p1023);
    assert(fabs(exp(make(89.0f, 1.5f)).real() / 3.17583e37f - 1) < 1e-5f);
    assert(fabs(sinh(make(-90.0f, 1.5f)).real() / -4.31640e37f - 1) < 1e-5f);
    assert(fabs(cosh(make(-90.0f, 3.0f)).imag() / -8.61117e37f - 1) < 1e-5f);
    assert(fabs(tanh(make(10.0f, 1.0f)).imag() / 3.74840e-9f - 1) < 1e-5f);
    // The standard leaves integer parts unspecified. This is what libstdc++ gives.
    assert(make(-5, 10) / make(3, 4) == complex<int>(1, 2));
}

#if __cplusplus >= 201402
static_assert(complex<double>(1, 2) * complex<double>(3, 4) / complex<double>(0, 2) == complex<double>(5, 2.5), "");
#endif
