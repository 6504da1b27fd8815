// Conversions to and from a 16-bit format, and the packing of pairs.

H FROM(float, _rn)(float a) { return NARROW(a); }

// The nearest value is at most one step from the one wanted, and a step is 1 in the bits of the magnitude.
// Bits are compared, since a comparison of floats may flush denormals.
#define DIRECTED(rounding, mode, is_outward)                                      \
    H FROM(float, rounding)(float a) {                                            \
        if (HAS_PTX_ARITHMETIC) {                                                 \
            U16 result;                                                           \
            asm("cvt." mode "." PTX_TYPE ".f32 %0, %1;" : "=h"(result) : "f"(a)); \
            return BITS(H, result);                                               \
        } else {                                                                  \
            H nearest = NARROW(a);                                                \
            U32 got = BITS(U32, WIDEN(nearest)), wanted = BITS(U32, a);           \
            int step = is_outward ? got < wanted : -(got > wanted);               \
            return a == a ? CONSTANT(BITS(U16, nearest) + step) : nearest;        \
        }                                                                         \
    }

DIRECTED(_rz, "rz", false)
DIRECTED(_ru, "rp", (int)wanted >= 0)
DIRECTED(_rd, "rm", (int)wanted < 0)

// What a conversion to an integer starts from. A denormal matters only when it is rounded up or down.
#define BEFORE_rn(x) x
#define BEFORE_rz(x) x
#define BEFORE_ru(x) (WOULD_FLUSH ? IN_FLOAT(ceil)(x) : x)
#define BEFORE_rd(x) (WOULD_FLUSH ? IN_FLOAT(floor)(x) : x)

// These saturate, which only PTX's instruction does by itself.
#define TO_WIDE(T, name, rounding, lowest, highest, from_nan)                                             \
    T TO(name, rounding)(H a) {                                                                           \
        float x = BEFORE##rounding(WIDEN(a));                                                             \
        if (__rcuda_nvptx) return __float2##name##rounding(x);                                            \
        else if (x != x) return from_nan;                                                                 \
        else return x >= (float)highest ? highest : __float2##name##rounding(__builtin_fmaxf(x, lowest)); \
    }

#define TO_NARROW(T, name, rounding, lowest, highest)                    \
    T TO(name, rounding)(H a) {                                          \
        int wide = TO(int, rounding)(a);                                 \
        return wide < lowest ? lowest : wide > highest ? highest : wide; \
    }

#define TO_INTEGERS(rounding)                                             \
    TO_WIDE(int, int, rounding, -0x1p31f, 0x7fffffff, 0)                  \
    TO_WIDE(U32, uint, rounding, 0, ~0u, 0)                               \
    TO_WIDE(I64, ll, rounding, -0x1p63f, 0x7fffffffffffffff, 1ull << 63)  \
    TO_WIDE(U64, ull, rounding, 0, ~0ull, 1ull << 63)                     \
    TO_NARROW(short, short, rounding, -32768, 32767)                      \
    TO_NARROW(U16, ushort, rounding, 0, 65535)                            \
    H FROM(short, rounding)(short a) { return FROM(float, rounding)(a); } \
    H FROM(ushort, rounding)(U16 a) { return FROM(float, rounding)(a); }

// Rounding twice in one direction is the same as rounding once.
#define FROM_WIDE(T, name, rounding) \
    H FROM(name, rounding)(T a) { return FROM(float, rounding)(__##name##2float##rounding(a)); }

#define DIRECTED_INTEGERS(rounding) \
    TO_INTEGERS(rounding)           \
    FROM_WIDE(int, int, rounding)   \
    FROM_WIDE(U32, uint, rounding)  \
    FROM_WIDE(I64, ll, rounding)    \
    FROM_WIDE(U64, ull, rounding)

TO_INTEGERS(_rn)
DIRECTED_INTEGERS(_rz)
DIRECTED_INTEGERS(_ru)
DIRECTED_INTEGERS(_rd)
TO_NARROW(signed char, char, _rz, -128, 127)
TO_NARROW(U8, uchar, _rz, 0, 255)

short JOIN3(__, NAME, _as_short)(H a) { return BITS(short, a); }
U16 JOIN3(__, NAME, _as_ushort)(H a) { return BITS(U16, a); }
H JOIN(__short_as_, NAME)(short bits) { return BITS(H, bits); }
H JOIN(__ushort_as_, NAME)(U16 bits) { return BITS(H, bits); }

H2 JOIN3(__floats2, NAME2, _rn)(float low, float high) {
    if (HAS_NATIVE) {
        return BITS(H2, NATIVE2{(NATIVE)low, (NATIVE)high});
    } else if (HAS_PTX_COMPARISONS) {
        U32 result;
        asm("cvt.rn." PTX_TYPE "x2.f32 %0, %2, %1;" : "=r"(result) : "f"(low), "f"(high));
        return BITS(H2, result);
    } else {
        return H2(NARROW(low), NARROW(high));
    }
}

H2 JOIN3(__float22, NAME2, _rn)(float2 a) { return JOIN3(__floats2, NAME2, _rn)(a.x, a.y); }
H2 JOIN3(__float2, NAME2, _rn)(float a) { return JOIN3(__floats2, NAME2, _rn)(a, a); }
float2 JOIN3(__, NAME2, 2float2)(H2 a) { return {WIDEN(a.x), WIDEN(a.y)}; }
float __low2float(H2 a) { return WIDEN(a.x); }
float __high2float(H2 a) { return WIDEN(a.y); }

H JOIN(__low2, NAME)(H2 a) { return a.x; }
H JOIN(__high2, NAME)(H2 a) { return a.y; }
H2 JOIN(make_, NAME2)(H low, H high) { return H2(low, high); }
H2 JOIN(__halves2, NAME2)(H low, H high) { return H2(low, high); }
H2 JOIN3(__, NAME2, NAME2)(H a) { return H2(a, a); }
H2 JOIN(__low2, NAME2)(H2 a) { return H2(a.x, a.x); }
H2 JOIN(__high2, NAME2)(H2 a) { return H2(a.y, a.y); }
H2 JOIN(__lows2, NAME2)(H2 a, H2 b) { return H2(a.x, b.x); }
H2 JOIN(__highs2, NAME2)(H2 a, H2 b) { return H2(a.y, b.y); }
H2 __lowhigh2highlow(H2 a) { return H2(a.y, a.x); }
