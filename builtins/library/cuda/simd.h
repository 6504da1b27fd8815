// Arithmetic on the two halves or the four bytes of a word.
//
// All lanes are computed at once. Carries are kept inside a lane by working on its low bits and putting its top bit
// back afterwards, and a comparison first leaves its answer in each lane's top bit.

#include "../macros.inc"

// Each lane filled with its top bit.
U32 __rcuda_spread4(U32 tops) {
    if (__rcuda_nvptx) return __nvvm_prmt(tops, 0, 0xba98);
    else return (tops >> 7 & 0x01010101) * 0xff;
}

U32 __rcuda_spread2(U32 tops) {
    if (__rcuda_nvptx) return __nvvm_prmt(tops, 0, 0xbb99);
    else return (tops >> 15 & 0x00010001) * 0xffff;
}

#define SELECT(mask, a, b) (((mask) & (a)) | (~(mask) & (b)))
#define BINARY(name, n, result) U32 name##n(U32 a, U32 b) { return result; }
#define UNARY(name, n, result) U32 name##n(U32 a) { return result; }

#define COMPARISON(name, n, TOP, bits, tops)         \
    BINARY(__vcmp##name, n, __rcuda_spread##n(tops)) \
    BINARY(__vset##name, n, ((tops) & TOP) >> (bits - 1))

// The top bit of the unsigned average of `a` and `~b` is the carry that says a > b.
#define ABOVE(a, b, n) __vhaddu##n(a, ~(b))

#define ORDERED(sign, n, TOP, bits, bias)                                \
    COMPARISON(gt##sign, n, TOP, bits, ABOVE(a ^ bias, b ^ bias, n))     \
    COMPARISON(lt##sign, n, TOP, bits, ABOVE(b ^ bias, a ^ bias, n))     \
    COMPARISON(le##sign, n, TOP, bits, ~ABOVE(a ^ bias, b ^ bias, n))    \
    COMPARISON(ge##sign, n, TOP, bits, ~ABOVE(b ^ bias, a ^ bias, n))    \
    BINARY(__vmax##sign, n, b ^ ((a ^ b) & __vcmpgt##sign##n(a, b)))     \
    BINARY(__vmin##sign, n, a ^ ((a ^ b) & __vcmpgt##sign##n(a, b)))     \
    BINARY(__vabsdiff##sign, n, __rcuda_distance##n(a ^ bias, b ^ bias)) \
    BINARY(__vsad##sign, n, __rcuda_lane_sum##n(__vabsdiff##sign##n(a, b)))

// `wrapped` is the result before saturation, and the top bits of `overflow` say where it is wrong.
#define SATURATING(name, n, wrapped, overflow, limit) \
    U32 name##n(U32 a, U32 b) {                       \
        U32 r = wrapped##n(a, b);                     \
        U32 wrong = __rcuda_spread##n(overflow);      \
        return SELECT(wrong, limit, r);               \
    }

#define LANES(n, TOP, LOW, bits)                                                      \
    BINARY(__vadd, n, ((a & ~TOP) + (b & ~TOP)) ^ ((a ^ b) & TOP))                    \
    BINARY(__vsub, n, ((a | TOP) - (b & ~TOP)) ^ (~(a ^ b) & TOP))                    \
    BINARY(__vhaddu, n, (a & b) + (((a ^ b) & ~LOW) >> 1))                            \
    BINARY(__vavgu, n, (a | b) - (((a ^ b) & ~LOW) >> 1))                             \
    SATURATING(__vaddss, n, __vadd, ~(a ^ b) & (a ^ r), __rcuda_spread##n(a) ^ ~TOP)  \
    SATURATING(__vsubss, n, __vsub, (a ^ b) & (a ^ r), __rcuda_spread##n(a) ^ ~TOP)   \
    SATURATING(__vaddus, n, __vadd, (a & b) | ((a | b) & ~r), ~0u)                    \
    SATURATING(__vsubus, n, __vsub, (~a & b) | ((~a | b) & r), 0)                     \
    UNARY(__vneg, n, __vsub##n(0, a))                                                 \
    UNARY(__vnegss, n, __vsubss##n(0, a))                                             \
    UNARY(__vabs, n, (a ^ __rcuda_spread##n(a)) + (a >> (bits - 1) & LOW))            \
    UNARY(__vabsss, n, __vabs##n(a) - (__vabs##n(a) >> (bits - 1) & LOW))             \
    COMPARISON(ne, n, TOP, bits, (((a ^ b) | TOP) - LOW) | (a ^ b))                   \
    COMPARISON(eq, n, TOP, bits, ~((((a ^ b) | TOP) - LOW) | (a ^ b)))                \
    ORDERED(u, n, TOP, bits, 0)                                                       \
    ORDERED(s, n, TOP, bits, TOP)                                                     \
    BINARY(__rcuda_distance, n, __vmaxu##n(a, b) - __vminu##n(a, b))                  \
    /* Halves round away from zero: up from the floor, where that is not negative. */ \
    U32 __vavgs##n(U32 a, U32 b) {                                                    \
        U32 floor = __vhaddu##n(a ^ TOP, b ^ TOP) ^ TOP;                              \
        return floor + ((a ^ b) & ~floor >> (bits - 1) & LOW);                        \
    }

LANES(2, 0x80008000u, 0x00010001u, 16)
LANES(4, 0x80808080u, 0x01010101u, 8)

U32 __rcuda_lane_sum2(U32 a) { return (a & 0xffff) + (a >> 16); }
U32 __rcuda_lane_sum4(U32 a) { return __dp4a(a, 0x01010101u, 0u); }

// The dynamic programming intrinsics.

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define WRAPPING_ADD(a, b) (decltype(a))((U32)a + b)

#define EXTREME(name, suffix, T, pick, add)                                 \
    T __vi##name##3_##suffix(T a, T b, T c) { return pick(pick(a, b), c); } \
    T __viadd##name##_##suffix(T a, T b, T c) { return pick(add(a, b), c); }

#define RECTIFIED(name, suffix, T, pick, larger)                                                          \
    T __vi##name##_##suffix##_relu(T a, T b) { return larger(pick(a, b), 0); }                            \
    T __vi##name##3_##suffix##_relu(T a, T b, T c) { return larger(__vi##name##3_##suffix(a, b, c), 0); } \
    T __viadd##name##_##suffix##_relu(T a, T b, T c) { return larger(__viadd##name##_##suffix(a, b, c), 0); }

#define WORD_EXTREME(name, suffix, T, pick, wins)          \
    EXTREME(name, suffix, T, pick, WRAPPING_ADD)           \
    T __vib##name##_##suffix(T a, T b, bool *first_wins) { \
        *first_wins = a wins b;                            \
        return pick(a, b);                                 \
    }

#define HALVES_EXTREME(name, sign, wins)                                            \
    EXTREME(name, sign##16x2, U32, __v##name##sign##2, __vadd2)                     \
    U32 __vib##name##_##sign##16x2(U32 a, U32 b, bool *high_wins, bool *low_wins) { \
        U32 first_wins = __vset##wins##sign##2(a, b);                               \
        *high_wins = first_wins >> 16;                                              \
        *low_wins = first_wins & 1;                                                 \
        return __v##name##sign##2(a, b);                                            \
    }

#define PROGRAMMING(name, pick, wins, lanes_win) \
    WORD_EXTREME(name, s32, int, pick, wins)     \
    WORD_EXTREME(name, u32, U32, pick, wins)     \
    HALVES_EXTREME(name, s, lanes_win)           \
    HALVES_EXTREME(name, u, lanes_win)           \
    RECTIFIED(name, s32, int, pick, MAX)         \
    RECTIFIED(name, s16x2, U32, __v##name##s2, __vmaxs2)

PROGRAMMING(max, MAX, >=, ge)
PROGRAMMING(min, MIN, <=, le)
