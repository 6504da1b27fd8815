// Exponentials and the hyperbolic tangent. Each splits its argument as n log(2) + r, with n an integer and r small.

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

real PRECISE(tanh)(real x) {
    real a = ABS(x), z = x * x;
    real e = BY_PRECISION(__rcuda_ex2(a * (2 * LOG2_E)), __rcuda_exp_in_range(2 * (a < 20 ? a : 20)));
    return COPYSIGN(a >= TANH_SPLIT ? FMA(RECIPROCAL(e + 1), -2, 1) : FMA(a * z, TANH_POLY(z), a), x);
}
