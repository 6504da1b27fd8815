// The short vector types and their make_ functions.

#include "../macros.inc"

// HIP has types of its own by these names.
#define RECORD(name, alignment, ...) \
    module cuda_warp { struct ALIGNED(alignment) name { __VA_ARGS__; }; }

#define QUAD(name, T, alignment)          \
    RECORD(name, alignment, T x, y, z, w) \
    constexpr name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }

#define FAMILY(name, T, size, quad_alignment)                             \
    RECORD(name##1, size, T x)                                            \
    RECORD(name##2, 2 * size, T x, y)                                     \
    RECORD(name##3, size, T x, y, z)                                      \
    constexpr name##1 make_##name##1(T x) { return name##1{x}; }          \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    QUAD(name##4, T, quad_alignment)

#define WIDE_FAMILY(name, T) \
    FAMILY(name, T, 8, 16)   \
    module cuda_warp { QUAD(name##4_16a, T, 16) QUAD(name##4_32a, T, 32) }

FAMILY(char, signed char, 1, 4)
FAMILY(uchar, U8, 1, 4)
FAMILY(short, short, 2, 8)
FAMILY(ushort, U16, 2, 8)
FAMILY(int, int, 4, 16)
FAMILY(uint, U32, 4, 16)
FAMILY(float, float, 4, 16)
WIDE_FAMILY(long, long)
WIDE_FAMILY(ulong, unsigned long)
WIDE_FAMILY(longlong, I64)
WIDE_FAMILY(ulonglong, U64)
WIDE_FAMILY(double, double)

struct dim3 {
    U32 x, y, z;
    constexpr dim3(U32 x = 1, U32 y = 1, U32 z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};

#define PAIRWISE(rounding)                                                           \
    float2 __fadd2_##rounding(float2 a, float2 b) {                                  \
        return {__fadd_##rounding(a.x, b.x), __fadd_##rounding(a.y, b.y)};           \
    }                                                                                \
    float2 __fmul2_##rounding(float2 a, float2 b) {                                  \
        return {__fmul_##rounding(a.x, b.x), __fmul_##rounding(a.y, b.y)};           \
    }                                                                                \
    float2 __ffma2_##rounding(float2 a, float2 b, float2 c) {                        \
        return {__fmaf_##rounding(a.x, b.x, c.x), __fmaf_##rounding(a.y, b.y, c.y)}; \
    }

PAIRWISE(rn)
PAIRWISE(rz)
PAIRWISE(ru)
PAIRWISE(rd)
