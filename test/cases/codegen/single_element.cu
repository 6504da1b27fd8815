// An array of one element lives in a register, however it is indexed.
// RUN: -O3
// BUFFER: data = f32[1, 2, 3, 4]
// LAUNCH: sum<<<1, 4>>>(data, i32 1)
// EXPECT: data = [10, 2, 3, 4]

// CHECK-NOT: .local
extern "C" __global__ void sum(float *data, int rows) {
  float total[1][1] = {};
  for (int index = 0; index < 4; ++index) total[0][0] += data[index];
  __syncthreads();
  if (threadIdx.x < rows) data[threadIdx.x] = total[0][threadIdx.x];
}
