// Exponentials and hyperbolic functions. Each splits its argument as n log(2) + r, with n an integer and r small.

#define EXP_NEAR_ZERO(r) FMA(FMA(EXP_POLY(r), r, 1), r, 1)
#define TIMES_POWER(p, rounded) ADD_HIGH(p, (U32)ROUNDED(rounded) << HIGH_FRACTION)

// exp(r) 2^n, where `rounded` is n + ROUNDER. Past the format's range only n counts, and it need not be an integer.
real F(__rcuda_exp_reduced)(real r, real rounded) {
    real n = rounded - ROUNDER, p = EXP_NEAR_ZERO(r);
    if (ABS(n) < BIAS - 1) return TIMES_POWER(p, rounded);
    if (ABS(n) < BIAS + 2 * PRECISION) return F(__rcuda_scale)(p, ROUNDED(rounded));
    return n < 0 ? 0 : n + INF;
}

// exp(hi + lo). An infinite hi decides the result whatever lo is.
real F(__rcuda_exp_wide)(real hi, real lo) {
    real rounded = FMA(hi, LOG2_E, ROUNDER), n = rounded - ROUNDER;
    return F(__rcuda_exp_reduced)(FMA(n, -LN2, hi) + FMA(n, -LN2_LO, lo), rounded);
}

real PRECISE(exp2)(real x) {
    real rounded = x + ROUNDER, r = x - (rounded - ROUNDER);
    return F(__rcuda_exp_reduced)(FMA(r, LN2, r * LN2_LO), rounded);
}

real F(expm1)(real x) {
    // With n = 1, a result below 1/2 would lose a bit to cancellation.
    real rounded = ABS(x) < K(0.41) ? ROUNDER : FMA(x, LOG2_E, ROUNDER), n = rounded - ROUNDER;
    real r_hi = FMA(n, -LN2, x), r = FMA(n, -LN2_LO, r_hi);
    real tail = FMA(r * r, EXPM1_POLY(r), n * -LN2_LO);
    // Half the result is computed, since 2^n alone can overflow.
    real power = POWER_OF_TWO(ROUNDED(rounded) - 1);
    real half = FMA(tail, power, FMA(r_hi, power, power - K(0.5)));
    if (ABS(x) < EPSILON) return x;
    return n < -PRECISION - 1 ? -1 : n > BIAS + 1 ? INF : half + half;
}

// (exp(a) + sign exp(-a)) / 2 for a >= 0, as 2^n (even cosh(r) + odd sinh(r)).
real F(__rcuda_hyperbolic)(real a, real sign) {
    real rounded = FMA(a, LOG2_E, ROUNDER), n = rounded - ROUNDER;
    real r_hi = FMA(n, -LN2, a), r = FMA(n, -LN2_LO, r_hi), z = r * r;
    int k = ROUNDED(rounded) & 4095;
    real small = sign * POWER_OF_TWO(-2 * __builtin_elementwise_min(k, PRECISION) - 1);
    real even = K(0.5) + small, odd = K(0.5) - small;
    real tail = FMA(even * z, COSH_POLY(z), (K(0.5) - even) + small);
    tail = FMA(odd, FMA(r * z, SINH_POLY(z), n * -LN2_LO), tail);
    return n > BIAS + 2 ? INF : F(__rcuda_scale)(even + FMA(odd, r_hi, tail), k);
}

real F(cosh)(real x) { return F(__rcuda_hyperbolic)(ABS(x), 1); }
real F(sinh)(real x) { return COPYSIGN(F(__rcuda_hyperbolic)(ABS(x), -1), x); }

real PRECISE(tanh)(real x) {
    real a = ABS(x), z = x * x;
    real e = BY_PRECISION(__rcuda_ex2(a * (2 * LOG2_E)), __rcuda_exp_in_range(2 * (a < 20 ? a : 20)));
    return COPYSIGN(a >= TANH_SPLIT ? FMA(RECIPROCAL(e + 1), -2, 1) : FMA(a * z, TANH_POLY(z), a), x);
}
