// RUN: -arch=sm_80

// A constant offset is part of the access, although the loop does not change it.
// CHECK-LABEL: .entry offsets(
// CHECK: ld.volatile.global.b32 {{.*}}+40]
// CHECK: ld.volatile.global.b32 {{.*}}+80]
extern "C" __global__ void offsets(volatile int *data) {
  while (data[10] != data[20]) {}
}

// CHECK-LABEL: .entry size_first(
// CHECK: %ntid.x
// CHECK: %ctaid.x
extern "C" __global__ void size_first(int *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

// CHECK-LABEL: .entry divide(
// CHECK-DAG: div.u32
// CHECK-DAG: div.u64
extern "C" __global__ void divide(size_t *values, size_t divisor) { values[threadIdx.x] /= divisor; }
// BUFFER: values = u64[100, 0x500000000]
// LAUNCH: divide<<<1, 2>>>(values, u64 5)
// EXPECT: values = [20, 0x100000000]
