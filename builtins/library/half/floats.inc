// The float operations that a 16-bit format is computed with. They keep its denormals, as CUDA does under --ftz=true.

// The parameters of an operation on `n` values, each passed through `f`.
#define EACH1(f, ...) f(a, __VA_ARGS__)
#define EACH2(f, ...) EACH1(f, __VA_ARGS__), f(b, __VA_ARGS__)
#define EACH3(f, ...) EACH2(f, __VA_ARGS__), f(c, __VA_ARGS__)
#define DECLARED(v, T) T v
#define WIDENED(v, unused) WIDEN(v)
#define LANE(v, lane) v.lane
#define AS(v, T) BITS(T, v)
#define OPERAND(v, constraint, Word) constraint(BITS(Word, v))
#define OPERANDS1 " %0, %1;"
#define OPERANDS2 " %0, %1, %2;"
#define OPERANDS3 " %0, %1, %2, %3;"
#define APPLY(f, ...) f(__VA_ARGS__)

#define IN_PTX(n, T, Word, constraint, instruction)                                                 \
    {                                                                                               \
        Word result;                                                                                \
        asm(instruction OPERANDS##n : "=" constraint(result) : EACH##n(OPERAND, constraint, Word)); \
        return BITS(T, result);                                                                     \
    }

#define UNFLUSHED(n, name, instruction, usual)                            \
    float IN_FLOAT(name)(EACH##n(DECLARED, float)) {                      \
        if (WOULD_FLUSH) IN_PTX(n, float, float, "f", instruction ".f32") \
        else return usual;                                                \
    }

UNFLUSHED(2, add, "add", a + b)
UNFLUSHED(2, sub, "sub", a - b)
UNFLUSHED(2, mul, "mul", a * b)
UNFLUSHED(2, add_rn, "add.rn", __fadd_rn(a, b))
UNFLUSHED(2, sub_rn, "sub.rn", __fsub_rn(a, b))
UNFLUSHED(2, mul_rn, "mul.rn", __fmul_rn(a, b))
UNFLUSHED(3, fma, "fma.rn", __builtin_fmaf(a, b, c))
UNFLUSHED(2, div, "div.approx", __fdividef(a, b))
UNFLUSHED(2, min, "min", __builtin_fminf(a, b))
UNFLUSHED(2, max, "max", __builtin_fmaxf(a, b))
UNFLUSHED(1, neg, "neg", -a)
UNFLUSHED(1, abs, "abs", __builtin_fabsf(a))
UNFLUSHED(1, ceil, "cvt.rpi.f32", __builtin_ceilf(a))
UNFLUSHED(1, floor, "cvt.rmi.f32", __builtin_floorf(a))
UNFLUSHED(1, rsqrt, "rsqrt.approx", rsqrtf(a))
UNFLUSHED(1, exp2, "ex2.approx", exp2f(a))
UNFLUSHED(1, log2, "lg2.approx", __log2f(a))

// a b + c with the last bit set unless it is exact, so that narrowing it is as good as rounding once. The product fits
// a float's precision, so taking the sum from the larger term and adding the smaller gives the sum's error.
float IN_FLOAT(fma_to_odd)(float a, float b, float c) {
    float sum = IN_FLOAT(fma)(a, b, c), opposite = IN_FLOAT(neg)(sum);
    bool is_product_larger = BITS(U32, IN_FLOAT(mul_rn)(a, b)) << 1 > BITS(U32, c) << 1;
    float error = is_product_larger ? IN_FLOAT(add)(IN_FLOAT(fma)(a, b, opposite), c)
                                    : IN_FLOAT(fma)(a, b, IN_FLOAT(add)(c, opposite));
    if (error != error || BITS(U32, error) << 1 == 0) return sum;
    U32 is_too_large = (BITS(U32, error) ^ BITS(U32, sum)) >> 31;
    return BITS(float, (BITS(U32, sum) - is_too_large) | 1);
}
