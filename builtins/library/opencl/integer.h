// The integer, common and relational functions, and shuffles.

#include "common.inc"

namespace cl {

template <int size> struct unsigned_of;
template <> struct unsigned_of<1> { typedef U8 type; };
template <> struct unsigned_of<2> { typedef U16 type; };
template <> struct unsigned_of<4> { typedef U32 type; };
template <> struct unsigned_of<8> { typedef SIZE type; };

GENERIC T min(T x, T y) { return __builtin_elementwise_min(x, y); }
GENERIC T max(T x, T y) { return __builtin_elementwise_max(x, y); }
GENERIC T clamp(T x, T low, T high) { return __builtin_elementwise_min(__builtin_elementwise_max(x, low), high); }

GENERIC T abs(T x) { return __builtin_elementwise_abs(x); }
GENERIC UNSIGNED(T) abs_diff(T x, T y) { return (UNSIGNED(T))max(x, y) - (UNSIGNED(T))min(x, y); }
GENERIC T add_sat(T x, T y) { return __builtin_elementwise_add_sat(x, y); }
GENERIC T sub_sat(T x, T y) { return __builtin_elementwise_sub_sat(x, y); }
GENERIC T hadd(T x, T y) { return (x & y) + ((x ^ y) >> 1); }
GENERIC T rhadd(T x, T y) { return (x | y) - ((x ^ y) >> 1); }
GENERIC T rotate(T x, T count) { return __builtin_elementwise_fshl(x, x, count); }
GENERIC T popcount(T x) { return __builtin_elementwise_popcount(x); }
GENERIC T clz(T x) { return __builtin_clzg((UNSIGNED(T))x, WIDTH(T)); }
GENERIC T ctz(T x) { return __builtin_ctzg((UNSIGNED(T))x, WIDTH(T)); }
template <class T, class U> U64 upsample(T high, U low) { return (U64)high << WIDTH(U) | low; }

GENERIC T mul_hi(T x, T y) {
    if constexpr (sizeof(T) < 4) return (int)((U32)x * (U32)y) >> WIDTH(T);
    else if constexpr (sizeof(T) == 4) return (U64)x * (U64)y >> 32;
    else return __rcuda_high_product(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0);
}

GENERIC T mad_hi(T x, T y, T z) { return (UNSIGNED(T))mul_hi(x, y) + z; }

// The exact result has two words, and fits if the upper one only extends the lower.
GENERIC T mad_sat(T x, T y, T z) {
    UNSIGNED(T) low = (U64)x * y + z;
    T high = (U64)mul_hi(x, y) + (low < (UNSIGNED(T))z) - (z < 0);
    return high == -((T)low < 0) ? (T)low : high < 0 ? LEAST(T) : GREATEST(T);
}

GENERIC T mul24(T x, T y) { return (U32)((T)((U32)x << 8) >> 8) * (U32)((T)((U32)y << 8) >> 8); }
GENERIC T mad24(T x, T y, T z) { return (U32)mul24(x, y) + z; }

GENERIC T degrees(T x) { return x * (T)57.295779513082320877; }
GENERIC T radians(T x) { return x * (T)0.017453292519943295769; }
GENERIC T mix(T x, T y, T share) { return x + (y - x) * share; }
GENERIC T step(T edge, T x) { return x < edge ? 0 : 1; }
GENERIC T sign(T x) { return x > 0 ? (T)1 : x < 0 ? (T)-1 : x == 0 ? x : (T)0; }

GENERIC T smoothstep(T start, T end, T x) {
    T t = clamp((x - start) / (end - start), (T)0, (T)1);
    return t * t * (3 - 2 * t);
}

GENERIC bool isfinite(T x) { return __builtin_isfinite(x); }
GENERIC bool isinf(T x) { return __builtin_isinf(x); }
GENERIC bool isnan(T x) { return x != x; }
GENERIC bool isnormal(T x) { return __builtin_isnormal(x); }
GENERIC bool signbit(T x) { return __builtin_signbit(x); }
GENERIC bool isequal(T x, T y) { return x == y; }
GENERIC bool isnotequal(T x, T y) { return x != y; }
GENERIC bool isordered(T x, T y) { return !__builtin_isunordered(x, y); }

#define FOLD(name, op)                                                  \
    GENERIC int name(T x) {                                             \
        if constexpr (LANES(T) == 1) return x < 0;                      \
        else if constexpr (LANES(T) == 3) return name(x.x op x.y op x.z); \
        else return name(x.lo op x.hi);                                 \
    }

FOLD(any, |)
FOLD(all, &)

GENERIC T bitselect(T x, T y, T mask) {
    typedef UNSIGNED(T) U;
    return BITS(T, (U)(BITS(U, x) ^ ((BITS(U, x) ^ BITS(U, y)) & BITS(U, mask))));
}

template <class T, class M> T select(T x, T y, M takes_y) { return takes_y ? y : x; }

template <class V, class U> auto shuffle(V x, U lane) { return x[lane & (LANES(V) - 1)]; }

template <class V, class U> auto shuffle2(V x, V y, U lane) {
    auto first = shuffle(x, lane), second = shuffle(y, lane);
    return lane & LANES(V) ? second : first;
}

}
