// Host code reaches kernels through conversions, '__host__ __device__' templates and static members.
#include <algorithm>
#include <vector>

template <int tag> __global__ void kernel() {}
template <int tag> int launch() { kernel<tag><<<1, 1>>>(); return tag; }

template <int tag> struct Converted { operator int() const { return launch<tag>(); } };

template <int tag> __host__ __device__ void once() { launch<tag>(); }
template <int tag> __host__ __device__ void twice() { once<tag>(); }
template <int tag> struct Runner { void run() { launch<tag>(); } };
template <class T> __host__ __device__ void runs(T runner) { runner.run(); }
template <int tag> struct Made { Made() { launch<tag>(); } };
template <class T> __host__ __device__ void makes() { T made; }
template <int tag> struct Virtual { virtual void run() { launch<tag>(); } };
template <int tag> struct Both { __host__ __device__ void go(); };
template <int tag> __host__ __device__ void Both<tag>::go() { launch<tag>(); }
__host__ __device__ void plain() { launch<6>(); }

template <int tag> struct Outside { static int value; };
template <int tag> int Outside<tag>::value = launch<tag>();
template <int tag> struct Inside { static inline int value = launch<tag>(); };
template <int tag> int variable = launch<tag>();
template struct Outside<7>;
template int Outside<8>::value;
template struct Inside<9>;
template int variable<10>;
Outside<0> unused;

void host(std::vector<int> &numbers) {
  std::fill(numbers.begin(), numbers.end(), Converted<1>());
  twice<2>();
  runs(Runner<3>());
  makes<Made<4>>();
  makes<Virtual<11>>();
  Both<5>().go();
}
// CHECK-DAG: .entry _Z6kernelILi1EEvv(
// CHECK-DAG: .entry _Z6kernelILi2EEvv(
// CHECK-DAG: .entry _Z6kernelILi3EEvv(
// CHECK-DAG: .entry _Z6kernelILi4EEvv(
// CHECK-DAG: .entry _Z6kernelILi5EEvv(
// CHECK-DAG: .entry _Z6kernelILi6EEvv(
// CHECK-DAG: .entry _Z6kernelILi7EEvv(
// CHECK-DAG: .entry _Z6kernelILi8EEvv(
// CHECK-DAG: .entry _Z6kernelILi9EEvv(
// CHECK-DAG: .entry _Z6kernelILi10EEvv(
// CHECK-DAG: .entry _Z6kernelILi11EEvv(
