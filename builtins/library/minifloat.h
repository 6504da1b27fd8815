// cuda_fp8.h, cuda_fp6.h and cuda_fp4.h: floating-point formats of a byte or less, for storage only.

#include "macros.inc"

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };
enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };
enum __nv_fp4_interpretation_t { __NV_E2M1 };

// The code of a magnitude, among values with `fraction` bits whose least normal exponent is `least`. It may overflow.
U32 __rcuda_minifloat_code(float magnitude, int fraction, int least, bool truncate) {
    int exponent = (int)(BITS(U32, magnitude) >> 23) - 127;
    exponent = exponent < least ? least : exponent > 64 ? 64 : exponent;
    float steps = __builtin_fminf(magnitude * BITS(float, (127 + fraction - exponent) << 23), 256.0f);
    return ((exponent - least) << fraction) + (U32)(truncate ? steps : __builtin_rintf(steps));
}

// The value of a finite code without its sign.
float __rcuda_minifloat_magnitude(U32 code, int fraction, int least) {
    U32 exponent = code >> fraction ? (code >> fraction) - 1 : 0;
    return (code - (exponent << fraction)) * BITS(float, (127 + least - fraction + exponent) << 23);
}

#define HAS_FP8_PTX (__rcuda_nvptx && __rcuda_arch >= 890)

U8 __rcuda_encode_fp8(float x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {
    bool e4m3 = format == __NV_E4M3;
    U32 code = __rcuda_minifloat_code(__builtin_fabsf(x), e4m3 ? 3 : 2, e4m3 ? -6 : -14, false);
    U32 largest = e4m3 ? 0x7e : 0x7b, sign = BITS(U32, x) >> 31 << 7;
    // After the largest number comes infinity in E5M2, and NaN in E4M3.
    if (code > largest) code = saturation == __NV_SATFINITE ? largest : largest + 1;
    return x != x || code == 0x7f ? 0x7f : sign | code;
}

U16 __nv_cvt_float2_to_fp8x2(float2 x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {
    if (HAS_FP8_PTX) {
        if (saturation == __NV_SATFINITE)
            return format == __NV_E4M3 ? __nvvm_ff_to_e4m3x2_rn(x.y, x.x) : __nvvm_ff_to_e5m2x2_rn(x.y, x.x);
    }
    return __rcuda_encode_fp8(x.x, saturation, format) | __rcuda_encode_fp8(x.y, saturation, format) << 8;
}

__half2_raw __nv_cvt_fp8x2_to_halfraw2(U16 x, __nv_fp8_interpretation_t format) {
    if (HAS_FP8_PTX) {
        if (format == __NV_E4M3) return BITS(__half2_raw, __nvvm_e4m3x2_to_f16x2_rn(x));
        return BITS(__half2_raw, __nvvm_e5m2x2_to_f16x2_rn(x));
    } else {
        return {__rcuda_decode_fp8(x & 0xff, format), __rcuda_decode_fp8(x >> 8, format)};
    }
}

// The bits of the equal half. E5M2 is a half's top byte.
U16 __rcuda_decode_fp8(U32 x, __nv_fp8_interpretation_t format) {
    U32 code = x & 0x7f;
    if (format == __NV_E5M2) return code > 0x7c ? 0x7fff : x << 8;
    return code == 0x7f ? 0x7fff : x >> 7 << 15 | BITS(U16, __float2half(__rcuda_minifloat_magnitude(code, 3, -6)));
}

// The formats below a byte have no infinity or NaN. They saturate, and a NaN becomes the largest number.
#define FINITE_FORMAT(fp, bits, fraction, least, shift)                                                          \
    U32 __rcuda_encode_##fp(float x, __nv_##fp##_interpretation_t format, cudaRoundMode rounding) {              \
        U32 code = __rcuda_minifloat_code(__builtin_fabsf(x), fraction, least, rounding == cudaRoundZero);       \
        U32 largest = (1 << (bits - 1)) - 1;                                                                     \
        return x != x ? largest : BITS(U32, x) >> 31 << (bits - 1) | (code < largest ? code : largest);          \
    }                                                                                                            \
    U16 __rcuda_decode_##fp(U32 x, __nv_##fp##_interpretation_t format) {                                        \
        float magnitude = __rcuda_minifloat_magnitude(x & ((1 << (bits - 1)) - 1), fraction, least);             \
        return x >> (bits - 1) << 15 | BITS(U16, __float2half(magnitude));                                       \
    }                                                                                                            \
    __nv_##fp##x2_storage_t __nv_cvt_float2_to_##fp##x2(float2 x, __nv_##fp##_interpretation_t format,           \
                                                        cudaRoundMode rounding) {                                \
        return __rcuda_encode_##fp(x.x, format, rounding) | __rcuda_encode_##fp(x.y, format, rounding) << shift; \
    }                                                                                                            \
    __half2_raw __nv_cvt_##fp##x2_to_halfraw2(__nv_##fp##x2_storage_t x, __nv_##fp##_interpretation_t format) {  \
        return {__rcuda_decode_##fp(x, format), __rcuda_decode_##fp(x >> shift, format)};                        \
    }

