// The functions with exact results: rounding, taking numbers apart, and remainders.

typedef real BY_PRECISION(float_t, double_t);

real F(fabs)(real x) BUILTIN_OF(__builtin_fabs);
real F(copysign)(real magnitude, real sign) BUILTIN_OF(__builtin_copysign);
real F(fmin)(real x, real y) BUILTIN_OF(__builtin_fmin);
real F(fmax)(real x, real y) BUILTIN_OF(__builtin_fmax);
real F(fma)(real x, real y, real z) BUILTIN_OF(__builtin_fma);
real F(floor)(real x) BUILTIN_OF(__builtin_floor);
real F(ceil)(real x) BUILTIN_OF(__builtin_ceil);
real F(trunc)(real x) BUILTIN_OF(__builtin_trunc);
real F(round)(real x) BUILTIN_OF(__builtin_round);
real F(rint)(real x) BUILTIN_OF(__builtin_rint);
real F(nearbyint)(real x) BUILTIN_OF(__builtin_rint);

I64 F(llrint)(real x) {
    if (__rcuda_nvptx) return BY_PRECISION(__nvvm_f2ll_rn, __nvvm_d2ll_rn)(x);
    else return (I64)F(rint)(x);
}

I64 F(llround)(real x) { return F(llrint)(F(round)(x)); }
long F(lrint)(real x) { return F(llrint)(x); }
long F(lround)(real x) { return F(llround)(x); }

real F(fdim)(real x, real y) { return x <= y ? 0 : x - y; }

real F(modf)(real x, real *whole) {
    *whole = TRUNC(x);
    return COPYSIGN(ABS(x) == INF ? 0 : x - TRUNC(x), x);
}

real F(frexp)(real x, int *exponent) {
    *exponent = 0;
    if (!IS_FINITE_NONZERO(x)) return x + x;
    int shift = ABS(x) < MIN_NORMAL ? PRECISION : 0;
    if (shift) x *= 1 / EPSILON;
    int k = (HIGH(x) >> HIGH_FRACTION & 2 * BIAS + 1) - (BIAS - 1);
    *exponent = k - shift;
    return ADD_HIGH(x, (U32)-k << HIGH_FRACTION);
}

// The largest factor comes last, so a product before it is rounded only where the result is zero or infinite.
real F(ldexp)(real x, int k) {
    int last = CLAMP(k, BIAS - 1), middle = CLAMP(k - last, BIAS - 1), first = CLAMP(k - last - middle, BIAS - 1);
    return x * POWER_OF_TWO(first) * POWER_OF_TWO(middle) * POWER_OF_TWO(last);
}

real F(scalbn)(real x, int k) { return F(ldexp)(x, k); }
real F(scalbln)(real x, long k) { return F(ldexp)(x, CLAMP(k, 3L * BIAS)); }

int F(ilogb)(real x) {
    int exponent;
    F(frexp)(x, &exponent);
    return IS_FINITE_NONZERO(x) ? exponent - 1 : ABS(x) == INF ? 0x7fffffff : -0x7fffffff - 1;
}

real F(logb)(real x) { return IS_FINITE_NONZERO(x) ? F(ilogb)(x) : x == 0 ? -INF : x * x; }

real F(nextafter)(real x, real y) {
    if (__builtin_isnan(x) || __builtin_isnan(y)) return x + y;
    if (x == y) return y;
    if (x == 0) return COPYSIGN(BY_PRECISION(__rcuda_ftz ? MIN_NORMAL : MIN_DENORMAL, MIN_DENORMAL), y);
    return BITS(real, BITS(word, x) + ((x < y) == (x > 0) ? 1 : -1));
}

// Reads the payload as C writes an integer: in decimal, octal or hexadecimal.
real F(nan)(const char *payload) {
    word value = 0;
    U32 base = *payload != '0' ? 10 : (*++payload | 32) != 'x' ? 8 : 16;
    for (payload += base == 16; *payload; payload++) {
        U32 digit = *payload <= '9' ? *payload - '0' : (*payload | 32) >= 'a' ? (*payload | 32) - 'a' + 10 : base;
        if (digit >= base) return QUIET_NAN;
        value = value * base + digit;
    }
    return BITS(real, BITS(word, QUIET_NAN) | value << 1 >> 1);
}

// What is left of x after taking whole multiples of y from it: as many as fit, or the nearest number of them. The long
// division takes as many bits at a time as an approximate reciprocal gets right, so each step's remainder is exact.
real F(__rcuda_modulo)(real x, real y, int to_nearest, int *quotient) {
    real rest = ABS(x), divisor = ABS(y);
    int top, bottom = 0;
    U64 bits = 0;
    *quotient = 0;
    if (!(rest < INF && divisor > 0)) return QUIET_NAN;
    if (rest >= divisor) {
        rest = F(frexp)(rest, &top);
        divisor = F(frexp)(divisor, &bottom);
        real inverse = RECIPROCAL(divisor);
        NO_UNROLL
        do {
            int step = __builtin_elementwise_min(top - bottom, PRECISION - 5);
            rest *= POWER_OF_TWO(step);
            real rounded = FMA(rest, inverse, ROUNDER);
            rest = FMA(ROUNDER - rounded, divisor, rest);
            bits = (bits << step) + ROUNDED(rounded);
            top -= step;
        } while (top > bottom);
        if (rest < 0) rest += divisor, bits--;
    }
    if (to_nearest && (2 * rest > divisor || (2 * rest == divisor && (bits & 1)))) rest -= divisor, bits++;
    *quotient = (HIGH(x) ^ HIGH(y)) < 0 ? -(int)(bits & 7) : (int)(bits & 7);
    return WITH_SIGN_OF(F(__rcuda_scale)(rest, bottom), x);
}

real F(remquo)(real x, real y, int *quotient) { return F(__rcuda_modulo)(x, y, 1, quotient); }

real F(remainder)(real x, real y) {
    int quotient;
    return F(__rcuda_modulo)(x, y, 1, &quotient);
}

real F(fmod)(real x, real y) {
    int quotient;
    return F(__rcuda_modulo)(x, y, 0, &quotient);
}
