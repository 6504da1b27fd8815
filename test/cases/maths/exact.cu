// Results that programs count on being exact, and the functions that the measurement of errors leaves out.
#include <math_constants.h>

template <class T> __device__ void check(T one, T smallest, T largest) {
    T ten = 1, factorial = 1;
    for (int n = 1; n <= 10; n++) {
        ten *= 10;
        factorial *= n;
        T x = n * one, two = 1 << n;
        assert(pow(2 * one, x) == two && pow(2 * one, -x) == 1 / two && exp2(x) == two && log2(two * one) == n);
        assert(pow(10 * one, x) == ten && log10(ten * one) == n && pow(-x, 3 * one) == -n * n * n);
        assert(cbrt(x * x * x) == n && sqrt(x * x) == n && pow(x * x, one / 2) == n && hypot(3 * x, 4 * x) == 5 * n);
        assert(tgamma(x + 1) == factorial && sinpi(x) == 0 && cospi(x) == (n % 2 ? -1 : 1));
    }
    T zero = one - 1, infinity = one / zero;
    assert(exp(zero) == 1 && log(one) == 0 && cos(zero) == 1 && cosh(zero) == 1 && acos(one) == 0);
    assert(lgamma(one) == 0 && lgamma(2 * one) == 0 && erfc(zero) == 1 && normcdf(zero) == 0.5 && j0(zero) == 1);
    assert(tanh(100 * one) == 1 && erf(-10 * one) == -1 && atan2(zero, -one) == (T)M_PI && 4 * atan(one) == (T)M_PI);

    assert(nextafter(zero, -one) == -smallest && nextafter(largest, infinity) == infinity);
    assert(nextafter(infinity, zero) == largest && signbit(nextafter(-smallest, one)) && nextafter(one, one) == 1);
    assert(ilogb(zero) == FP_ILOGB0 && ilogb(infinity) == INT_MAX && ilogb(zero * infinity) == FP_ILOGBNAN);
    assert(scalbln(smallest, LONG_MAX) == infinity && ldexp(largest, INT_MIN) == 0);
    assert(isnan(jn(-1, one)) && isnan(yn(-1, one)) && yn(200, smallest) == -infinity);
}

__global__ void test() {
    volatile float one = 1;
    check<float>(one, CUDART_MIN_DENORM_F, CUDART_MAX_NORMAL_F);
    check<double>(one, CUDART_MIN_DENORM, 0x1.fffffffffffffp1023);

    double elements[] = {0x1p900, -0x2p900, 0x2p900, 0x4p900, 0 * one};
    assert(norm(5, elements) == 0x5p900 && rnorm(5, elements) == 0x1p-900 / 5 && norm(0, elements) == 0);
    assert(__float_as_int(nanf("")) == 0x7fc00000 && __float_as_int(nanf("0x1A")) == 0x7fc0001a);
    assert(__double2loint(nan("017")) == 15 && __double2loint(nan("123")) == 123 && __double2loint(nan("1z")) == 0);
    assert(CUDART_PI_F == (float)M_PI && CUDART_LN2 == M_LN2 && isnan(CUDART_NAN_F) && CUDART_INF > 0x1p1023);
}
