// Directed rounding, for targets whose instructions only round to nearest.
//
// Each operation finds the sign of its rounding error, and steps the nearest result if that lies on the wrong side.
// `way` is 1 for up, -1 for down and 0 for towards zero. A float operation is the double one, narrowed the same way.

#include "double.inc"

// How many steps away from zero the result must go. `error` has the sign of the exact value less `nearest`.
int __rcuda_directed_step(double nearest, double error, int way) {
    if (!(error < 0 || error > 0)) return 0;
    int is_outward = (error < 0) == (HIGH(nearest) < 0);
    if (way == 0) return -!is_outward;
    return (error > 0) != (way > 0) ? 0 : is_outward ? 1 : -1;
}

// An infinity from finite operands is an overflow.
double __rcuda_directed(double nearest, double error, int way) {
    return BITS(double, BITS(U64, nearest) + __rcuda_directed_step(nearest, ABS(nearest) == INF ? -nearest : error, way));
}

float __rcuda_directed_narrow(double x, int way) {
    float nearest = x;
    return BITS(float, BITS(U32, nearest) + __rcuda_directed_step(nearest, x - nearest, way));
}

// The sum is exactly `high` + `low`.
double __rcuda_directed_integer(double high, double low, int way) {
    wide sum = __rcuda_add_wide(high, 0, low, 0);
    return __rcuda_directed(sum.hi, sum.lo, way);
}

double __rcuda_directed_fma(double a, double b, double c, int way) {
    // An exact zero is negative when rounding down.
    double nearest = way < 0 ? -FMA(-a, b, -c) : FMA(a, b, c);
    if (!IS_FINITE_NONZERO(a) || !IS_FINITE_NONZERO(b) || !(ABS(c) < INF)) return nearest;
    // The terms are scaled to near 1. Of one that is far below the other, only the sign matters.
    int a_exponent, b_exponent, c_exponent;
    a = frexp(a, &a_exponent), b = frexp(b, &b_exponent), c = frexp(c, &c_exponent);
    int gap = c_exponent - a_exponent - b_exponent;
    if (c != 0 && gap > 4 * PRECISION) return __rcuda_directed(nearest, a * b, way);
    double product = MUL(a, b);
    wide low = __rcuda_add_wide(ldexp(c, CLAMP(gap, 4 * PRECISION)), 0, FMA(a, b, -product), 0);
    wide high = __rcuda_add_wide(product, 0, low.hi, 0);
    return __rcuda_directed(nearest, high.hi - ldexp(nearest, -a_exponent - b_exponent) + high.lo + low.lo, way);
}

double __rcuda_directed_add(double a, double b, int way) { return __rcuda_directed_fma(a, 1, b, way); }

// The zero that is added leaves a zero product's sign alone.
double __rcuda_directed_mul(double a, double b, int way) { return __rcuda_directed_fma(a, b, way < 0 ? 0.0 : -0.0, way); }

double __rcuda_directed_div(double a, double b, int way) {
    double nearest = a / b;
    if (!IS_FINITE_NONZERO(a) || !IS_FINITE_NONZERO(b)) return nearest;
    int a_exponent, b_exponent;
    a = frexp(a, &a_exponent), b = frexp(b, &b_exponent);
    return __rcuda_directed(nearest, FMA(-ldexp(nearest, b_exponent - a_exponent), b, a) * b, way);
}

double __rcuda_directed_rcp(double x, int way) { return __rcuda_directed_div(1, x, way); }

double __rcuda_directed_sqrt(double x, int way) {
    double nearest = __builtin_sqrt(x), scale = x < 1 ? 0x1p200 : 1;
    if (!IS_FINITE_POSITIVE(x)) return nearest;
    return __rcuda_directed(nearest, FMA(-nearest * scale, nearest * scale, x * scale * scale), way);
}
