// The classes of cuda::std are not those of std: they have NVIDIA's layout, and its names in symbols.
// RUN: -arch=sm_80
#include <complex>
#include <cooperative_groups/reduce.h>
#include <cuda/barrier>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <tuple>

static_assert(alignof(std::complex<float>) == 4 && alignof(cuda::std::complex<float>) == 8, "");
static_assert(sizeof(cuda::std::span<int>) == 16 && sizeof(cuda::std::span<int, 2>) == 8, "");

// BUFFER: out = i32[0 * 4]
// LAUNCH: tuples<<<1, 1>>>(out, i32 1 & i32 2, i32 3 & i32 4)
// EXPECT: out = [2, 1, 3, 4]
__global__ void tuples(int *out, std::tuple<int, int> hosts, cuda::std::tuple<int, int> nvidias) {
  auto [a, b] = hosts;
  auto [c, d] = nvidias;
  cuda::std::array values{a, b, c, d};
  for (int value : cuda::std::span(values).first(4)) *out++ = value;
}

template <class T> __global__ void named(T *) {}
template __global__ void named(cuda::std::array<int, 2> *);
template __global__ void named(cuda::atomic<int> *);
template __global__ void named(cuda::std::atomic<int> *);
template __global__ void named(cuda::barrier<cuda::thread_scope_block> *);
template __global__ void named(cooperative_groups::plus<int> *);
struct Pair { int first, second; };
template <int Pair::*member> __global__ void pointed() {}
template __global__ void pointed<&Pair::second>();

// CHECK-DAG: .entry _Z6tuplesPiSt5tupleIJiiEEN4cuda3std3__45tupleIJiiEEE(
// CHECK-DAG: .entry _Z5namedIN4cuda3std3__45arrayIiLm2EEEEvPT_(
// CHECK-DAG: .entry _Z5namedIN4cuda3__46atomicIiLNS0_3std3__412thread_scopeE0EEEEvPT_(
// CHECK-DAG: .entry _Z5namedIN4cuda3std3__46atomicIiEEEvPT_(
// CHECK-DAG: .entry _Z5namedIN4cuda3__47barrierILNS0_3std3__412thread_scopeE2ENS4_18__empty_completionEEEEvPT_(
// CHECK-DAG: .entry _Z5namedIN18cooperative_groups4__v14plusIiEEEvPT_(
// CHECK-DAG: .entry _Z7pointedIXadL_ZN4Pair6secondEEEEvv(
