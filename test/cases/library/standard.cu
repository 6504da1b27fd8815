#include <algorithm>
#include <array>
#include <cfloat>
#include <cstdint>
#include <cuComplex.h>
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda_fp16.h>
#include <functional>
#include <limits>
#include <numeric>
#include <tuple>
#include <type_traits>
#include "hidden.h"

using namespace std;

#define SAME(...) static_assert(is_same_v<__VA_ARGS__>)

enum class Small : short {};
SAME(decay_t<const int (&)[3]>, const int *);
SAME(decay_t<int(char)>, int (*)(char));
SAME(remove_cv_t<const volatile int>, int);
SAME(remove_pointer_t<int *const>, int);
SAME(remove_all_extents_t<int[][2]>, int);
SAME(make_unsigned_t<const long long>, const unsigned long long);
SAME(make_signed_t<uint64_t>, long);
SAME(underlying_type_t<Small>, short);
SAME(common_type_t<char, float &, long>, float);
SAME(conditional_t<is_signed_v<float>, add_lvalue_reference_t<void>, int>, void);
SAME(invoke_result_t<plus<>, int, double>, double);
SAME(make_index_sequence<3>, integer_sequence<size_t, 0, 1, 2>);
SAME(tuple_element_t<1, const tuple<int, char>>, const char);
static_assert(extent_v<int[2][5], 1> == 5 && rank_v<int[2][5]> == 2 && !is_invocable_v<plus<int>, int>);
static_assert(conjunction_v<is_integral<bool>, negation<is_class<Small>>> && !disjunction_v<>);
static_assert(is_trivially_copyable_v<half> && is_convertible_v<int, half> && !is_arithmetic_v<half>);

template <class T> using limits = numeric_limits<T>;
static_assert(limits<int8_t>::min() == INT8_MIN && limits<const uint64_t>::max() == UINT64_MAX && limits<bool>::max());
static_assert(limits<long>::lowest() == LONG_MIN && limits<int>::digits10 == 9 && limits<unsigned>::digits == 32);
static_assert(limits<float>::max() == FLT_MAX && limits<float>::lowest() == -FLT_MAX &&
              limits<float>::min() == FLT_MIN);
static_assert(limits<double>::epsilon() == DBL_EPSILON && limits<double>::denorm_min() == DBL_TRUE_MIN);
static_assert(limits<double>::min_exponent10 == DBL_MIN_10_EXP && limits<float>::max_exponent10 == FLT_MAX_10_EXP);
static_assert(limits<float>::digits10 == FLT_DIG && limits<double>::max_digits10 == 17 &&
              limits<float>::infinity() > FLT_MAX);
static_assert(std::max({3, 9, 4}) == 9 && std::clamp(7, 1, 5) == 5 && std::gcd(12, -18) == 6 && std::lcm(4, 6) == 12);
static_assert(cuda::std::bit_ceil(17u) == 32 && cuda::std::countl_zero((uint8_t)3) == 6);

// LAUNCH: values<<<1, 64>>>()
__global__ void values() {
    cuda::std::array<int, 4> a = {hidden(4), 9, 1, 7}, b = a;
    b.fill(4);
    auto [w, x, y, z] = a;
    assert(w + x + y + z == 21 && a.back() == 7 && cuda::std::get<1>(a) == 9 && b < a && a != b);

    cuda::std::tuple<int, double, char> t(hidden(1), 2.5, 'c');
    auto [number, real, letter] = t;
    assert(number == 1 && real == 2.5 && cuda::std::get<char>(t) == letter && t < cuda::std::make_tuple(1, 3.0, 'a'));
    cuda::std::tie(number, real, cuda::std::ignore) = cuda::std::make_tuple(5, 6, 7);
    assert(number == 5 && real == 6 && cuda::std::apply([](auto... v) { return (v + ...); }, t) == 102.5);
    assert(cuda::std::get<3>(cuda::std::tuple_cat(t, t)) == 1);

    auto p = cuda::std::make_pair(hidden(1), 2.0f), q = cuda::std::pair(3, 4.0f);
    cuda::std::swap(p, q);
    auto [first, second] = p;
    assert(first == 3 && second == 4 && q < p);

    assert((float)cuda::std::numeric_limits<half>::max() == 65504 &&
           isnan(cuda::std::numeric_limits<float>::quiet_NaN()));
    assert(cuCabsf(cuCdivf(cuCmulf(make_cuComplex(hidden(3), 4), {2, 2}), {2, 2})) == 5);
}

__device__ cuda::atomic<int, cuda::thread_scope_device> counter(5);
__device__ float total;
__device__ int cells[128], *cursor;

// LAUNCH: atomics<<<1, 64>>>()
__global__ void atomics() {
    if (threadIdx.x == 0) cursor = cells;
    __syncthreads();
    counter.fetch_add(2, cuda::memory_order_relaxed);
    --counter;
    cuda::atomic_ref<float, cuda::thread_scope_block>(total).fetch_add(0.5f);
    cuda::atomic_ref<int *> moving(cursor);
    moving += 2;
    __syncthreads();
    assert(counter.load(cuda::memory_order_acquire) == 69 && total == 32 && cursor == cells + 128);
    __syncthreads();
    int expected = 69;
    assert(__syncthreads_count(counter.compare_exchange_strong(expected, 1)) == 1 && counter == 1);
}
