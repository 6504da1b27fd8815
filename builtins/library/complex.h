// cuComplex.h, and hip/hip_complex.h, which has the same functions under other names.

#include "macros.inc"

#define COMPLEX(prefix, C, T, f, make)                                                                      \
    C make(T real, T imaginary) { return {real, imaginary}; }                                               \
    T prefix##Creal##f(C a) { return a.x; }                                                                 \
    T prefix##Cimag##f(C a) { return a.y; }                                                                 \
    C prefix##Conj##f(C a) { return {a.x, -a.y}; }                                                          \
    T prefix##Cabs##f(C a) { return hypot##f(a.x, a.y); }                                                   \
    C prefix##Cadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; }                                          \
    C prefix##Csub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; }                                          \
    C prefix##Cmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }                  \
    C prefix##Cfma##f(C a, C b, C c) { return {a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x}; } \
    /* Both are scaled first, so that the divisor's square neither overflows nor vanishes. */               \
    C prefix##Cdiv##f(C a, C b) {                                                                           \
        T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                                        \
        a = {a.x * scale, a.y * scale};                                                                     \
        b = {b.x * scale, b.y * scale};                                                                     \
        T inverse = 1 / (b.x * b.x + b.y * b.y);                                                            \
        return {(a.x * b.x + a.y * b.y) * inverse, (a.y * b.x - a.x * b.y) * inverse};                      \
    }

#define LIBRARY(prefix)                                                                      \
    typedef float2 prefix##FloatComplex;                                                     \
    typedef float2 prefix##Complex;                                                          \
    typedef double2 prefix##DoubleComplex;                                                   \
    COMPLEX(prefix, float2, float, f, make_##prefix##FloatComplex)                           \
    COMPLEX(prefix, double2, double, , make_##prefix##DoubleComplex)                         \
    float2 make_##prefix##Complex(float real, float imaginary) { return {real, imaginary}; } \
    double2 prefix##ComplexFloatToDouble(float2 a) { return {a.x, a.y}; }                    \
    float2 prefix##ComplexDoubleToFloat(double2 a) { return {(float)a.x, (float)a.y}; }

LIBRARY(cu)

module hip_complex {
LIBRARY(hip)
float hipCsqabsf(float2 a) { return a.x * a.x + a.y * a.y; }
double hipCsqabs(double2 a) { return a.x * a.x + a.y * a.y; }
}
