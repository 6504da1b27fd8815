// A small class that is passed by value needs no stack, and has the parameter that nvcc declares.
// RUN[PTX]: -O3 -rdc=true
// RUN:
// RUN: -lineinfo
struct Limbs { unsigned long long limb[6]; };
struct Mixed { char tag; float weight; short count; };

// PTX-NOT: .local
// PTX-DAG: .param .align 8 .b8 {{.*}}product{{.*}}_param_1[48]
// PTX-DAG: .param .align 16 .b8 {{.*}}weigh{{.*}}_param_0[16]
// PTX-DAG: .param .align 4 .b8 {{.*}}weigh{{.*}}_param_1[12]
// PTX-NOT: .local
__device__ __noinline__ Limbs product(Limbs a, Limbs b) {
  for (int i = 0; i < 6; i++) a.limb[i] *= b.limb[5 - i];
  return a;
}

__device__ __noinline__ float weigh(float4 v, Mixed m) { return (v.x + v.w) * m.weight + m.tag + m.count; }

__global__ void use(Limbs *limbs, float *out, int n) {
  Limbs a = limbs[0];
  a.limb[2] += n;
  limbs[0] = product(product(a, limbs[1]), a);
  *out = weigh(make_float4(n, 0, 0, 2), {3, 0.5f, (short)-n});
}
// BUFFER: limbs = u64[1..7, 2 * 6]
// BUFFER: out = f32[0]
// LAUNCH: use<<<1, 1>>>(limbs, out, i32 4)
// EXPECT: limbs = [12, 20, 56, 56, 20, 12]
// EXPECT: out = [2]
