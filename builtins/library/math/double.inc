// Double precision: its format and its constants, as in single.inc.

#include "common.inc"
#include "double_polynomials.inc"

#define real double
#define word U64
#define F(name) name
#define K(literal) literal
#define BY_PRECISION(single, other) other
#define PRECISE(name) name

#define WORD_BITS 64
#define PRECISION 53
#define HIGH_FRACTION 20
#define BIAS 1023
#define ROUNDER 0x1.8p52
#define EPSILON 0x1p-53
#define MIN_NORMAL 0x1p-1022
#define MIN_DENORMAL 0x1p-1074

#define PI 0x1.921fb54442d18p1
#define PI_LO 0x1.1a62633145c07p-53
#define LN2 0x1.62e42fefa39efp-1
#define LN2_LO 0x1.abc9e3b39803fp-56
#define LOG2_E 0x1.71547652b82fep0
#define LOG2_E_LO 0x1.777d0ffda0d24p-56
#define LN10 0x1.26bb1bbb55516p1
#define LN10_LO -0x1.f48ad494ea3e9p-53
#define LOG10_2 0x1.34413509f79ffp-2
#define LOG10_2_LO -0x1.9dc1da994fd21p-59
#define LOG10_E 0x1.bcb7b1526e50ep-2
#define LOG10_E_LO 0x1.95355baaafad3p-57
#define LN_PI 0x1.250d048e7a1bdp0
#define LN_PI_LO 0x1.7abf2ad8d5088p-57
#define TWELFTH 0x1.5555555555555p-4
#define TWELFTH_LO 0x1.5555555555555p-58
#define STIRLING_BASE 0x1.acfe390c97d69p-2
#define STIRLING_BASE_LO 0x1.3494bc9001442p-56
#define HALF_SQRT_PI 0x1.c5bf891b4ef6bp-1
#define SQRT_HALF 0x1.6a09e667f3bcdp-1
#define SQRT_TWO 0x1.6a09e667f3bcdp0

#define HALF_PI_1 0x1.921fb54442d18p0
#define HALF_PI_2 0x1.1a62633145c06p-54
#define HALF_PI_3 0x1.c1cd129024e08p-107
#define REDUCTION_LIMIT 0x1p31

#define TANH_SPLIT 0.8
#define ERF_LIMIT 6
#define ERFCX_CENTRE 4
#define ERFINV_SPLIT 4
