// The double-precision functions.

#include "double.inc"

// The upper half of a product. By halves away from NVPTX, since SPIR-V has no 128-bit integers.
U64 __rcuda_high_product(U64 a, U64 b) {
    if (__rcuda_nvptx) {
        return __nvvm_mulhi_ull(a, b);
    } else {
        U64 a_low = (U32)a, a_high = a >> 32, b_low = (U32)b, b_high = b >> 32;
        U64 middle = a_high * b_low + (a_low * b_low >> 32);
        return a_high * b_high + (middle >> 32) + ((a_low * b_high + (U32)middle) >> 32);
    }
}

#define HIGH_PRODUCT __rcuda_high_product

#include "functions.inc"

// The bits of 2 / pi, after a word of zeros.
const U64 __rcuda_two_over_pi[] = {
    0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

// 1 / x to a little over half an ulp for a normal x, and zero where that would be denormal.
double __rcuda_reciprocal(double x) {
    if (__rcuda_nvptx) {
        double r = __nvvm_rcp_approx_ftz_d(x), error = FMA(-x, r, 1);
        return FMA(FMA(error, error, error), r, r);
    } else {
        return 1 / x;
    }
}

double __rcuda_root(double x) BUILTIN(__builtin_sqrt);

// log(1 + f) - f. With s = f / (2 + f), the series' first term 2 s is f - f s.
double __rcuda_log_tail(double f) {
    double s = QUOTIENT(f, 2 + f), z = s * s;
    return s * FMA(z, LOG_POLY(z), -f);
}

// erfinv(x) / sqrt(w) - 1, for a large w = -log(1 - x^2).
double __rcuda_erfinv_tail(double w) {
    double l = log(w), near = l - 2.5, far = l - 5;
    return l < 3.625 ? ERFINV_TAIL_POLY(near) : ERFINV_FAR_POLY(far);
}

double exp(double x) {
    double rounded = FMA(x, LOG2_E, ROUNDER), n = rounded - ROUNDER;
    return __rcuda_exp_reduced(FMA(n, -LN2_LO, FMA(n, -LN2, x)), rounded);
}

// exp(x), for a caller that knows it to be a normal number.
double __rcuda_exp_in_range(double x) {
    double rounded = FMA(x, LOG2_E, ROUNDER), n = rounded - ROUNDER, r = FMA(n, -LN2_LO, FMA(n, -LN2, x));
    return TIMES_POWER(EXP_NEAR_ZERO(r), rounded);
}

double exp10(double x) {
    double rounded = FMA(x, LN10 * LOG2_E, ROUNDER), n = rounded - ROUNDER, r = FMA(n, -LOG10_2, x);
    return __rcuda_exp_reduced(FMA(r, LN10, FMA(r, LN10_LO, n * (-LOG10_2_LO * LN10))), rounded);
}

// (exp(a) + sign exp(-a)) / 2 for a >= 0, as 2^n (even cosh(r) + odd sinh(r)).
double __rcuda_hyperbolic(double a, double sign) {
    double rounded = FMA(a, LOG2_E, ROUNDER), n = rounded - ROUNDER;
    double r_hi = FMA(n, -LN2, a), r = FMA(n, -LN2_LO, r_hi), z = r * r;
    int k = ROUNDED(rounded) & 4095;
    double small = sign * POWER_OF_TWO(-2 * __builtin_elementwise_min(k, PRECISION) - 1);
    double even = 0.5 + small, odd = 0.5 - small;
    double tail = FMA(even * z, COSH_POLY(z), (0.5 - even) + small);
    tail = FMA(odd, FMA(r * z, SINH_POLY(z), n * -LN2_LO), tail);
    return n > BIAS + 2 ? INF : __rcuda_scale(even + FMA(odd, r_hi, tail), k);
}

double cosh(double x) { return __rcuda_hyperbolic(ABS(x), 1); }
double sinh(double x) { return COPYSIGN(__rcuda_hyperbolic(ABS(x), -1), x); }

// The cube root of a finite, non-zero x, or its reciprocal.
double __rcuda_cube_root(double x, int is_reciprocal) {
    int exponent;
    double m = frexp(ABS(x), &exponent);
    int k = exponent / 3;
    m *= POWER_OF_TWO(exponent - 3 * k);
    // One step of third order takes the hardware's 20 bits of 1 / cbrt(m) to 60.
    double t = __rcuda_ex2(__rcuda_lg2(m) * (-1.0f / 3));
    double error = FMA(-t * t, m * t, 1);
    t = FMA(t * error, FMA(error, 2.0 / 9, 1.0 / 3), t);
    if (is_reciprocal) return COPYSIGN(t * POWER_OF_TWO(-k), x);
    double root = m * (t * t);
    return COPYSIGN(FMA(FMA(-root * root, root, m), t * t * (1.0 / 3), root) * POWER_OF_TWO(k), x);
}

module math_cuda {
double erfinv(double x) { return __rcuda_inverse_error(x, FMA(-x, x, 1)); }

double rsqrt(double x) {
    if (__rcuda_nvptx) return __nvvm_rsqrt_approx_d(x);
    else return 1 / sqrt(x);
}

double fdivide(double x, double y) { return x / y; }
}