FINITE_FORMAT(fp6, 6, (format == __NV_E2M3 ? 3 : 2), (format == __NV_E2M3 ? 0 : -2), 8)
FINITE_FORMAT(fp4, 4, 1, 0, 4)

// Every conversion to a format, from the one that takes two floats. `options` follow the value.
#define ENCODERS(fp, Pair, options, arguments)                                                                   \
    U8 __nv_cvt_float_to_##fp(float x, UNWRAP options) {                                                         \
        return __nv_cvt_float2_to_##fp##x2({x, 0.0f}, UNWRAP arguments);                                         \
    }                                                                                                            \
    ENCODER(fp, double, double, float, __rcuda_round_to_odd(x), U8, options, arguments)                          \
    ENCODER(fp, bfloat16raw, __nv_bfloat16_raw, float, __bfloat162float(x), U8, options, arguments)              \
    ENCODER(fp, halfraw, __half_raw, float, __half2float(x), U8, options, arguments)                             \
    ENCODER(fp##x2, double2, double2, float2, make_float2(__rcuda_round_to_odd(x.x), __rcuda_round_to_odd(x.y)), \
            Pair, options, arguments)                                                                            \
    ENCODER(fp##x2, bfloat16raw2, __nv_bfloat162_raw, float2, __bfloat1622float2(x), Pair, options, arguments)   \
    ENCODER(fp##x2, halfraw2, __half2_raw, float2, __half22float2(x), Pair, options, arguments)

#define ENCODER(target, source, Source, through, widened, Result, options, arguments) \
    Result __nv_cvt_##source##_to_##target(Source x, UNWRAP options) {                \
        return __nv_cvt_##through##_to_##target(widened, UNWRAP arguments);           \
    }

#define FORMATS(fp, Pair, Quad, options, arguments)                                                 \
    typedef U8 __nv_##fp##_storage_t;                                                               \
    typedef Pair __nv_##fp##x2_storage_t;                                                           \
    typedef Quad __nv_##fp##x4_storage_t;                                                           \
    ENCODERS(fp, Pair, options, arguments)                                                          \
    __half_raw __nv_cvt_##fp##_to_halfraw(U8 x, __nv_##fp##_interpretation_t format) {              \
        return {__nv_cvt_##fp##x2_to_halfraw2(x, format).x};                                        \
    }                                                                                               \
    __nv_bfloat16_raw __nv_cvt_##fp##_to_bf16raw(U8 x, __nv_##fp##_interpretation_t format) {       \
        return __float2bfloat16(__half2float(__nv_cvt_##fp##_to_halfraw(x, format)));               \
    }                                                                                               \
    __nv_bfloat162_raw __nv_cvt_##fp##x2_to_bf162raw(Pair x, __nv_##fp##_interpretation_t format) { \
        return __float22bfloat162_rn(__half22float2(__nv_cvt_##fp##x2_to_halfraw2(x, format)));     \
    }

FORMATS(fp8, U16, U32, (__nv_saturation_t saturation, __nv_fp8_interpretation_t format), (saturation, format))
FORMATS(fp6, U16, U32, (__nv_fp6_interpretation_t format, cudaRoundMode rounding), (format, rounding))
FORMATS(fp4, U8, U16, (__nv_fp4_interpretation_t format, cudaRoundMode rounding), (format, rounding))

// E8M0 is a float's exponent alone: code 0 is 2^-127, and 255 is NaN. Only rounding up or towards zero exists.
U8 __nv_cvt_float_to_e8m0(float x, __nv_saturation_t saturation, cudaRoundMode rounding) {
    U32 bits = BITS(U32, x) & 0x7fffffff;
    if (bits > 0x7f800000) return 0xff;
    U32 code = (bits >> 23) + (rounding == cudaRoundPosInf && (bits & 0x7fffff) != 0 && bits > 0x400000);
    return code == 0xff && saturation == __NV_SATFINITE ? 0xfe : code;
}

U16 __nv_cvt_float2_to_e8m0x2(float2 x, __nv_saturation_t saturation, cudaRoundMode rounding) {
    return __nv_cvt_float_to_e8m0(x.x, saturation, rounding) | __nv_cvt_float_to_e8m0(x.y, saturation, rounding) << 8;
}

#define E8M0_ENCODER(...) \
    ENCODER(__VA_ARGS__, (__nv_saturation_t saturation, cudaRoundMode rounding), (saturation, rounding))

E8M0_ENCODER(e8m0, double, double, float, __rcuda_round_to_odd(x), U8)
E8M0_ENCODER(e8m0, bfloat16raw, __nv_bfloat16_raw, float, __bfloat162float(x), U8)
E8M0_ENCODER(e8m0x2, double2, double2, float2, make_float2(__rcuda_round_to_odd(x.x), __rcuda_round_to_odd(x.y)), U16)
E8M0_ENCODER(e8m0x2, bfloat162raw, __nv_bfloat162_raw, float2, __bfloat1622float2(x), U16)

__nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(U8 x) { return {(U16)(x == 0xff ? 0x7fff : x == 0 ? 0x40 : x << 7)}; }

__nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(U16 x) {
    return {__nv_cvt_e8m0_to_bf16raw(x).x, __nv_cvt_e8m0_to_bf16raw(x >> 8).x};
}

float2 __rcuda_e8m0x2_to_float2(U16 x) { return __bfloat1622float2(__nv_cvt_e8m0x2_to_bf162raw(x)); }

// The classes. `encode` turns the float2 `x` into a pair of codes, and `decode` the pair `bits` into a float2.

#define FROM_INTEGER(Self, T) explicit Self(T x) : Self((float)x) {}
#define TO(T, convert) explicit operator T() const { return convert(__float2bfloat16((float)*this)); }

#define CLASSES(Self, Self2, Self4, Pair, Quad, encode, decode)                                                       \
    struct Self2 {                                                                                                    \
        Pair __x;                                                                                                     \
        Self2() = default;                                                                                            \
        explicit Self2(float2 x) : __x(encode) {}                                                                     \
        explicit Self2(double2 x) : Self2(make_float2(__rcuda_round_to_odd(x.x), __rcuda_round_to_odd(x.y))) {}       \
        explicit Self2(__half2 x) : Self2(__half22float2(x)) {}                                                       \
        explicit Self2(__nv_bfloat162 x) : Self2(__bfloat1622float2(x)) {}                                            \
        explicit operator float2() const { Pair bits = __x; return decode; }                                          \
        explicit operator __half2() const { return __float22half2_rn(operator float2()); }                            \
        explicit operator __nv_bfloat162() const { return __float22bfloat162_rn(operator float2()); }                 \
    };                                                                                                                \
    struct Self {                                                                                                     \
        U8 __x;                                                                                                       \
        Self() = default;                                                                                             \
        explicit Self(float x) : __x(Self2(make_float2(x, 0.0f)).__x) {}                                              \
        explicit Self(double x) : Self(__rcuda_round_to_odd(x)) {}                                                    \
        explicit Self(__half x) : Self(__half2float(x)) {}                                                            \
        explicit Self(__nv_bfloat16 x) : Self(__bfloat162float(x)) {}                                                 \
        FROM_INTEGER(Self, short) FROM_INTEGER(Self, U16) FROM_INTEGER(Self, int) FROM_INTEGER(Self, U32)             \
        FROM_INTEGER(Self, long) FROM_INTEGER(Self, unsigned long) FROM_INTEGER(Self, I64) FROM_INTEGER(Self, U64)    \
        explicit operator float() const { Pair bits = __x; return decode.x; }                                         \
        explicit operator double() const { return operator float(); }                                                 \
        explicit operator bool() const { return operator float() != 0; }                                              \
        explicit operator __half() const { return __float2half(operator float()); }                                   \
        TO(__nv_bfloat16, ) TO(char, __bfloat162char_rz) TO(signed char, __bfloat162char_rz)                          \
        TO(U8, __bfloat162uchar_rz) TO(short, __bfloat162short_rz) TO(U16, __bfloat162ushort_rz)                      \
        TO(int, __bfloat162int_rz) TO(U32, __bfloat162uint_rz) TO(long, __bfloat162ll_rz)                             \
        TO(unsigned long, __bfloat162ull_rz) TO(I64, __bfloat162ll_rz) TO(U64, __bfloat162ull_rz)                     \
    };                                                                                                                \
    struct Self4 {                                                                                                    \
        Quad __x;                                                                                                     \
        Self4() = default;                                                                                            \
        Self4(Self2 low, Self2 high) : __x(low.__x | (U32)high.__x << 8 * sizeof(Pair)) {}                            \
        explicit Self4(float4 x) : Self4(Self2(make_float2(x.x, x.y)), Self2(make_float2(x.z, x.w))) {}               \
        explicit Self4(double4 x) : Self4(Self2(make_double2(x.x, x.y)), Self2(make_double2(x.z, x.w))) {}            \
        explicit Self4(__half2 low, __half2 high) : Self4(Self2(low), Self2(high)) {}                                 \
        explicit Self4(__nv_bfloat162 low, __nv_bfloat162 high) : Self4(Self2(low), Self2(high)) {}                   \
        explicit operator float4() const {                                                                            \
            float2 low = (float2)BITS(Self2, (Pair)__x), high = (float2)BITS(Self2, (Pair)(__x >> 8 * sizeof(Pair))); \
            return {low.x, low.y, high.x, high.y};                                                                    \
        }                                                                                                             \
    };

#define FORMAT(fp, name, Pair, Quad, format, ...)                                       \
    CLASSES(__nv_##fp##_##name, __nv_##fp##x2_##name, __nv_##fp##x4_##name, Pair, Quad, \
            __nv_cvt_float2_to_##fp##x2(x, __VA_ARGS__), __half22float2(__nv_cvt_##fp##x2_to_halfraw2(bits, format)))

FORMAT(fp8, e4m3, U16, U32, __NV_E4M3, __NV_SATFINITE, __NV_E4M3)
FORMAT(fp8, e5m2, U16, U32, __NV_E5M2, __NV_SATFINITE, __NV_E5M2)
FORMAT(fp6, e2m3, U16, U32, __NV_E2M3, __NV_E2M3, cudaRoundNearest)
FORMAT(fp6, e3m2, U16, U32, __NV_E3M2, __NV_E3M2, cudaRoundNearest)
FORMAT(fp4, e2m1, U8, U16, __NV_E2M1, __NV_E2M1, cudaRoundNearest)
CLASSES(__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0, U16, U32,
        __nv_cvt_float2_to_e8m0x2(x, __NV_SATFINITE, cudaRoundPosInf), __rcuda_e8m0x2_to_float2(bits))
