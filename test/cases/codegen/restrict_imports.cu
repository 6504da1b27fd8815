// A function from another file may hold a barrier, after which other threads' stores must be seen.
// RUN: -rdc=true -emit-llvm
extern __device__ float block_sum(float);

extern "C" __global__ void imports(float *__restrict__ data) {
  data[threadIdx.x] = 1;
  data[threadIdx.x] += block_sum(2);
}
// CHECK-LABEL: @imports(
// CHECK-NOT: noalias
// CHECK: call {{.*}}@_Z9block_sumf
// CHECK: load float

extern "C" __global__ void computes(float *__restrict__ data) { data[threadIdx.x] = tanf(data[0]); }
// CHECK: @computes(ptr {{[^%]*}}noalias
