// Floating-point constants, classification, and the maths that every target has instructions for.

typedef int F __attribute__((element(Variable(0, Floating))));
typedef int V __attribute__((element(Variable(0, FloatingLanes))));

double __builtin_inf(void) __attribute__((lowering(Pure(Infinity))));
float __builtin_inff(void) __attribute__((lowering(Pure(Infinity))));
long double __builtin_infl(void) __attribute__((lowering(Pure(Infinity))));
half __builtin_inff16(void) __attribute__((lowering(Pure(Infinity))));
double __builtin_huge_val(void) __attribute__((lowering(Pure(Infinity))));
float __builtin_huge_valf(void) __attribute__((lowering(Pure(Infinity))));
long double __builtin_huge_vall(void) __attribute__((lowering(Pure(Infinity))));
half __builtin_huge_valf16(void) __attribute__((lowering(Pure(Infinity))));
double __builtin_nan(literal) __attribute__((lowering(Pure(QuietNan))));
float __builtin_nanf(literal) __attribute__((lowering(Pure(QuietNan))));
long double __builtin_nanl(literal) __attribute__((lowering(Pure(QuietNan))));
half __builtin_nanf16(literal) __attribute__((lowering(Pure(QuietNan))));
double __builtin_nans(literal) __attribute__((lowering(Pure(SignalingNan))));
float __builtin_nansf(literal) __attribute__((lowering(Pure(SignalingNan))));
long double __builtin_nansl(literal) __attribute__((lowering(Pure(SignalingNan))));
half __builtin_nansf16(literal) __attribute__((lowering(Pure(SignalingNan))));

int __builtin_isnan(F) __attribute__((lowering(Pure(IsNan))));
int __builtin_isinf(F) __attribute__((lowering(Pure(IsInfinite))));
int __builtin_isfinite(F) __attribute__((lowering(Pure(IsFinite))));
int __builtin_isnormal(F) __attribute__((lowering(Pure(IsNormal))));
int __builtin_isinf_sign(F) __attribute__((lowering(Pure(InfinitySign))));
int __builtin_signbit(F) __attribute__((lowering(Pure(SignBit))));
int __builtin_signbitf(float) __attribute__((lowering(Pure(SignBit))));
int __builtin_signbitl(long double) __attribute__((lowering(Pure(SignBit))));
int __builtin_fpclassify(int, int, int, int, int, F) __attribute__((lowering(Pure(Classify))));

// Both operands are widened to double, which changes no comparison.
int __builtin_isgreater(double, double) __attribute__((lowering(Pure(IsGreater))));
int __builtin_isgreaterequal(double, double) __attribute__((lowering(Pure(IsGreaterEqual))));
int __builtin_isless(double, double) __attribute__((lowering(Pure(IsLess))));
int __builtin_islessequal(double, double) __attribute__((lowering(Pure(IsLessEqual))));
int __builtin_islessgreater(double, double) __attribute__((lowering(Pure(IsLessGreater))));
int __builtin_isunordered(double, double) __attribute__((lowering(Pure(IsUnordered))));

double __builtin_fabs(double) __attribute__((lowering(Pure(Abs))));
float __builtin_fabsf(float) __attribute__((lowering(Pure(Abs))));
long double __builtin_fabsl(long double) __attribute__((lowering(Pure(Abs))));
half __builtin_fabsf16(half) __attribute__((lowering(Pure(Abs))));

double __builtin_copysign(double, double) __attribute__((lowering(Pure(CopySign))));
float __builtin_copysignf(float, float) __attribute__((lowering(Pure(CopySign))));
long double __builtin_copysignl(long double, long double) __attribute__((lowering(Pure(CopySign))));
half __builtin_copysignf16(half, half) __attribute__((lowering(Pure(CopySign))));
V __builtin_elementwise_copysign(V, V) __attribute__((lowering(Pure(CopySign))));

double __builtin_fmin(double, double) __attribute__((lowering(Pure(Minimum))));
float __builtin_fminf(float, float) __attribute__((lowering(Pure(Minimum))));
long double __builtin_fminl(long double, long double) __attribute__((lowering(Pure(Minimum))));
half __builtin_fminf16(half, half) __attribute__((lowering(Pure(Minimum))));

double __builtin_fmax(double, double) __attribute__((lowering(Pure(Maximum))));
float __builtin_fmaxf(float, float) __attribute__((lowering(Pure(Maximum))));
long double __builtin_fmaxl(long double, long double) __attribute__((lowering(Pure(Maximum))));
half __builtin_fmaxf16(half, half) __attribute__((lowering(Pure(Maximum))));

