// Sine, cosine and tangent.

// An angle as quadrant pi / 2 + r, with |r| <= pi / 4. Only the quadrant's two low bits count.
struct F(__rcuda_angle) {
    real r;
    int quadrant;
};

#define angle struct F(__rcuda_angle)

// Payne and Hanek's reduction of a large, finite x. Bits of 2 / pi above a window of three words add only whole turns
// to the product, and bits below it are too small to matter.
NOINLINE angle F(__rcuda_reduce_large)(real x) {
    word one = 1, significand = BITS(word, x) & (one << PRECISION - 1) - 1 | one << PRECISION - 1;
    U32 first_bit = (HIGH(x) >> HIGH_FRACTION & 2 * BIAS + 1) - BIAS - PRECISION - 1 + WORD_BITS;
    const word *bits = F(__rcuda_two_over_pi) + first_bit / WORD_BITS;
#define WINDOW(i) __builtin_elementwise_fshl(bits[i], bits[i + 1], (word)first_bit)
    word middle = WINDOW(1), carried = HIGH_PRODUCT(significand, WINDOW(2)), low = significand * middle + carried;
    word high = significand * WINDOW(0) + HIGH_PRODUCT(significand, middle) + (low < carried);

    // The top two bits are the quadrant. A fraction above one half is taken from the next quadrant.
    word rounds_up = high >> WORD_BITS - 3 & 1;
    int quadrant = (high >> WORD_BITS - 2) + rounds_up;
    high = (high ^ -rounds_up) << 2 >> 2;
    word trailing = high & (one << WORD_BITS - PRECISION) - 1;
    real unit = POWER_OF_TWO(-WORD_BITS), a = high - trailing, b = FMA(low ^ -rounds_up, unit, trailing);
    real r = FMA(a, PI, FMA(a, PI_LO, b * PI)) * (2 * unit);
    angle result = {rounds_up == (x < 0) ? r : -r, x < 0 ? -quadrant : quadrant};
    return result;
}

angle F(__rcuda_reduce)(real x) {
    if (ABS(x) > REDUCTION_LIMIT && ABS(x) < INF) return F(__rcuda_reduce_large)(x);
    real rounded = FMA(x, 2 / PI, ROUNDER), n = rounded - ROUNDER;
    angle result = {FMA(n, -HALF_PI_3, FMA(n, -HALF_PI_2, FMA(n, -HALF_PI_1, x))), (int)BITS(word, rounded)};
    return result;
}

// sin(quadrant pi / 2 + r). Choosing the coefficients is cheaper than evaluating both polynomials.
real F(__rcuda_sine)(real r, U32 quadrant) {
    int is_cos = quadrant & 1;
    real z = r * r, first = is_cos ? 1 : r;
    // Adding zero to the product keeps the sign of sin(-0).
    real result = FMA(SINE_POLY(z, is_cos), FMA(z, first, 0), first);
    return quadrant & 2 ? -result : result;
}

// Turns the point (c, s) by whole quadrants. Subtracting from zero never gives -0.
void F(__rcuda_turn)(real s, real c, U32 quadrant, real *sine, real *cosine) {
    real y = quadrant & 1 ? c : s, x = quadrant & 1 ? s : c;
    *sine = quadrant & 2 ? 0 - y : y;
    *cosine = quadrant + 1 & 2 ? 0 - x : x;
}

real PRECISE(sin)(real x) {
    angle a = F(__rcuda_reduce)(x);
    return F(__rcuda_sine)(a.r, a.quadrant);
}

real PRECISE(cos)(real x) {
    angle a = F(__rcuda_reduce)(x);
    return F(__rcuda_sine)(a.r, a.quadrant + 1u);
}

void PRECISE(sincos)(real x, real *sine, real *cosine) {
    angle a = F(__rcuda_reduce)(x);
    F(__rcuda_turn)(F(__rcuda_sine)(a.r, 0), F(__rcuda_sine)(a.r, 1), a.quadrant, sine, cosine);
}

real PRECISE(tan)(real x) {
    angle a = F(__rcuda_reduce)(x);
    real z = a.r * a.r, p = z * TAN_POLY(z), t = FMA(a.r, p, a.r);
    if (!(a.quadrant & 1)) return t;
    real inverse = RECIPROCAL(-t);
    if (PRECISION == 24) {
        return inverse;
    } else {
        // The tighter bound needs what t lost to rounding.
        return FMA(FMA(inverse, FMA(a.r, p, a.r - t), FMA(inverse, t, 1)), inverse, inverse);
    }
}

// sin(pi x) and cos(pi x). Taking whole turns away first leaves a number that ROUNDER can round.
void F(__rcuda_sincospi)(real x, real *sine, real *cosine) {
    real part = FMA(TRUNC(x * K(0.5)), -2, x), rounded = FMA(part, 2, ROUNDER);
    real r = FMA(rounded - ROUNDER, K(-0.5), part), z = r * r;
    F(__rcuda_turn)(FMA(r, PI, r * SINPI_POLY(z)), FMA(COSPI_POLY(z), z, 1), BITS(word, rounded), sine, cosine);
    if (x == TRUNC(x)) *sine = x * 0;
}

real F(__rcuda_sinpi)(real x) {
    real sine, cosine;
    F(__rcuda_sincospi)(x, &sine, &cosine);
    return sine;
}

module math_cuda {
void F(sincospi)(real x, real *sine, real *cosine) { F(__rcuda_sincospi)(x, sine, cosine); }
real F(sinpi)(real x) { return F(__rcuda_sinpi)(x); }

real F(cospi)(real x) {
    real sine, cosine;
    F(__rcuda_sincospi)(x, &sine, &cosine);
    return cosine;
}
}
