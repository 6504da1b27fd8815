// Each rounding mode's operations and conversions round their own way.
// RUN: -arch=sm_75
// RUN: -arch=sm_90 --use_fast_math

// The four modes' results, for an exact result strictly between `low` and `high`.
#define ROUNDS(name, nearest, low, high, ...)                                           \
    assert(name##_rn(__VA_ARGS__) == nearest && name##_rz(__VA_ARGS__) == (low < 0 ? high : low) && \
           name##_rd(__VA_ARGS__) == low && name##_ru(__VA_ARGS__) == high)

__global__ void test() {
    volatile float one = 1, next = 0x1.000002p0f;
    ROUNDS(__fadd, 1, 1, next, one, 0x1p-30f);
    ROUNDS(__fsub, -1, -next, -1, -one, 0x1p-30f);
    ROUNDS(__fmul, 0x1.000004p0f, 0x1.000004p0f, 0x1.000006p0f, next, next);
    ROUNDS(__fmaf, 1, 1, next, one, 0x1p-30f, one);
    ROUNDS(__fdiv, -0x1.555556p-2f, -0x1.555556p-2f, -0x1.555554p-2f, -one, 3);
    ROUNDS(__frcp, 0x1.555556p-2f, 0x1.555554p-2f, 0x1.555556p-2f, 3 * one);
    ROUNDS(__fsqrt, 0x1.6a09e6p0f, 0x1.6a09e6p0f, 0x1.6a09e8p0f, 2 * one);
    for (float x = 0x1p-126f * one; x < 0x1p127f; x *= 1.1f) assert(__frsqrt_rn(x) == (float)(1 / sqrt((double)x)));
    assert(__frsqrt_rn(0 * one) == INFINITY && __float_as_int(__fmaf_ieee_rn(one * 0x1p-109f, 0x1p-40f, 0)) == 1);

    volatile double unit = 1, after = 1 + 0x1p-52;
    ROUNDS(__dadd, 1, 1, after, unit, 0x1p-60);
    ROUNDS(__dsub, -1, -after, -1, -unit, 0x1p-60);
    ROUNDS(__dmul, 1 + 0x2p-52, 1 + 0x2p-52, 1 + 0x3p-52, after, after);
    ROUNDS(__fma, 1, 1, after, unit, 0x1p-60, unit);
    ROUNDS(__ddiv, 1.0 / 3, 1.0 / 3, 1.0 / 3 + 0x1p-54, unit, 3);
    ROUNDS(__drcp, 1.0 / 3, 1.0 / 3, 1.0 / 3 + 0x1p-54, 3 * unit);
    ROUNDS(__dsqrt, M_SQRT2, M_SQRT2 - 0x1p-52, M_SQRT2, 2 * unit);

    // These are never fused.
    assert(__fmul_rn(next, next) - 0x1.000004p0f == 0 && __fadd_rn(next * next, -0x1.000004p0f) == 0);
    assert(__dmul_rn(after, after) - (1 + 0x2p-52) == 0 && __dadd_rn(after * after, -1 - 0x2p-52) == 0);

    ROUNDS(__float2int, -2, -3, -2, -2.5f * one);
    ROUNDS(__float2uint, 4, 3, 4, 3.5f * one);
    ROUNDS(__float2ll, -4, -4, -3, -3.5f * one);
    ROUNDS(__float2ull, 2, 2, 3, 2.5f * one);
    ROUNDS(__double2int, -2, -3, -2, -2.5 * unit);
    ROUNDS(__double2uint, 4, 3, 4, 3.5 * unit);
    ROUNDS(__double2ll, -4, -4, -3, -3.5 * unit);
    ROUNDS(__double2ull, 2, 2, 3, 2.5 * unit);
    ROUNDS(__double2float, 1, 1, next, after);
    volatile int odd = 0x1000001;
    volatile long long wide = (1LL << 53) + 1;
    ROUNDS(__int2float, -0x1p24f, -0x1.000002p24f, -0x1p24f, -odd);
    ROUNDS(__uint2float, 0x1p24f, 0x1p24f, 0x1.000002p24f, odd);
    ROUNDS(__ll2float, -0x1p53f, -0x1.000002p53f, -0x1p53f, -wide);
    ROUNDS(__ull2float, 0x1p53f, 0x1p53f, 0x1.000002p53f, wide);
    ROUNDS(__ll2double, -0x1p53, -0x1p53 - 2, -0x1p53, -wide);
    ROUNDS(__ull2double, 0x1p53, 0x1p53, 0x1p53 + 2, wide);
    assert(__int2double_rn(-odd) == -0x1000001 && __uint2double_rn(-odd) == 0xfeffffffu);

    // Conversions saturate.
    assert(__float2int_rn(1e20f * one) == INT_MAX && __float2uint_rz(-one) == 0 && __float2int_rz(NAN * one) == 0);
    assert(__saturatef(2 * one) == 1 && __saturatef(-one) == 0 && __saturatef(NAN * one) == 0);
}
