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

// An array that only loop counters index needs no pragma, even when one loop's trips depend on another's.
// CHECK-LABEL: .entry triangle(
// CHECK-NOT: {{local|bra}}
extern "C" __global__ void triangle(float *data) {
  float row[24];
  for (int index = 0; index < 24; ++index) row[index] = data[index];
  for (int outer = 1; outer < 24; ++outer)
    for (int inner = 0; inner < outer; ++inner) row[outer] -= row[inner] * data[24 * outer + inner];
  for (float &value : row) *data++ = value;
}

// Unrolling cannot free an array that the input indexes.
// CHECK-LABEL: .entry looked_up(
// CHECK: st.local
// CHECK: bra
// CHECK-NOT: st.local
extern "C" __global__ void looked_up(int *data, int key) {
  int table[200];
  for (int index = 0; index < 200; ++index) table[index] = index * key / 7;
  *data = table[key];
}

// ptxas does not unroll a loop whose stride is a variable.
// CHECK-LABEL: .entry strided_sum(
// CHECK-COUNT-5: ld.global
// CHECK-NOT: ld.global
extern "C" __global__ void strided_sum(int *data, int first, int count, int stride) {
  int sum = 0;
  for (int index = first; index < count; index += stride) sum += data[index];
  *data = sum;
}
// BUFFER: data = i32[0..40]
// LAUNCH: strided_sum<<<1, 1>>>(data, i32 1, i32 21, i32 3)
// EXPECT: data = [70]
// LAUNCH: strided_sum<<<1, 1>>>(data, i32 5, i32 5, i32 0)
// EXPECT: data = [0]
// LAUNCH: strided_sum<<<1, 1>>>(data, i32 2, i32 40, i32 10)
// EXPECT: data = [68]
