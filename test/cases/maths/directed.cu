// The directed roundings of targets that lack them give the bits that NVPTX's instructions do.
// RUN: -O3
// LAUNCH: test<<<1, 64>>>()

__device__ unsigned long long next(unsigned long long &state) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 31;
}

// Any bits, few bits, or a special value, often with an exponent near 0 or near a limit.
__device__ double number(unsigned long long &state) {
    const double special[] = {0, INFINITY, 1, 0x1p-1074, 0x1.fffffffffffffp1023, 0x1p-149, 0x1.fffffep127, 3};
    const int centres[] = {1023, 1023, 1023, 1023 - 140, 1023 + 125, 2, 512, 2040};
    unsigned long long bits = next(state), choice = next(state), exponent = centres[choice % 8] + (choice >> 3) % 5 - 2;
    if ((choice >> 8) % 4) bits = (bits & 0x800fffffffffffff) | exponent << 52;
    if ((choice >> 12) % 2) bits &= 0xffffc00000000000;
    double value = __longlong_as_double(bits);
    return (choice >> 16) % 6 ? value : copysign(special[(choice >> 20) % 8], value);
}

__device__ bool same(double a, double b) { return __double_as_longlong(a) == __double_as_longlong(b) || (a != a && b != b); }

#define BOTH(single, name, way, ...) same(single(__VA_ARGS__), __rcuda_directed_narrow(__rcuda_directed_##name(__VA_ARGS__, way), way))
#define MODE(suffix, way)                                                                               \
    assert(same(__dadd_##suffix(a, b), __rcuda_directed_add(a, b, way)));                               \
    assert(same(__dmul_##suffix(a, b), __rcuda_directed_mul(a, b, way)));                               \
    assert(same(__ddiv_##suffix(a, b), __rcuda_directed_div(a, b, way)));                               \
    assert(same(__dsqrt_##suffix(a), __rcuda_directed_sqrt(a, way)));                                   \
    assert(same(__fma_##suffix(a, b, c), __rcuda_directed_fma(a, b, c, way)));                          \
    assert(same(__double2float_##suffix(a), __rcuda_directed_narrow(a, way)));                          \
    assert(same(__ll2double_##suffix(n), __rcuda_directed_integer(n - (n & 0xffff), n & 0xffff, way))); \
    assert(BOTH(__fmaf_##suffix, fma, way, x, y, z) && BOTH(__fdiv_##suffix, div, way, x, y))

__global__ void test() {
    unsigned long long state = threadIdx.x;
    for (int i = 0; i < 100; i++) {
        double a = number(state), b = number(state), c = i % 4 ? number(state) : -a * b;
        float x = a, y = b, z = c;
        long long n = (long long)next(state) >> i % 16;
        MODE(rz, 0);
        MODE(ru, 1);
        MODE(rd, -1);
    }
}
