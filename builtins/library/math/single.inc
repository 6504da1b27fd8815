// Single precision: its format and its constants. NAME_LO is what rounding took from NAME.

#include "common.inc"
#include "single_polynomials.inc"

#define real float
#define word U32
#define F(name) name##f
#define K(literal) literal##f
#define BY_PRECISION(single, other) single

// The accurate version of a function that --use_fast_math replaces.
#define PRECISE(name) __rcuda_##name##f

#define WORD_BITS 32
#define PRECISION 24
#define HIGH_FRACTION 23
#define BIAS 127
#define ROUNDER 0x1.8p23f
#define EPSILON 0x1p-24f
#define MIN_NORMAL 0x1p-126f
#define MIN_DENORMAL 0x1p-149f

#define PI 0x1.921fb6p1f
#define PI_LO -0x1.777a5cp-24f
#define LN2 0x1.62e43p-1f
#define LN2_LO -0x1.05c61p-29f
#define LOG2_E 0x1.715476p0f
#define LOG2_E_LO 0x1.4ae0cp-26f
#define LOG2_10 0x1.a934fp1f
#define LOG10_2 0x1.344136p-2f
#define LOG10_2_LO -0x1.ec10cp-27f
#define LOG10_E 0x1.bcb7b2p-2f
#define LOG10_E_LO -0x1.5b235ep-27f
#define LN_PI 0x1.250d04p0f
#define LN_PI_LO 0x1.1cf438p-25f
#define TWELFTH 0x1.555556p-4f
#define TWELFTH_LO -0x1.555556p-29f
#define STIRLING_BASE 0x1.acfe3ap-2f
#define STIRLING_BASE_LO -0x1.e6d052p-27f
#define HALF_SQRT_PI 0x1.c5bf8ap-1f
#define SQRT_HALF 0x1.6a09e6p-1f
#define SQRT_TWO 0x1.6a09e6p0f

// pi / 2 in three positive parts, which is enough for arguments up to REDUCTION_LIMIT.
#define HALF_PI_1 0x1.921fb4p0f
#define HALF_PI_2 0x1.4442dp-24f
#define HALF_PI_3 0x1.846988p-48f
#define REDUCTION_LIMIT 0x1p16f

#define TANH_SPLIT 1
#define ERF_LIMIT 4
#define ERFCX_CENTRE 2
#define ERFINV_SPLIT 5
