// A tuple can be a kernel's argument, so it has the layout that nvcc and the host's library give it.

#include <cuda/std/tuple>
#include <tuple>

struct Empty {
    __device__ int operator()() const { return 7; }
};
struct Final final {};

static_assert(sizeof(std::tuple<int, Empty>) == 4 && sizeof(std::tuple<Empty, int>) == 4);
static_assert(sizeof(std::tuple<int, Empty, Empty>) == 4 && sizeof(std::tuple<int, Final>) == 8);
static_assert(sizeof(std::tuple<int, std::tuple<Empty>>) == 8 && sizeof(std::tuple<char, char, int>) == 8);
static_assert(sizeof(std::tuple<char, std::tuple<char, int>>) == 12);
static_assert(sizeof(cuda::std::tuple<Empty, int>) == 4 && sizeof(cuda::std::tuple<char, char, int>) == 8);

__global__ void hosts(std::tuple<char, short, int, Empty> t) {
    assert(std::get<0>(t) == 1 && std::get<1>(t) == 2 && std::get<2>(t) == 3 && std::get<Empty>(t)() == 7);
}
// LAUNCH: hosts<<<1, 1>>>(i32 3 & i16 2 & i8 1 & i8 0)

__global__ void nvidias(cuda::std::tuple<Empty, char, short, int> t) {
    auto [empty, a, b, c] = t;
    assert(empty() == 7 && a == 1 && b == 2 && c == 3);
}
// LAUNCH: nvidias<<<1, 1>>>(i8 1 & i8 0 & i16 2 & i32 3)

__global__ void elements() {
    int a = 1, b = 2, c = 3, d = 4;
    cuda::std::tie(a, b) = cuda::std::tie(d, c);
    assert(a == 4 && b == 3);
    auto nested = cuda::std::make_tuple(cuda::std::make_tuple(Empty()), [] { return 5; }, 6);
    assert(cuda::std::get<0>(cuda::std::get<0>(nested))() == 7 && cuda::std::get<1>(nested)() == 5);
}
// LAUNCH: elements<<<1, 1>>>()
