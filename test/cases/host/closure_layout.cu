// A closure that the host passes to a kernel is laid out as nvcc does for CUDA, and as Clang does for HIP.
// RUN[CUDA]:
// RUN[HIP]: -x hip -arch=sm_80
struct Pair { int first, second; __device__ constexpr int sum() const { return first + second; } };
__device__ constexpr int same(const int &value) { return value; }

#ifdef __HIP__
#define SIZE(cuda, hip) hip
#else
#define SIZE(cuda, hip) cuda
#endif
template <int size, class F> __global__ void kernel(F f, int *out) {
  static_assert(sizeof f == size);
  *out = f(*out);
}
template <class F> __global__ void scale(F f, int *out) { *out = f(*out); }

void host(char c, char d, int x, int *out) {
  const int n = 3;
  constexpr int table[3] = {1, 2, 3};
  constexpr Pair pair{1, 2};
  kernel<8><<<1, 1>>>([n, c] __device__(int) { return n + c; }, out);
  kernel<SIZE(8, 1)><<<1, 1>>>([=] __device__(int) { return n + c; }, out);
  kernel<SIZE(12, 8)><<<1, 1>>>([=] __device__(int) { return c + same(n) + d; }, out);
  kernel<SIZE(16, 1)><<<1, 1>>>([=] __device__(int i) { return table[i] + c; }, out);
  kernel<12><<<1, 1>>>([=] __device__(int) { return pair.sum() + c; }, out);
  kernel<SIZE(8, 1)><<<1, 1>>>([=] __device__(int) { return [=] { return n; }() + c; }, out);
  kernel<1><<<1, 1>>>([=] __device__(int i) { constexpr int m = n; int zeros[n] = {}; return zeros[i] + m + c; }, out);
  kernel<1><<<1, 1>>>([=] __device__(auto) { int d = sizeof(x); return d + c; }, out);
  kernel<8><<<1, 1>>>([=] __device__(int) { return [=] { return same(n); }() + c; }, out);
  kernel<8><<<1, 1>>>([=] __device__(int) { return *&n + c; }, out);
  kernel<SIZE(1, 8)><<<1, 1>>>([=] __device__(int) { constexpr int m = same(n); return m + c; }, out);
  kernel<SIZE(1, 12)><<<1, 1>>>([=] __device__(int) { static_assert(pair.sum() == 3); return c; }, out);
  kernel<SIZE(16, 1)><<<1, 1>>>([=] __host__ __device__(int) { return c; }, out);
  kernel<1><<<1, 1>>>([] __host__ __device__(int i) { return i; }, out);
#ifndef __HIP__
  kernel<8><<<1, 1>>>([=] __device__(auto i) { return n * i + c; }, out);
#endif
  scale<<<1, 1>>>([=] __device__(int i) { return n * i + x; }, out);
}
// BUFFER: out = i32[2]
// CUDA-LAUNCH: scale<<<1, 1>>>(i32 3 & i32 10, out)
// HIP-LAUNCH: scale<<<1, 1>>>(i32 10, out)
// EXPECT: out = [16]
