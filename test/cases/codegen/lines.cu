// RUN: -lineinfo
// CHECK-NOT: debug
__device__ int doubled(const int *value) {
  // CHECK: .loc 1 [[@LINE+1]]
  return 2 * __ldg(value);
}

__global__ void kernel(int *data) {
  // CHECK: .loc 1 [[@LINE+1]]
  data[0] = doubled(data + 1);
}
// CHECK: .file 1 "{{.*}}lines.cu"
