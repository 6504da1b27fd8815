// A division by a constant is a multiplication or a shift, and gives what a division by a variable gives.
// RUN: -O3
// LAUNCH: test<<<1, 64>>>()

// CHECK-NOT: {{div|rem}}.{{[su][0-9]+ %[a-z0-9]+, %[a-z0-9]+, -?[0-9]}}
#include <initializer_list>

template <class T, T divisor> __device__ __noinline__ void check(unsigned long long bits) {
  volatile T unknown = divisor;
  T edge = T(bits) / unknown * unknown;
  for (T value : {T(bits), edge, T(edge - 1ull), T(edge + 1ull)})
    assert(T(value / divisor) == T(value / unknown) && T(value % divisor) == T(value % unknown));
}

template <class T, long long... divisors> __device__ void check_all(unsigned long long bits) {
  (check<T, T(divisors)>(bits), ...);
}

__global__ void test() {
  unsigned long long lane = threadIdx.x, top = 1ull << lane;
  for (unsigned long long bits : {lane, 0 - lane, top, top - 1, ~top, (lane + 1) * 0x9e3779b97f4a7c15}) {
    check_all<signed char, 3, 4, -7, 127>(bits);
    check_all<unsigned char, 3, 7, 10, 127>(bits);
    check_all<short, 3, 7, -8, 1000, 32767>(bits);
    check_all<unsigned short, 3, 7, 14, 32767>(bits);
    check_all<int, 2, 3, 7, 32, -3, -7, -16, 641, 1 << 30, 0x7fffffff>(bits);
    check_all<unsigned, 3, 7, 14, 19, 32, 641, 1000, 0x7fffffff, 0x7ffffffe>(bits);
    check_all<long long, 2, 3, 7, 15, -9, -64, 1000, 1ll << 40, 0x7fffffffffffffff>(bits);
    check_all<unsigned long long, 3, 7, 14, 1000, 0xffffffff, 0x100000001, 0x7fffffffffffffff>(bits);
  }
}
