// Square roots, cube roots and Euclidean lengths.

real F(sqrt)(real x) BUILTIN_OF(__builtin_sqrt);

real F(cbrt)(real x) { return IS_FINITE_NONZERO(x) ? F(__rcuda_cube_root)(x, 0) : x + x; }

// The power of two that brings a vector's largest element near 1, so that no square overflows or vanishes.
real F(__rcuda_length_scale)(real largest) {
    int exponent = (HIGH(largest) >> HIGH_FRACTION & 2 * BIAS + 1) - BIAS;
    return POWER_OF_TWO(-CLAMP(exponent, BIAS - 1));
}

// An infinite element outweighs a NaN.
real F(__rcuda_length)(real squares, real scale, real largest) {
    return largest == INF ? INF : ROOT(squares) * FROM_HIGH((2 * BIAS << HIGH_FRACTION) - HIGH(scale));
}

#define SQUARE(x) ((x * scale) * (x * scale))
#define PLUS_SQUARE(sum, x) FMA(x * scale, x * scale, sum)

real F(hypot)(real x, real y) {
    real largest = MAX(ABS(x), ABS(y)), scale = F(__rcuda_length_scale)(largest);
    return F(__rcuda_length)(PLUS_SQUARE(SQUARE(x), y), scale, largest);
}

module math_cuda {
real F(rcbrt)(real x) {
    return IS_FINITE_NONZERO(x) ? F(__rcuda_cube_root)(x, 1) : COPYSIGN(x == 0 ? INF : ABS(x) == INF ? 0 : x, x);
}

real F(__rcuda_largest)(int count, const real *elements) {
    real largest = 0;
    for (int i = 0; i < count; i++) largest = MAX(largest, ABS(elements[i]));
    return largest;
}

real F(norm)(int count, const real *elements) {
    real largest = F(__rcuda_largest)(count, elements), scale = F(__rcuda_length_scale)(largest), squares = 0;
    for (int i = 0; i < count; i++) squares = PLUS_SQUARE(squares, elements[i]);
    return F(__rcuda_length)(squares, scale, largest);
}

// A step of third order from y towards 1 / sqrt(hi + lo). Its residual takes in what the product lost.
real F(__rcuda_refine_rsqrt)(real y, real hi, real lo) {
    real root = hi * y, residual = FMA(-y, FMA(lo, y, FMA(hi, y, -root)), FMA(-y, root, 1));
    return FMA(y * residual, FMA(residual, K(0.375), K(0.5)), y);
}

real F(rnorm)(int count, const real *elements) {
    real largest = F(__rcuda_largest)(count, elements), scale = F(__rcuda_length_scale)(largest);
    wide squares = {0, 0};
    for (int i = 0; i < count; i++) {
        real x = elements[i] * scale, square = MUL(x, x);
        squares = F(__rcuda_add_wide)(squares.hi, squares.lo, square, FMA(x, x, -square));
    }
    real result = F(__rcuda_refine_rsqrt)(F(rsqrt)(squares.hi), squares.hi, squares.lo);
    return largest == INF ? 0 : squares.hi == 0 ? INF : result * scale;
}

#define OF_ELEMENTS(function, count, ...)  \
    {                                      \
        real elements[] = {__VA_ARGS__};   \
        return function(count, elements);  \
    }

real F(rhypot)(real x, real y) OF_ELEMENTS(F(rnorm), 2, x, y)
real F(norm3d)(real x, real y, real z) OF_ELEMENTS(F(norm), 3, x, y, z)
real F(rnorm3d)(real x, real y, real z) OF_ELEMENTS(F(rnorm), 3, x, y, z)
real F(norm4d)(real x, real y, real z, real w) OF_ELEMENTS(F(norm), 4, x, y, z, w)
real F(rnorm4d)(real x, real y, real z, real w) OF_ELEMENTS(F(rnorm), 4, x, y, z, w)
}
