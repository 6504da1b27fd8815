// The error function, its relatives and their inverses.

real F(erf)(real x) {
    real a = ABS(x), z = x * x, t = MIN(a, ERF_LIMIT) - 1;
    if (a >= 1) return COPYSIGN(1 - BY_PRECISION(__rcuda_ex2, __rcuda_exp_in_range)(ERF_TAIL_POLY(t)), x);
    return FMA(x, ERF_POLY(z), x);
}

// exp(a^2) erfc(a) for 0 <= a <= 1 / EPSILON, in the variable of Shepherd and Laframboise.
real F(__rcuda_erfcx_positive)(real a) {
    // Both quotients are corrected against a itself, since the sums in them are rounded.
    real inverse = RECIPROCAL(a + ERFCX_CENTRE), q = MUL(a - ERFCX_CENTRE, inverse);
    q = FMA(FMA(q, -a, FMA(q + 1, -ERFCX_CENTRE, a)), inverse, q);
    real p = ERFCX_POLY(q);
    inverse = RECIPROCAL(FMA(2, a, 1));
    real result = FMA(p, inverse, inverse);
    return FMA(FMA(result, -2 * a, 1) + (p - result), inverse, result);
}

// exp(factor a^2), for a factor that is a power of two.
real F(__rcuda_gaussian)(real a, real factor) {
    real hi = MUL(factor * a, a);
    return F(__rcuda_exp_wide)(hi, FMA(factor * a, a, -hi));
}

// Both tails are zero long before this.
#define CLAMPED_ABS(x) (ABS(x) > 64 ? 64 : ABS(x))

real F(erfc)(real x) {
    real a = CLAMPED_ABS(x), tail = F(__rcuda_erfcx_positive)(a) * F(__rcuda_gaussian)(a, -1);
    return x < 0 ? 2 - tail : tail;
}

module math_cuda {
real F(erfcx)(real x) {
    if (x > 1 / EPSILON) return (K(0.5) / HALF_SQRT_PI) / x;
    real result = F(__rcuda_erfcx_positive)(x < -64 ? 64 : ABS(x));
    return x < 0 ? FMA(2, F(__rcuda_gaussian)(x, 1), -result) : result;
}

real F(normcdf)(real x) {
    real a = CLAMPED_ABS(x);
    real tail = K(0.5) * F(__rcuda_erfcx_positive)(MUL(a, SQRT_HALF)) * F(__rcuda_gaussian)(a, K(-0.5));
    return x > 0 ? 1 - tail : tail;
}

// erfinv(x), given 1 - x^2 to full relative accuracy.
real F(__rcuda_inverse_error)(real x, real complement) {
    real w = -PRECISE(log)(complement);
    if (w <= ERFINV_SPLIT) return COPYSIGN(FMA(x, HALF_SQRT_PI, x * ERFINV_POLY(w)), x);
    real s = ROOT(w);
    return COPYSIGN(w < INF ? FMA(s, F(__rcuda_erfinv_tail)(w), s) : w, x);
}

real F(erfcinv)(real y) { return F(__rcuda_inverse_error)(1 - y, 2 * FMA(K(-0.5) * y, y, y)); }
real F(normcdfinv)(real p) { return FMA(-SQRT_TWO, F(erfcinv)(2 * p), 0); }
}
