// The gamma function and its logarithm.

#define ADD_WIDE F(__rcuda_add_wide)

// log |gamma(x)|, with an absolute error that is small enough to take the exponential of it. NaN at a pole, on
// overflow and for an infinite x.
NOINLINE wide F(__rcuda_log_gamma)(real x) {
    real a = ABS(x);
    wide l = F(__rcuda_log_wide)(a), result;
    if (a < 1) {
        real t = a - 1;
        result = ADD_WIDE(MUL(a * t, LGAMMA_POLY(t)), 0, -l.hi, -l.lo);
    } else if (a < 3) {
        real t = a - 2;
        result = ADD_WIDE(MUL((a - 1) * t, LGAMMA_POLY(t)), 0, 0, 0);
    } else {
        real h = a - K(0.5), m = l.hi - 1, product = MUL(h, m), inverse = RECIPROCAL(a), z = inverse * inverse;
        real series = FMA(inverse, STIRLING_POLY(z), STIRLING_BASE);
        result = ADD_WIDE(product, FMA(h, l.lo, FMA(h, m, -product)), series, STIRLING_BASE_LO);
    }
    // Next to zero, |gamma| is even. Further left, gamma(-a) = -pi / (a sin(pi a) gamma(a)).
    if (x > -EPSILON / 16) return result;
    wide sine = F(__rcuda_log_wide)(ABS(F(__rcuda_sinpi)(a)));
    result = ADD_WIDE(result.hi, result.lo, l.hi, l.lo);
    result = ADD_WIDE(result.hi, result.lo, sine.hi, sine.lo);
    return ADD_WIDE(LN_PI, LN_PI_LO, -result.hi, -result.lo);
}

real F(lgamma)(real x) {
    real result = F(__rcuda_log_gamma)(x).hi;
    return __builtin_isnan(result) ? ABS(x) + INF : result;
}

real F(tgamma)(real x) {
    wide l = F(__rcuda_log_gamma)(x);
    real result = F(__rcuda_exp_wide)(l.hi, l.lo);
    if (x != TRUNC(x)) return x < 0 && ((I64)x & 1) == 0 ? -result : result;
    // Factorials come out exact for as long as the error is below one half.
    return x < 0 ? QUIET_NAN : x == 0 || x > 200 ? COPYSIGN(INF, x) : F(rint)(result);
}
