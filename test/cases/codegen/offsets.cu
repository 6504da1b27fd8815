// Constants in an index become part of the access, and matrix accesses know their address space.
// RUN: -arch=sm_80 -O3
// BUFFER: data = i32[0..8]
// LAUNCH: neighbours<<<1, 8>>>(data, u32 4294967295)
// EXPECT: data = [3, 6, 9, 12, 15, 18, 13, 8]
#include <mma.h>

// CHECK-LABEL: .entry neighbours
// CHECK: ld.shared.b32 {{.*}}[[[BASE:%rd[0-9]+]]+4]
// CHECK: ld.shared.b32 {{.*}}[[[BASE]]+8]
// CHECK: ld.shared.b32 {{.*}}[[[BASE]]+12]
extern "C" __global__ void neighbours(int *data, unsigned shift) {
  __shared__ int tile[10];
  tile[threadIdx.x] = data[threadIdx.x];
  if (threadIdx.x < 2) tile[8 + threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  // The first thread's sum wraps round.
  unsigned at = threadIdx.x + shift;
  data[threadIdx.x] = tile[at + 1] + tile[at + 2] + tile[at + 3];
}

// CHECK-LABEL: .entry matrices
// CHECK: wmma.load.c{{.*}}.shared.f32
// CHECK: wmma.store.d{{.*}}.global.f32
extern "C" __global__ void matrices(float *out) {
  extern __shared__ float staged[];
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> tile;
  nvcuda::wmma::load_matrix_sync(tile, staged + 256 * threadIdx.y, 16, nvcuda::wmma::mem_row_major);
  nvcuda::wmma::store_matrix_sync(out + 256 * threadIdx.y, tile, 16, nvcuda::wmma::mem_row_major);
}

// CHECK-LABEL: .entry narrow_sum
// CHECK-NOT: 4294967295
extern "C" __global__ void narrow_sum(const size_t *strides, float *out, int count) {
  unsigned at = 0;
  for (int index = 0; index < count; ++index) at += strides[index] * threadIdx.x;
  out[at] = 1;
}
