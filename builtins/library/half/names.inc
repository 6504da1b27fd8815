// The names that follow from a 16-bit format's NAME and its class H.
//
// A format also defines:
// - NATIVE, its type in the compiler, and HAS_NATIVE, whether to compute in that type;
// - PTX_TYPE, and whether PTX has its fma (HAS_PTX_FMA), its add, sub, mul and neg (HAS_PTX_ARITHMETIC) and its min,
//   max and set (HAS_PTX_COMPARISONS). What neither way covers is computed in float;
// - WOULD_FLUSH, whether plain float operations would lose its denormals;
// - the conversions to and from float, those from double and the wide integers to nearest, and QUOTIENT.

#define NAME2 JOIN(NAME, 2)
#define H2 JOIN(H, 2)
#define RAW JOIN(H, _raw)
#define RAW2 JOIN(H2, _raw)
#define NATIVE2 JOIN3(__rcuda_, NAME2, _vector)
#define QUOTIENT JOIN3(__rcuda_, NAME, _quotient)
#define IN_FLOAT(operation) JOIN3(__rcuda_, NAME, _float_##operation)

// Conversion functions: FROM(float, _rz) is __float2half_rz, and TO(int, _rn) is __half2int_rn.
#define FROM(source, rounding) JOIN3(__##source##2, NAME, rounding)
#define TO(target, rounding) JOIN3(__, NAME2, target##rounding)
#define WIDEN TO(float, )
#define NARROW FROM(float, )

#define CONSTANT(bits) BITS(H, (U16)(bits))
#define CONSTANT2(bits) BITS(H2, (bits) * 0x10001u)

typedef VECTOR(NATIVE, 2) NATIVE2;
