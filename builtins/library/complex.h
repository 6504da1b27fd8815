// cuComplex.h

#include "macros.inc"

typedef float2 cuFloatComplex;
typedef float2 cuComplex;
typedef double2 cuDoubleComplex;

#define COMPLEX(C, T, f, make)                                                                        \
    C make(T real, T imaginary) { return {real, imaginary}; }                                         \
    T cuCreal##f(C a) { return a.x; }                                                                 \
    T cuCimag##f(C a) { return a.y; }                                                                 \
    C cuConj##f(C a) { return {a.x, -a.y}; }                                                          \
    T cuCabs##f(C a) { return hypot##f(a.x, a.y); }                                                   \
    C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; }                                          \
    C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; }                                          \
    C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }                  \
    C cuCfma##f(C a, C b, C c) { return {a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x}; } \
    /* Both are scaled first, so that the divisor's square neither overflows nor vanishes. */         \
    C cuCdiv##f(C a, C b) {                                                                           \
        T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                                  \
        a = {a.x * scale, a.y * scale};                                                               \
        b = {b.x * scale, b.y * scale};                                                               \
        T inverse = 1 / (b.x * b.x + b.y * b.y);                                                      \
        return {(a.x * b.x + a.y * b.y) * inverse, (a.y * b.x - a.x * b.y) * inverse};                \
    }

COMPLEX(float2, float, f, make_cuFloatComplex)
COMPLEX(double2, double, , make_cuDoubleComplex)

float2 make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
double2 cuComplexFloatToDouble(float2 a) { return {a.x, a.y}; }
float2 cuComplexDoubleToFloat(double2 a) { return {(float)a.x, (float)a.y}; }
