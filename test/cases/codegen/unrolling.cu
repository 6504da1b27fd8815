// RUN: -arch=sm_80

// CHECK-LABEL: .entry in_registers(
// CHECK-NOT: {{local|bra}}
extern "C" __global__ void in_registers(float *data) {
  float tile[8][8];
#pragma unroll
  for (int row = 0; row < 8; ++row)
#pragma unroll
    for (int column = 0; column < 8; ++column) tile[row][column] = data[8 * row + column];
#pragma unroll
  for (int index = 0; index < 64; ++index) data[index] = tile[index % 8][index / 8];
}

// CHECK-LABEL: .entry rolled(
// CHECK: .pragma "nounroll";
// CHECK: st.volatile
// CHECK-NOT: st.volatile
extern "C" __global__ void rolled(volatile int *cell) {
#pragma unroll 1
  for (int index = 0; index < 4; ++index) *cell = index;
}

// CHECK-LABEL: .entry in_threes(
// CHECK-COUNT-3: st.volatile
// CHECK-NOT: st.volatile
extern "C" __global__ void in_threes(volatile int *cell) {
#pragma unroll 3
  for (int index = 0; index < 300; ++index) *cell = index;
}
