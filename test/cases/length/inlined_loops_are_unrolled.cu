// Inlining makes 1,458 copies of a loop, which is too many to unroll afterwards.
// RUN: -O3
// CHECK-NOT: selp.b64
// CHECK-NOT: .local
struct Wide { unsigned long long limb[6]; };

__device__ void step(Wide &a, const unsigned long long *bound) {
  for (int i = 5; i >= 0; i--) {
    if (a.limb[i] > bound[i]) break;
    atomicAdd(const_cast<unsigned long long *>(bound) + 6, a.limb[i]);
  }
}

template <int depth> __device__ __forceinline__ void steps(Wide &a, const unsigned long long *bound) {
  if constexpr (depth == 0) {
    step(a, bound), step(a, bound);
  } else {
    steps<depth - 1>(a, bound), steps<depth - 1>(a, bound), steps<depth - 1>(a, bound);
  }
}

__global__ void many(const Wide *from, unsigned long long *bound) {
  Wide a = *from;
  steps<6>(a, bound);
}
// BUFFER: from = u64[1..7]
// BUFFER: bound = u64[0, 0, 0, 0, 9, 9, 0]
// LAUNCH: many<<<1, 1>>>(from, bound)
// EXPECT: bound = [0, 0, 0, 0, 9, 9, 16038]
