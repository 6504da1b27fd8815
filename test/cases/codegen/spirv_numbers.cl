// The assembly gives back every floating-point constant and every literal operand exactly.
// RUN: -target spirv64 -S -O0
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void numbers(global half *h, global float *f, global double *d) {
  h[0] = 1.5h, h[1] = -INFINITY;
  f[0] = 0.1f, f[1] = INFINITY, f[2] = NAN, f[3] = -0.0f, f[4] = 1e-40f;
  d[0] = 1e300, d[1] = -INFINITY;
  vstore_half_rtz(f[0] + 0.9009f, 2, h);
}
// BUFFER: h = f16[0 * 3]
// BUFFER: f = f32[0 * 5]
// BUFFER: d = f64[0 * 2]
// LAUNCH: numbers<<<1, 1>>>(h, f, d)
// EXPECT: h = [1.5, -inf, 1]
// EXPECT: f = [0.1, inf, nan, 0x80000000, 1e-40]
// EXPECT: d = [1e300, -inf]
