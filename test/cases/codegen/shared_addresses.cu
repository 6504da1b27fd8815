// Accesses whose addresses differ by constants share one address, unless an index may wrap round.
// RUN: -O3
// BUFFER: data = i32[0..32]
// LAUNCH: column<<<1, 1>>>(data, i32 -1, i32 9)
// EXPECT: data = [27]
// LAUNCH: wrapping<<<1, 1>>>(data, u32 536870911, u32 1)
// EXPECT: data = [27, 1, 10]

// CHECK-LABEL: .entry column
// CHECK: ld.global.b32 {{.*}}[[[BASE:%rd[0-9]+]]]
// CHECK: ld.global.b32 {{.*}}[[[BASE]]+32]
// CHECK: ld.global.b32 {{.*}}[[[BASE]]+64]
extern "C" __global__ void column(int *data, int row, int at) {
  int sum = 0;
  for (int step = 0; step < 3; ++step) sum += data[(row + step) * 8 + at];
  data[0] = sum;
}

extern "C" __global__ void wrapping(int *data, unsigned row, unsigned at) {
  int sum = 0;
  for (unsigned step = 1; step < 3; ++step) sum += data[(row + step) * 8 + at];
  data[2] = sum;
}
