// Arithmetic, comparisons and maths on a 16-bit format and on its pairs.

#define LANEWISE(n, scalar) H2(scalar(EACH##n(LANE, x)), scalar(EACH##n(LANE, y)))

// `native` and `in_float` are functions or function-like macros.
#define OPERATION(n, scalar, pair, has_native, native, has_ptx, instruction, in_float) \
    H scalar(EACH##n(DECLARED, H)) {                                                   \
        if (has_native) return BITS(H, APPLY(native, EACH##n(AS, NATIVE)));            \
        else if (has_ptx) IN_PTX(n, H, U16, "h", instruction "." PTX_TYPE)             \
        else return NARROW(APPLY(in_float, EACH##n(WIDENED, )));                       \
    }                                                                                  \
    H2 pair(EACH##n(DECLARED, H2)) {                                                   \
        if (has_native) return BITS(H2, APPLY(native, EACH##n(AS, NATIVE2)));          \
        else if (has_ptx) IN_PTX(n, H2, U32, "r", instruction "." PTX_TYPE "x2")       \
        else return LANEWISE(n, scalar);                                               \
    }

#define SUM(a, b) a + b
#define DIFFERENCE(a, b) a - b
#define PRODUCT(a, b) a * b
#define NEGATION(a) -a

#define SATURATED(n, name)                                                                    \
    H name##_sat(EACH##n(DECLARED, H)) {                                                      \
        return __hmin(__hmax(name(EACH##n(AS, H)), CONSTANT(0)), CONSTANT(ONE_BITS));         \
    }                                                                                         \
    H2 name##2_sat(EACH##n(DECLARED, H2)) {                                                   \
        return __hmin2(__hmax2(name##2(EACH##n(AS, H2)), CONSTANT2(0)), CONSTANT2(ONE_BITS)); \
    }

// The _rn forms are never fused with another operation.
#define BASIC(name, operation)                                                                              \
    OPERATION(2, __h##name, __h##name##2, HAS_NATIVE, operation, HAS_PTX_ARITHMETIC, #name, IN_FLOAT(name)) \
    OPERATION(2, __h##name##_rn, __h##name##2_rn, false, operation, HAS_PTX_ARITHMETIC, #name ".rn",        \
              IN_FLOAT(name##_rn))                                                                          \
    SATURATED(2, __h##name)

BASIC(add, SUM)
BASIC(sub, DIFFERENCE)
BASIC(mul, PRODUCT)
OPERATION(1, __hneg, __hneg2, HAS_NATIVE, NEGATION, HAS_PTX_ARITHMETIC, "neg", IN_FLOAT(neg))
OPERATION(1, __habs, __habs2, HAS_NATIVE, __builtin_elementwise_abs, HAS_PTX_COMPARISONS, "abs", IN_FLOAT(abs))
OPERATION(3, __hfma, __hfma2, HAS_NATIVE, __builtin_elementwise_fma, HAS_PTX_FMA, "fma.rn", IN_FLOAT(fma_to_odd))
SATURATED(3, __hfma)

// SPIR-V has no minimum or maximum that passes a NaN on.
#define NAN_OR_MIN(a, b) (a != a || b != b ? a + b : IN_FLOAT(min)(a, b))
#define NAN_OR_MAX(a, b) (a != a || b != b ? a + b : IN_FLOAT(max)(a, b))

#define EXTREME(name, propagating, in_float)                                                                  \
    OPERATION(2, __h##name, __h##name##2, HAS_NATIVE, __builtin_elementwise_##name##num, HAS_PTX_COMPARISONS, \
              #name, IN_FLOAT(name))                                                                          \
    OPERATION(2, __h##name##_nan, __h##name##2_nan, HAS_NATIVE && !__rcuda_spirv, propagating,                \
              HAS_PTX_COMPARISONS, #name ".NaN", in_float)

EXTREME(min, __builtin_elementwise_minimum, NAN_OR_MIN)
EXTREME(max, __builtin_elementwise_maximum, NAN_OR_MAX)

H __hfma_relu(H a, H b, H c) { return __hmax_nan(__hfma(a, b, c), CONSTANT(0)); }
H2 __hfma2_relu(H2 a, H2 b, H2 c) { return __hmax2_nan(__hfma2(a, b, c), CONSTANT2(0)); }
H __hdiv(H a, H b) { return NARROW(QUOTIENT(WIDEN(a), WIDEN(b))); }
H2 __h2div(H2 a, H2 b) { return LANEWISE(2, __hdiv); }

H2 __hcmadd(H2 a, H2 b, H2 c) {
    return H2(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

#define COMPARISON(name, test)                                                                      \
    bool __h##name(H a, H b) {                                                                      \
        float x = WIDEN(a), y = WIDEN(b);                                                           \
        if (WOULD_FLUSH) {                                                                          \
            U32 mask;                                                                               \
            asm("set." #name ".u32.f32 %0, %1, %2;" : "=r"(mask) : "f"(x), "f"(y));                 \
            return mask;                                                                            \
        } else {                                                                                    \
            return test;                                                                            \
        }                                                                                           \
    }                                                                                               \
    U32 __h##name##2_mask(H2 a, H2 b) {                                                             \
        if (HAS_PTX_COMPARISONS) IN_PTX(2, U32, U32, "r", "set." #name ".u32." PTX_TYPE "x2")       \
        else return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);  \
    }                                                                                               \
    H2 __h##name##2(H2 a, H2 b) { return BITS(H2, __h##name##2_mask(a, b) & ONE_BITS * 0x10001u); } \
    bool __hb##name##2(H2 a, H2 b) { return __h##name##2_mask(a, b) == ~0u; }

COMPARISON(eq, x == y)
COMPARISON(ne, (x < y) | (x > y))
COMPARISON(lt, x < y)
COMPARISON(le, x <= y)
COMPARISON(gt, x > y)
COMPARISON(ge, x >= y)
COMPARISON(equ, !((x < y) | (x > y)))
COMPARISON(neu, x != y)
COMPARISON(ltu, !(x >= y))
COMPARISON(leu, !(x > y))
COMPARISON(gtu, !(x <= y))
COMPARISON(geu, !(x < y))

bool __hisnan(H a) { return (BITS(U16, a) & 0x7fff) > INFINITE_BITS; }
H2 __hisnan2(H2 a) { return __hneu2(a, a); }
int __hisinf(H a) { return (BITS(U16, a) == INFINITE_BITS) - (BITS(U16, a) == (INFINITE_BITS | 0x8000)); }

// The fast float functions are accurate enough for 11 bits, except for the sine and cosine of large arguments.
#define MATHS(name, in_float)                             \
    H h##name(H a) { return NARROW(in_float(WIDEN(a))); } \
    H2 h2##name(H2 a) { return LANEWISE(1, h##name); }

#define RECIPROCAL(a) QUOTIENT(1.0f, a)
#define EXP(a) IN_FLOAT(exp2)(a * 1.44269504f)
#define EXP10(a) IN_FLOAT(exp2)(a * 3.32192809f)
#define LOG(a) IN_FLOAT(log2)(a) * 0.693147181f
#define LOG10(a) IN_FLOAT(log2)(a) * 0.301029996f

// For a function whose value at a denormal is that denormal.
#define IDENTITY_NEAR_ZERO(f, a) (WOULD_FLUSH && __builtin_fabsf(a) < 0x1p-126f ? a : f(a))
#define SIN(a) IDENTITY_NEAR_ZERO(sinf, a)
#define TANH(a) IDENTITY_NEAR_ZERO(tanhf, a)
#define ROUGH_TANH(a) IDENTITY_NEAR_ZERO(__tanhf, a)

MATHS(trunc, __builtin_truncf)
MATHS(ceil, IN_FLOAT(ceil))
MATHS(floor, IN_FLOAT(floor))
MATHS(rint, __builtin_rintf)
MATHS(rcp, RECIPROCAL)
MATHS(sqrt, __rcuda_rough_sqrt)
MATHS(rsqrt, IN_FLOAT(rsqrt))
MATHS(exp, EXP)
MATHS(exp2, IN_FLOAT(exp2))
MATHS(exp10, EXP10)
MATHS(log, LOG)
MATHS(log2, IN_FLOAT(log2))
MATHS(log10, LOG10)
MATHS(sin, SIN)
MATHS(cos, cosf)
MATHS(tanh, TANH)
MATHS(tanh_approx, ROUGH_TANH)
