// The library's templates compute in the type that their operands have in common.

#include <cuda/atomic>
#include <numeric>
#include <optional>

static_assert(std::gcd(INT_MIN, 6L) == 2 && std::lcm(INT_MIN, 3L) == 3L << 31 && std::gcd(-4, 6u) == 2);
static_assert(std::optional<int>(1) != 1.5 && std::optional<char>(1) != 257 && std::optional<int>(2) == 2.0);
static_assert(std::optional<int>(3) == std::optional<long>(3) && std::optional<int>() == std::nullopt);

// An atomic sum wraps.
__global__ void wrap(int *p) {
    cuda::atomic_ref<int> first(p[0]), second(p[1]);
    p[2] = (first += 1) == (long long)INT_MIN;
    p[3] = --second == (long long)INT_MAX;
    p[4] = (long long)(first -= 1) + 1 > 0;
}
// BUFFER: p = i32[2147483647, -2147483648, 0, 0, 0]
// LAUNCH: wrap<<<1, 1>>>(p)
// EXPECT: p = [2147483647, 2147483647, 1, 1, 1]
