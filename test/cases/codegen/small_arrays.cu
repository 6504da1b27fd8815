// A small array lives in registers, however it is indexed.
// RUN: -O3
// BUFFER: data = f32[1, 2, 3, 4]
// LAUNCH: sum<<<1, 4>>>(data, i32 1)
// EXPECT: data = [10, 2, 3, 4]
// BUFFER: bins = i32[2, 0, 2, 1]
// LAUNCH: tally<<<1, 3>>>(data, bins, i32 4)
// EXPECT: data = [2, 4, 13, 4]
// BUFFER: pairs = f64[1, 2, 3, 4, 0, 0]
// LAUNCH: pick<<<1, 1>>>(pairs, i32 -1)
// EXPECT: pairs = [1, 2, 3, 4, 1, 3]

// CHECK-NOT: .local
extern "C" __global__ void sum(float *data, int rows) {
  float total[1][1] = {};
  for (int index = 0; index < 4; ++index) total[0][0] += data[index];
  __syncthreads();
  if (threadIdx.x < rows) data[threadIdx.x] = total[0][threadIdx.x];
}

extern "C" __global__ void tally(float *data, const int *bins, int count) {
  float sums[3] = {};
  for (int index = 0; index < count; ++index) sums[bins[index]] += data[index];
  __syncthreads();
  data[threadIdx.x] = sums[threadIdx.x];
}

extern "C" __global__ void pick(double2 *pairs, int back) {
  double2 copies[2] = {pairs[0], pairs[1]};
  (&copies[1])[back].y += 1;
  pairs[2] = (&copies[1])[back];
}

// An index that is a multiple of eight leaves few elements to choose among.
// BUFFER: order = i32[3, 1, 3, 9]
// LAUNCH: sparse<<<1, 1>>>(order, i32 3)
// EXPECT: order = [0, 1, 0, 2]
extern "C" __global__ void sparse(int *order, int count) {
  int hits[32] = {};
#pragma unroll 1
  for (int index = 0; index < count; ++index) hits[order[index] << 3 | 1]++;
  for (int index = 0; index < 4; ++index) order[index] = hits[8 * index + 1];
}

// An array of any size needs no room if each element is read only where it is written.
// BUFFER: values = i32[1, 2, 3]
// LAUNCH: scratch<<<1, 1>>>(values, i32 3)
// EXPECT: values = [1, 4, 9]
extern "C" __global__ void scratch(int *values, int count) {
  int copies[4096];
  for (int index = 0; index < count; ++index) copies[index] = values[index], values[index] *= copies[index];
}
