// Assembly is written for the declarations of SPIR-V's extensions too.
// RUN: -target spirv64-amd-amdhsa -S
__device__ int one() { return 1; }
__device__ int (*pointer)() = one;
// CHECK-DAG: OpConstantFunctionPointerINTEL

__global__ void k(int *out) {
  *out = pointer();
  asm volatile("s_nop 0\n\ts_nop 1");
}
// CHECK-DAG: OpAsmINTEL {{.*}} "s_nop 0{{$}}
