// Logarithms, powers and inverse hyperbolic functions.

// A positive number as 2^exponent (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
struct F(__rcuda_split) {
    real exponent, f;
};

#define split struct F(__rcuda_split)

split F(__rcuda_split_of)(real x) {
    int is_denormal = x < MIN_NORMAL;
    if (is_denormal) x *= 1 / EPSILON;
    int high = HIGH(x) - (U32)HIGH(SQRT_HALF) & -(1 << HIGH_FRACTION);
    real exponent = FMA(high, K(1.0) / (1 << HIGH_FRACTION), is_denormal ? -PRECISION : 0);
    split result = {exponent, ADD_HIGH(x, -(U32)high) - 1};
    return result;
}

// `result` where x is positive and finite, and else what every logarithm gives.
#define LOG_OR_SPECIAL(x, result) (IS_FINITE_POSITIVE(x) ? result : x == 0 ? -INF : FMA(x, INF, INF))

// log(2^exponent (1 + f)), given tail = log(1 + f) - f.
real F(__rcuda_log_join)(real exponent, real f, real tail) {
    if (PRECISION == 24) {
        return FMA(exponent, LN2, f + tail);
    } else {
        real hi = FMA(exponent, LN2, f);
        return hi + (FMA(exponent, LN2_LO, tail) + (FMA(exponent, LN2, -hi) + f));
    }
}

real PRECISE(log)(real x) {
    split s = F(__rcuda_split_of)(x);
    real result = F(__rcuda_log_join)(s.exponent, s.f, F(__rcuda_log_tail)(s.f));
    return LOG_OR_SPECIAL(x, result);
}

real PRECISE(log2)(real x) {
    split s = F(__rcuda_split_of)(x);
    real result = s.exponent + FMA(s.f, LOG2_E, FMA(F(__rcuda_log_tail)(s.f), LOG2_E, s.f * LOG2_E_LO));
    return LOG_OR_SPECIAL(x, result);
}

real PRECISE(log10)(real x) {
    split s = F(__rcuda_split_of)(x);
    real tail = FMA(F(__rcuda_log_tail)(s.f), LOG10_E, FMA(s.exponent, LOG10_2_LO, s.f * LOG10_E_LO));
    real result = FMA(s.exponent, LOG10_2, FMA(s.f, LOG10_E, tail));
    return LOG_OR_SPECIAL(x, result);
}

real F(log1p)(real x) {
    real u = 1 + x;
    split s = F(__rcuda_split_of)(u);
    real f = s.exponent == 0 ? x : s.f;
    real lost = s.exponent == 0 ? 0 : (x - (u - 1)) * RECIPROCAL(u);
    real result = COPYSIGN(F(__rcuda_log_join)(s.exponent, f, F(__rcuda_log_tail)(f) + lost), x);
    return LOG_OR_SPECIAL(u, result);
}

// log(x) with about ten more bits than the format has.
wide F(__rcuda_log_wide)(real x) {
    split s = F(__rcuda_split_of)(x);
    // u = 2 f / (2 + f) and its cube, each with what rounding lost.
    real inverse = RECIPROCAL(s.f + 2), u = MUL(2 * s.f, inverse);
    real u_lo = FMA(-u, s.f, 2 * (s.f - u)) * inverse;
    real z = u * u, cube = z * u;
    real cube_lo = FMA(3 * z, u_lo, FMA(FMA(u, u, -z), u, FMA(z, u, -cube)));
    real higher = FMA(z, LOG_WIDE_POLY(z), TWELFTH_LO), rest = MUL(cube, higher);
    real t = FMA(cube, TWELFTH, rest), t_lo = FMA(cube_lo, TWELFTH + higher, FMA(cube, TWELFTH, -t) + rest);
    real m = u + t, m_lo = (u - m) + t + (t_lo + u_lo);
    real hi = FMA(s.exponent, LN2, m);
    wide result = {LOG_OR_SPECIAL(x, hi), FMA(s.exponent, LN2, -hi) + m + FMA(s.exponent, LN2_LO, m_lo)};
    return result;
}

BY_PRECISION(, NOINLINE) real F(__rcuda_power)(real x, real y) {
    wide l = F(__rcuda_log_wide)(ABS(x));
    real hi = MUL(y, l.hi);
    real result = F(__rcuda_exp_wide)(hi, FMA(y, l.lo, FMA(y, l.hi, -hi)));
    if (y == 0 || ABS(x) == 1) result = 1;
    if (HIGH(x) < 0 && ABS(FMA(TRUNC(y * K(0.5)), -2, y)) == 1) result = -result;
    return IS_FINITE_POSITIVE(-x) && y != TRUNC(y) ? QUIET_NAN : result;
}

// Most exponents are the constant 2, and then the test and the general case fold away.
real PRECISE(pow)(real x, real y) { return y == 2 ? MUL(x, x) : F(__rcuda_power)(x, y); }

// Beyond this, x^2 + 1 rounds to x^2, and both functions are log(x) + log(2).
#define IS_HUGE(a) (a > 1 / EPSILON)

real F(asinh)(real x) {
    real a = ABS(x), z = x * x;
    real result = F(log1p)(IS_HUGE(a) ? a : a + QUOTIENT(z, 1 + ROOT(z + 1)));
    return COPYSIGN(IS_HUGE(a) ? result + LN2 : result, x);
}

real F(acosh)(real x) {
    real result = F(log1p)(IS_HUGE(x) ? x : (x - 1) + ROOT(FMA(x, x, -1)));
    return x < 1 ? QUIET_NAN : IS_HUGE(x) ? result + LN2 : result;
}

real F(atanh)(real x) {
    real a = ABS(x);
    real result = K(0.5) * F(log1p)(FMA(2 * a, QUOTIENT(a, 1 - a), 2 * a));
    return COPYSIGN(a < 1 ? result : a == 1 ? INF : QUIET_NAN, x);
}
