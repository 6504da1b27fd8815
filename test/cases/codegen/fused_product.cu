// Of two products in a sum, the one whose factors are ready first is fused, as in nvcc. It alone is not rounded.
// RUN: -O3
// BUFFER: data = f32[4097, 4097, -4096, 4098]
// LAUNCH: either_order<<<1, 1>>>(data)
// EXPECT: data = [1]
extern "C" __global__ void either_order(volatile float *data) {
  float a = data[0], b = data[1], c = data[2], d = data[3];
  data[0] = c * d + a * b;
}
