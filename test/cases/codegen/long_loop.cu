// A long loop computes again what is cheap, but no more than the end of a long chain.
// RUN: -O3
// BUFFER: data = u32[5, 1 * 200]
// LAUNCH: k<<<1, 1>>>(data, i32 2)
// EXPECT: data = [5, 75]

// CHECK: xor.b32 {{.*}}, 1000;
// CHECK: .pragma "nounroll"
// CHECK-NOT: 1000;
// CHECK: xor.b32 {{.*}}, 7;
// CHECK-NOT: 1000;
extern "C" __global__ void k(volatile unsigned *data, int count) {
  unsigned step = ((((((*data ^ 1000) + 100) ^ 9) + 14) ^ 1145) + 3) ^ 7;
#pragma unroll 1
  for (int round = 0; round < count; ++round)
#pragma unroll
    for (int at = 1; at <= 200; ++at) data[at] += step;
}
