// Each access is as wide as its alignment allows, and no wider.
// RUN: -arch=sm_80

// CHECK-LABEL: .entry copy_vector(
// CHECK: ld.global.nc.v{{4.b32|2.b64}}
// CHECK: st.global.v{{4.b32|2.b64}}
extern "C" __global__ void copy_vector(float4 *__restrict__ to, const float4 *__restrict__ from) {
  to[threadIdx.x] = from[threadIdx.x];
}

// CHECK-LABEL: .entry scale_vector(
// CHECK: ld.global.v4.b32
// CHECK: st.global.v4.b32
extern "C" __global__ void scale_vector(float *data) {
  float4 v = reinterpret_cast<float4 *>(data)[threadIdx.x];
  reinterpret_cast<float4 &>(data[4 * threadIdx.x]) = make_float4(2 * v.x, 3 * v.y, 4 * v.z, 5 * v.w);
}

struct alignas(16) Big { int words[48]; };
// CHECK-LABEL: .entry copy_big(
// CHECK-COUNT-12: ld.global.v{{4.b32|2.b64}}
extern "C" __global__ void copy_big(Big *pair) { pair[0] = pair[1]; }

struct __attribute__((packed)) Packed { char tag; int values[4]; };
// CHECK-LABEL: .entry read_packed(
// CHECK-COUNT-4: ld.global.u8
extern "C" __global__ void read_packed(const Packed *packed, int *out) { *out = packed->values[threadIdx.x]; }

struct Flags { char before; int field : 7; char after; };
// CHECK-LABEL: .entry write_field(
// CHECK: st.global.b8 [%rd{{[0-9]+}}+1]
extern "C" __global__ void write_field(Flags *flags, int value) { flags->field = value; }

// Another thread's store through the same restricted pointer is seen after a barrier.
// BUFFER: cells = i32[5, 0, 0]
// LAUNCH: exchange<<<1, 2>>>(cells)
// EXPECT: cells = [6, 11, 11]
extern "C" __global__ void exchange(int *__restrict__ cells) {
  int before = cells[0], *mine = cells + 1 + threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 1) cells[0] = before + 1;
  __syncthreads();
  *mine = before + cells[0];
}