double __builtin_sqrt(double) __attribute__((lowering(Pure(Sqrt))));
float __builtin_sqrtf(float) __attribute__((lowering(Pure(Sqrt))));
long double __builtin_sqrtl(long double) __attribute__((lowering(Pure(Sqrt))));
half __builtin_sqrtf16(half) __attribute__((lowering(Pure(Sqrt))));
V __builtin_elementwise_sqrt(V) __attribute__((lowering(Pure(Sqrt))));

double __builtin_fma(double, double, double) __attribute__((lowering(Pure(Fma))));
float __builtin_fmaf(float, float, float) __attribute__((lowering(Pure(Fma))));
long double __builtin_fmal(long double, long double, long double) __attribute__((lowering(Pure(Fma))));
half __builtin_fmaf16(half, half, half) __attribute__((lowering(Pure(Fma))));
V __builtin_elementwise_fma(V, V, V) __attribute__((lowering(Pure(Fma))));

double __builtin_floor(double) __attribute__((lowering(Pure(Floor))));
float __builtin_floorf(float) __attribute__((lowering(Pure(Floor))));
long double __builtin_floorl(long double) __attribute__((lowering(Pure(Floor))));
half __builtin_floorf16(half) __attribute__((lowering(Pure(Floor))));
V __builtin_elementwise_floor(V) __attribute__((lowering(Pure(Floor))));

double __builtin_ceil(double) __attribute__((lowering(Pure(Ceil))));
float __builtin_ceilf(float) __attribute__((lowering(Pure(Ceil))));
long double __builtin_ceill(long double) __attribute__((lowering(Pure(Ceil))));
half __builtin_ceilf16(half) __attribute__((lowering(Pure(Ceil))));
V __builtin_elementwise_ceil(V) __attribute__((lowering(Pure(Ceil))));

double __builtin_trunc(double) __attribute__((lowering(Pure(Trunc))));
float __builtin_truncf(float) __attribute__((lowering(Pure(Trunc))));
long double __builtin_truncl(long double) __attribute__((lowering(Pure(Trunc))));
half __builtin_truncf16(half) __attribute__((lowering(Pure(Trunc))));
V __builtin_elementwise_trunc(V) __attribute__((lowering(Pure(Trunc))));

double __builtin_round(double) __attribute__((lowering(Pure(Round))));
float __builtin_roundf(float) __attribute__((lowering(Pure(Round))));
long double __builtin_roundl(long double) __attribute__((lowering(Pure(Round))));
half __builtin_roundf16(half) __attribute__((lowering(Pure(Round))));
V __builtin_elementwise_round(V) __attribute__((lowering(Pure(Round))));

double __builtin_roundeven(double) __attribute__((lowering(Pure(RoundEven))));
float __builtin_roundevenf(float) __attribute__((lowering(Pure(RoundEven))));
long double __builtin_roundevenl(long double) __attribute__((lowering(Pure(RoundEven))));
half __builtin_roundevenf16(half) __attribute__((lowering(Pure(RoundEven))));
V __builtin_elementwise_roundeven(V) __attribute__((lowering(Pure(RoundEven))));

double __builtin_rint(double) __attribute__((lowering(Pure(RoundEven))));
float __builtin_rintf(float) __attribute__((lowering(Pure(RoundEven))));
long double __builtin_rintl(long double) __attribute__((lowering(Pure(RoundEven))));
half __builtin_rintf16(half) __attribute__((lowering(Pure(RoundEven))));
V __builtin_elementwise_rint(V) __attribute__((lowering(Pure(RoundEven))));

double __builtin_nearbyint(double) __attribute__((lowering(Pure(RoundEven))));
float __builtin_nearbyintf(float) __attribute__((lowering(Pure(RoundEven))));
long double __builtin_nearbyintl(long double) __attribute__((lowering(Pure(RoundEven))));
half __builtin_nearbyintf16(half) __attribute__((lowering(Pure(RoundEven))));
V __builtin_elementwise_nearbyint(V) __attribute__((lowering(Pure(RoundEven))));

V __builtin_elementwise_minnum(V, V) __attribute__((lowering(Pure(Minimum))));
V __builtin_elementwise_maxnum(V, V) __attribute__((lowering(Pure(Maximum))));
V __builtin_elementwise_minimum(V, V) __attribute__((intrinsic("minimum"), overload(result)));
V __builtin_elementwise_maximum(V, V) __attribute__((intrinsic("maximum"), overload(result)));
