// RUN: -O3

#include "hidden.h"

// LAUNCH: bits<<<1, 64>>>()
__global__ void bits() {
    unsigned x = hidden(0x00f01230u), zero = hidden(0u);
    assert(__popc(x) == 8 && __popcll(hidden(0xf0000000fULL)) == 8);
    assert(__clz(x) == 8 && __clz(zero) == 32 && __clzll(x) == 40 && __clzll(zero) == 64);
    assert(__ffs(x) == 5 && __ffs(zero) == 0 && __ffsll(hidden(1LL << 40)) == 41);
    assert(__brev(x) == 0x0c480f00u && __brevll(x) == 0x0c480f0000000000ULL);
    assert(__byte_perm(hidden(0x33221100u), 0xf7665544u, hidden(0x8f31u)) == 0x00f73311u);
    assert(__fns(x, 0, 1) == 4 && __fns(x, 5, 2) == 9 && __fns(x, 19, -1) == 12 && __fns(x, 24, 1) == ~0u);
    assert(__funnelshift_l(x, 1, hidden(44)) == 0x100f && __funnelshift_lc(x, 1, hidden(44)) == x);
    assert(__funnelshift_r(x, 1, hidden(36)) == 0x100f0123 && __funnelshift_rc(x, 1, hidden(36)) == 1);
    assert(__float_as_int(hidden(-2.0f)) == (int)0xc0000000 && __uint_as_float(hidden(0x3fc00000u)) == 1.5f);
    assert(__double2hiint(hidden(-1.0)) == (int)0xbff00000 && __double2loint(hidden(1 + 0x1p-52)) == 1);
    assert(__hiloint2double(hidden(0x3ff00000), -1) == 1 + 0xffffffffp-52);
}

// LAUNCH: products<<<1, 64>>>()
__global__ void products() {
    assert(__mul24(hidden(0x7fffffff), 5) == -5 && __umul24(hidden(0xff000003u), 5) == 15);
    assert(__mulhi(hidden(-2), 1 << 30) == -1 && __umulhi(hidden(~0u), ~0u) == ~1u);
    assert(__mul64hi(hidden(-(1LL << 62)), 12) == -3 && __umul64hi(hidden(~0ULL), ~0ULL) == ~1ULL);
    assert(__hadd(hidden(INT_MAX), INT_MAX - 1) == INT_MAX - 1 && __rhadd(hidden(-3), 0) == -1);
    assert(__uhadd(hidden(~0u), 2u) == 1u << 31 && __urhadd(hidden(~0u), 0u) == 1u << 31);
    assert(__sad(hidden(-5), 7, 100) == 112 && __usad(hidden(~0u), 1, 1) == ~0u);
    assert(__dp4a(hidden(0x01ff0203), 0x04050607, 10) == 42 && __dp4a(hidden(0x01ff0203u), 0x04050607u, 10u) == 1322);
    assert(__dp2a_lo(hidden((int)0xffff0002), 0x04050607, 1) == 9);
    assert(__dp2a_hi(make_ushort2(hidden(2), 3), make_uchar4(9, 9, 5, 200), 1u) == 611);
}

// Whether `result` is `f` of each pair of lanes of `a` and `b`.
template <class Lane, class F> __device__ bool is_lanewise(unsigned result, unsigned a, unsigned b, F f) {
    for (int at = 0; at < 32; at += 8 * sizeof(Lane))
        if ((Lane)(result >> at) != (Lane)f((Lane)(a >> at), (Lane)(b >> at))) return false;
    return true;
}

#define LANES(Lane, result, ...) assert(is_lanewise<Lane>(result, a, b, [](int x, int y) { return __VA_ARGS__; }))
#define CLAMP(x, low, high) min(max(x, low), high)

#define ORDERED(T, sign, n)                       \
    LANES(T, __vcmpgt##sign##n(a, b), -(x > y));  \
    LANES(T, __vcmple##sign##n(a, b), -(x <= y)); \
    LANES(T, __vsetlt##sign##n(a, b), x < y);     \
    LANES(T, __vsetge##sign##n(a, b), x >= y);    \
    LANES(T, __vmax##sign##n(a, b), max(x, y));   \
    LANES(T, __vmin##sign##n(a, b), min(x, y));   \
    LANES(T, __vabsdiff##sign##n(a, b), abs(x - y))

#define SIMD(n, S, U, top)                                          \
    LANES(U, __vadd##n(a, b), x + y);                               \
    LANES(U, __vsub##n(a, b), x - y);                               \
    LANES(U, __vhaddu##n(a, b), (x + y) / 2);                       \
    LANES(U, __vavgu##n(a, b), (x + y + 1) / 2);                    \
    LANES(S, __vavgs##n(a, b), (x + y + (x + y < 0 ? -1 : 1)) / 2); \
    LANES(S, __vaddss##n(a, b), CLAMP(x + y, -top, top - 1));       \
    LANES(S, __vsubss##n(a, b), CLAMP(x - y, -top, top - 1));       \
    LANES(U, __vaddus##n(a, b), min(x + y, 2 * top - 1));           \
    LANES(U, __vsubus##n(a, b), max(x - y, 0));                     \
    LANES(S, __vneg##n(a), -x);                                     \
    LANES(S, __vnegss##n(a), min(-x, top - 1));                     \
    LANES(S, __vabs##n(a), abs(x));                                 \
    LANES(S, __vabsss##n(a), min(abs(x), top - 1));                 \
    LANES(U, __vcmpeq##n(a, b), -(x == y));                         \
    LANES(U, __vsetne##n(a, b), x != y);                            \
    ORDERED(S, s, n);                                               \
    ORDERED(U, u, n)

// Across the threads and rounds, every pair of these bytes meets in every lane.
__device__ unsigned word(int n, int stride) {
    const unsigned long long bytes = 0xfffe81807f350100;
    unsigned result = 0;
    for (int i = 0; i < 4; i++) result = result << 8 | (bytes >> (n + i * stride) % 8 * 8 & 0xff);
    return result;
}

// LAUNCH: lanes<<<1, 64>>>()
__global__ void lanes() {
    for (int stride = 0; stride < 2; stride++) {
        unsigned a = word(threadIdx.x, stride), b = word(threadIdx.x / 8, stride * 3);
        SIMD(4, signed char, unsigned char, 128);
        SIMD(2, short, unsigned short, 32768);
        LANES(short, __vimax3_s16x2(a, b, 0x00050005), max(max(x, y), 5));
        LANES(short, __viaddmin_s16x2_relu(a, b, 0x01000100), max(min((int)(short)(x + y), 256), 0));
    }
    assert(__vsads4(hidden(0x7f800102u), 0x807f0201u) == 512 && __vsadu2(hidden(0xffff0001u), 0x00010003u) == 65536);
    bool high, low;
    assert(__vibmax_s16x2(hidden(0xffff0002u), 0x00010002u, &high, &low) == 0x00010002u && !high && low);
    assert(__vibmin_u32(hidden(3u), ~0u, &low) == 3 && low && __viaddmax_s32_relu(hidden(-9), 2, -4) == 0);
}
