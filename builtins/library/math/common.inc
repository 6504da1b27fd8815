// What the text that serves both precisions is written with. single.inc and double.inc supply the rest.
//
// A product and a sum written with operators may or may not be fused, so every step that depends on the choice says
// FMA or MUL. Single-precision `/` and `sqrtf` may be approximate, so they appear only where that is affordable.

#include "../macros.inc"

#define NOINLINE __attribute__((noinline))
#define NO_UNROLL _Pragma("unroll 1")
#define BUILTIN_OF(name) BUILTIN_EXPANDED(F(name))
#define BUILTIN_EXPANDED(name) BUILTIN(name)
#define CLAMP(k, limit) __builtin_elementwise_max(__builtin_elementwise_min(k, limit), -(limit))

// NVPTX has a second spelling of each single-precision builtin, for when denormals are flushed.
#define NVVM_FLOAT(builtin, ...) (__rcuda_ftz ? builtin##_ftz_f(__VA_ARGS__) : builtin##_f(__VA_ARGS__))

#define FMA F(__builtin_fma)
#define MUL F(__rcuda_multiply)
#define ABS F(__builtin_fabs)
#define MIN F(__builtin_fmin)
#define MAX F(__builtin_fmax)
#define TRUNC F(__builtin_trunc)
#define COPYSIGN F(__builtin_copysign)
#define INF F(__builtin_inf)()
#define QUIET_NAN F(__builtin_nan)("")
#define RECIPROCAL F(__rcuda_reciprocal)
#define QUOTIENT F(__rcuda_quotient)
#define ROOT F(__rcuda_root)

// LLVM would turn the two obvious comparisons into a test of the number's class, which is four times as long.
#define IS_FINITE_POSITIVE(x) ((x) < (x) + (x))
#define IS_FINITE_NONZERO(x) IS_FINITE_POSITIVE(ABS(x))

// A number with twice the precision, as the unevaluated sum `hi + lo`.
#define wide struct F(__rcuda_wide)

// The exponent is reached through the top 32 bits, so that doubles need no 64-bit arithmetic.
#define POWER_OF_TWO(k) FROM_HIGH((U32)((k) + BIAS) << HIGH_FRACTION)
#define ADD_HIGH(x, high) BITS(real, BITS(word, x) + ((word)(U32)(high) << (WORD_BITS - 32)))
#define FROM_HIGH(high) BITS(real, (word)(U32)(high) << (WORD_BITS - 32))
#define HIGH(x) (int)(BITS(word, x) >> (WORD_BITS - 32))

// Negates `value` if the sign bit of `x` is set.
#define WITH_SIGN_OF(value, x) ADD_HIGH(value, HIGH(x) & 0x80000000)

// Adding ROUNDER to a small number rounds it to an integer, which then lies in the sum's low bits.
#define ROUNDED(sum) (int)(BITS(word, sum) - BITS(word, ROUNDER))

// HORNER(x, c0, c1, ...) is c0 + x (c1 + x (...)). Each rescan unfolds one more coefficient.
#define HORNER(x, ...) RESCAN(HORNER_STEP(x, __VA_ARGS__))
#define HORNER_STEP(x, c, ...) __VA_OPT__(FMA)(__VA_OPT__(HORNER_LATER PARENTHESES(x, __VA_ARGS__), x, ) c)
#define HORNER_LATER() HORNER_STEP
#define PARENTHESES ()
#define RESCAN(...) RESCAN_16(RESCAN_16(RESCAN_16(__VA_ARGS__)))
#define RESCAN_16(...) RESCAN_4(RESCAN_4(RESCAN_4(RESCAN_4(__VA_ARGS__))))
#define RESCAN_4(...) RESCAN_1(RESCAN_1(RESCAN_1(RESCAN_1(__VA_ARGS__))))
#define RESCAN_1(...) __VA_ARGS__
