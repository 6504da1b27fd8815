// A prototype of a builtin or of a library function still names that function.
extern __device__ __device_builtin__ void __syncthreads(void);
extern __device__ __device_builtin__ void __threadfence(void);

__global__ void test() {
  __syncthreads();
  __threadfence();
}
// CHECK-NOT: .extern
// CHECK: bar.sync 0
