// RUN[CODE]: -S -arch=gfx90a
// RUN[WRONG]: -arch=gfx90a -DWRONG
// RUN[PORTABLE]: --target=spirv64-amd-amdhsa -fsyntax-only
#include <hip/hip_fp16.h>
typedef float float4v __attribute__((ext_vector_type(4)));

// CODE-LABEL: operands:
extern "C" __global__ void operands(float *p, int n, float4v *q, __half2 *h, float4 *w) {
  float x = p[threadIdx.x], held;
  // CODE: v_mul_f32 [[X:v[0-9]+]], s{{[0-9]+}}, [[X]]
  asm volatile("v_mul_f32 %0, %1, %0" : "+v"(x) : "s"(n));
  // CODE: v_accvgpr_write_b32 a{{[0-9]+}}, v{{[0-9]+}}
  asm volatile("v_accvgpr_write_b32 %0, %1" : "=a"(held) : "v"(x));
  // CODE: global_load_dwordx4 v[{{[0-9]+:[0-9]+}}], v[{{[0-9]+:[0-9]+}}], off offset:16
  asm volatile("global_load_dwordx4 %0, %1, off offset:%2" : "=v"(*q) : "v"(p), "n"(16) : "memory");
  // CODE: global_load_dwordx4 v[{{[0-9]+:[0-9]+}}]
  asm volatile("global_load_dwordx4 %0, %1, off" : "=v"(*w) : "v"(p));
  // CODE: v_pk_add_f16 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}
  asm volatile("v_pk_add_f16 %0, %1, %1" : "=v"(h[0]) : "v"(h[1]));
  // CODE: v_mov_b32 v7, s9
  asm volatile("v_mov_b32 %0, %1" : "={v7}"(x) : "{s9}"(n));
  // A barrier written for PTX keeps each lane's own value.
  int lane = threadIdx.x;
  asm volatile("" : "+r"(lane));
  // CODE-NOT: v_readfirstlane
  p[lane] = x + held;
}
// CODE: s_endpgm

// CODE-LABEL: clobbers:
// CODE: .amdhsa_next_free_vgpr 512
extern "C" __global__ __launch_bounds__(64) void clobbers() {
  asm volatile("s_nop 0" ::: "v0", "v255", "s0", "s127", "a0", "a255", "exec", "exec_lo", "exec_hi", "vcc", "vcc_lo",
               "vcc_hi", "flat_scratch", "flat_scratch_lo", "flat_scratch_hi", "scc", "m0", "v[2:3]");
}

#ifdef WRONG
__global__ void wrong(int n, float x) {
  asm("s_nop 0" ::: "v256");                // WRONG-error {{unknown register name 'v256'}}
  asm("s_nop 0" ::: "s128");                // WRONG-error {{unknown register name 's128'}}
  asm("s_nop 0" ::: "scc_lo");              // WRONG-error {{unknown register name 'scc_lo'}}
  asm("v_mov_b32 %0, 0" : "={a256}"(n));    // WRONG-error {{unknown register name 'a256'}}
  asm("v_mov_b32 %0, 0" : "=f"(x));         // WRONG-error {{unknown 'asm' constraint 'f'; AMDGCN has v, s and a}}
  asm("s_nop %0" ::"I"(65));                // WRONG-error {{must be from -16 to 64, not 65}}
}

__device__ float unreached(float x) {
  asm("ex2.approx.f32 %0, %0;" : "+f"(x));
  return x;
}

__global__ void ptx(int n) {
  asm("mov.u32 %0, %%laneid;" : "=r"(n)); // WRONG-error {{inline PTX needs an NVIDIA target; compiling for gfx90a}}
}
#endif
