// C gets the standard functions, and leaves the names of CUDA's additions to the program.
// RUN: -std=c11
// RUN: -std=c89
// RUN: -arch=gfx90a -S
#include <math.h>
#include <stdlib.h>

struct vector {
    float x, y;
};

static float norm(struct vector v) { return hypotf(v.x, v.y); }
static int min(int a, int b) { return a < b ? a : b; }

double wave(struct vector v, int n) {
    int exponent;
    double x = frexp(norm(v), &exponent);
    if (isnan(x) || isinf(v.x) || fpclassify(v.y) == FP_ZERO) return HUGE_VAL;
    return sin(x * M_PI) * expf(v.x) + pow(x, min(abs(n), exponent)) + tgammaf(v.y) + j1(x);
}
