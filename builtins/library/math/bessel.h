// The Bessel functions. They are rare, so single precision goes through double.

#include "double.inc"

#include "bessel_polynomials.inc"

#define ASYMPTOTIC_FROM 8

// The last piece's limit is ASYMPTOTIC_FROM.
NOINLINE double __rcuda_piecewise(const struct __rcuda_piece *piece, double x) {
    while (x > piece->limit) piece++;
    double t = (x - piece->centre_hi) - piece->centre_lo, result = 0;
    for (int i = PIECE_TERMS - 1; i >= 0; i--) result = FMA(result, t, piece->coefficients[i]);
    return result;
}

// j0, j1, y0 or y1 of a large x: a sine that is `quadrants` ahead of x - pi / 4, with a slow modulus and phase.
NOINLINE double __rcuda_bessel_wave(double x, int order, int quadrants) {
    if (x == INF) return 0;
    double inverse = 1 / x, z = inverse * inverse;
    double modulus = order ? MODULUS1_POLY(z) : MODULUS0_POLY(z), phase = order ? PHASE1_POLY(z) : PHASE0_POLY(z);
    struct __rcuda_angle a = __rcuda_reduce(x), shifted = __rcuda_reduce(FMA(phase, inverse, a.r - PI / 4));
    return modulus / sqrt(x) * __rcuda_sine(shifted.r, (U32)a.quadrant + shifted.quadrant + quadrants);
}

double j0(double x) {
    return ABS(x) > ASYMPTOTIC_FROM ? __rcuda_bessel_wave(ABS(x), 0, 1) : __rcuda_piecewise(__rcuda_j0_pieces, ABS(x));
}

double j1(double x) {
    double a = ABS(x);
    double result = a > ASYMPTOTIC_FROM ? __rcuda_bessel_wave(a, 1, 0) : __rcuda_piecewise(__rcuda_j1_pieces, a);
    return WITH_SIGN_OF(result, x);
}

double y0(double x) {
    if (x > ASYMPTOTIC_FROM) return __rcuda_bessel_wave(x, 0, 0);
    if (x > 0.6) return __rcuda_piecewise(__rcuda_y0_pieces, x);
    double z = x * x;
    return FMA(2 / PI * log(x), __rcuda_piecewise(__rcuda_j0_pieces, x), Y0_POLY(z));
}

double y1(double x) {
    if (x > ASYMPTOTIC_FROM) return __rcuda_bessel_wave(x, 1, -1);
    if (x > 1.4) return __rcuda_piecewise(__rcuda_y1_pieces, x);
    if (x == 0) return -INF;
    double z = x * x;
    return FMA(2 / PI * log(x), __rcuda_piecewise(__rcuda_j1_pieces, x), x * Y1_POLY(z)) - 2 / PI / x;
}

// Order n from orders 0 and 1, by the recurrence that both kinds obey. It stops at an overflow.
double __rcuda_bessel_climb(double previous, double current, int n, double x) {
    if (n == 0) return previous;
    NO_UNROLL
    for (int k = 1; k < n && ABS(current) < INF; k++) {
        double next = FMA(2.0 * k / x, current, -previous);
        previous = current;
        current = next;
    }
    return current;
}

NOINLINE double jn(int n, double x) {
    if (n < 0 || __builtin_isnan(x)) return QUIET_NAN;
    // Climbing is stable only up to the order |x|, where the function is positive. The ratios of the later orders
    // come from a continued fraction, which is started far enough beyond n to have converged there.
    double a = ABS(x), ratio = 0;
    int stable = a < n ? (int)a : n;
    double result = __rcuda_bessel_climb(j0(a), j1(a), stable, a);
    if (stable < n) {
        NO_UNROLL
        for (double k = n + 16 + 4 * ceil(sqrt((double)n)); k > stable; k--) {
            ratio = a / FMA(-a, ratio, 2 * k);
            if (k <= n) result *= ratio;
        }
    }
    return n & 1 ? WITH_SIGN_OF(result, x) : result;
}

NOINLINE double yn(int n, double x) { return n < 0 ? QUIET_NAN : __rcuda_bessel_climb(y0(x), y1(x), n, x); }

float j0f(float x) { return j0((double)x); }
float j1f(float x) { return j1((double)x); }
float y0f(float x) { return y0((double)x); }
float y1f(float x) { return y1((double)x); }
float jnf(int n, float x) { return jn(n, (double)x); }
float ynf(int n, float x) { return yn(n, (double)x); }

module math_cuda {
// factor exp(a) / sqrt(a), which overflows no sooner than the exact value does.
double __rcuda_bessel_growth(double a, double factor) {
    if (a > 715) return INF;
    wide l = __rcuda_log_wide(a), exponent = __rcuda_add_wide(a - 2 * LN2, 0, -0.5 * l.hi, -0.5 * l.lo);
    double lost = (a - (a - 2 * LN2) - 2 * LN2) - 2 * LN2_LO;
    return __rcuda_exp_wide(exponent.hi, exponent.lo + lost) * (4 * factor);
}

// The series' value, corrected for what z = x^2 lost to rounding: its logarithm's slope in z is near 1 / (2 |x| + 2).
#define SERIES(value, x, z) FMA(value, FMA(x, x, -z) * RECIPROCAL(2 * ABS(x) + 2), value)

NOINLINE double cyl_bessel_i0(double x) {
    double z = x * x, t = RECIPROCAL(ABS(x)) - 0.0625;
    if (ABS(x) > ASYMPTOTIC_FROM) return __rcuda_bessel_growth(ABS(x), I0_TAIL_POLY(t));
    double value = I0_POLY(z);
    return SERIES(value, x, z);
}

NOINLINE double cyl_bessel_i1(double x) {
    double z = x * x, t = RECIPROCAL(ABS(x)) - 0.0625;
    if (ABS(x) > ASYMPTOTIC_FROM) return COPYSIGN(__rcuda_bessel_growth(ABS(x), I1_TAIL_POLY(t)), x);
    double value = I1_POLY(z);
    return x * SERIES(value, x, z);
}

float cyl_bessel_i0f(float x) { return cyl_bessel_i0((double)x); }
float cyl_bessel_i1f(float x) { return cyl_bessel_i1((double)x); }
}
