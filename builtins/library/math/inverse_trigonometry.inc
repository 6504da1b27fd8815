// Inverse sine, cosine and tangent.

// half_turns pi + factor (x + tail), where the first two terms may cancel.
#define FROM_TURNS(half_turns, factor, x, tail) \
    (FMA(factor, x, (half_turns) * PI) + FMA(factor, tail, (half_turns) * PI_LO))

// asin(a) for 0 <= a <= 1/2, and above that asin(sqrt((1 - a) / 2)), which is acos(a) / 2.
wide F(__rcuda_asin_reduced)(real a) {
    real z = a > K(0.5) ? FMA(a, K(-0.5), K(0.5)) : a * a, s = a > K(0.5) ? ROOT(z) : a;
    wide result = {s, s * z * ASIN_POLY(z)};
    return result;
}

real F(asin)(real x) {
    wide r = F(__rcuda_asin_reduced)(ABS(x));
    return COPYSIGN(ABS(x) > K(0.5) ? FROM_TURNS(K(0.5), -2, r.hi, r.lo) : r.hi + r.lo, x);
}

real F(acos)(real x) {
    wide r = F(__rcuda_asin_reduced)(ABS(x));
    int is_large = ABS(x) > K(0.5);
    real half_turns = !is_large ? K(0.5) : x < 0, factor = WITH_SIGN_OF(is_large ? K(2.0) : -K(1.0), x);
    return FROM_TURNS(half_turns, factor, r.hi, r.lo);
}

// atan(t) for 0 <= t <= 1, or its complement.
real F(__rcuda_atan_reduced)(real t, int is_complement) {
    real z = t * t, result = FMA(t * z, ATAN_POLY(z), t);
    return is_complement ? PI / 2 - (result - PI_LO / 2) : result;
}

real F(atan)(real x) {
    real a = ABS(x);
    return COPYSIGN(F(__rcuda_atan_reduced)(a > 1 ? RECIPROCAL(MIN(a, 16 / EPSILON)) : a, a > 1), x);
}

real F(atan2)(real y, real x) {
    int is_steep = ABS(y) > ABS(x);
    real small = is_steep ? ABS(x) : ABS(y), large = is_steep ? ABS(y) : ABS(x);
    // Two zeros, or two infinities, have no quotient.
    real t = F(__rcuda_divide)(small, large);
    real result = F(__rcuda_atan_reduced)(small != large ? t : large != 0, is_steep);
    return COPYSIGN(HIGH(x) < 0 ? PI - (result - PI_LO) : result, y);
}
