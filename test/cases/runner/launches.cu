// Every form of launch line that the manual describes.
// RUN:
// RUN[TWICE]: -DSCALE=2
#ifndef SCALE
#define SCALE 1
#endif

__global__ void saxpy(int n, float a, const float *x, float *y) {
  if (threadIdx.x < n) y[threadIdx.x] += a * x[threadIdx.x];
}
// BUFFER: x = f32[1..5]
// BUFFER: y = f32[0.5 * 4]
// LAUNCH: saxpy<<<1, 32>>>(i32 4, f32 2, x, y)
// EXPECT: y = [2.5, 4.5, 6.5, 8.5]
// EXPECT: y = [2.501] within 1e-3
// EXPECT: y = u32[0x40200000]

struct Pair {
  int *out;
  int low, high;
};
__device__ int total;
__global__ void add(Pair pair) {
  extern __shared__ int staged[];
  staged[threadIdx.y] = pair.low + pair.high;
  *pair.out = staged[threadIdx.y] * SCALE;
  atomicAdd(&total, 1);
  if (blockIdx.x + threadIdx.y == 0) printf("%d\n", pair.high);
  assert(pair.low >= 0);
}
// BUFFER: out = i32[0]
// BUFFER: total = i32[100]
// LAUNCH: add<<<3, 1x2, 8>>>(out & i32 1 & i32 -5)
// EXPECT: total = i32[106]
// EXPECT: printed "-5\n"
// TWICE-EXPECT: out = [-8]
// LAUNCH: add<<<1, 1, 4>>>(out & i32 -1 & i32 0)
// EXPECT: fault "pair.low >= 0"
