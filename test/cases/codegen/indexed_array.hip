// A small array needs no scratch memory on AMDGCN, although a variable indexes it.
// RUN: -arch=gfx1100 -S
// CHECK-NOT: scratch_store
// CHECK: .private_segment_fixed_size: 0
__global__ void tally(float *data, const int *bins, int count) {
  float sums[2][4] = {};
  for (int index = 0; index < count; ++index) sums[index & 1][bins[index]] += data[index];
  data[threadIdx.x] = sums[0][threadIdx.x] + sums[1][threadIdx.x];
}
