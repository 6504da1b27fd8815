// Parameters, results and variables are declared as nvcc 13.5 declares them, so that either's code can use the other's.
// RUN: -arch=sm_90
struct Empty {};
struct Mixed { char c; double d; };
struct alignas(32) Wide { float lanes[8]; };
struct Odd { char a, b, c; };
struct Counted {
  int copies;
  __device__ Counted(const Counted &other) : copies(other.copies + 1) {}
};

// CHECK-DAG: .visible .global .align 4 .b8 plain[4] = {7};
// CHECK-DAG: .const .align {{.*}} .b8 weights[16] = {0, 0, 128, 63};
// CHECK-DAG: .attribute(.managed) .align 4 .b8 managed[4]
// CHECK-DAG: .u64 pointer = generic(table)+8;
// CHECK-DAG: .b8 _ZN5space6insideE[4]
// CHECK-DAG: .extern .shared .align 16 .b8 dynamic[];
__device__ int plain = 7, table[4], *pointer = table + 2;
__constant__ float weights[4] = {1};
__managed__ int managed;
namespace space { __device__ int inside; }
extern __shared__ float dynamic[];

extern "C" __device__ Mixed foreign(char, Odd, Wide, Counted);
extern "C" __device__ Wide wide();
// CHECK-DAG: .extern .func (.param .align 32 .b8 func_retval0[32]) wide
// CHECK-DAG: .extern .func (.param .align 8 .b8 func_retval0[16]) foreign
// CHECK-DAG: .param .b32 foreign_param_0,
// CHECK-DAG: .param .align 1 .b8 foreign_param_1[3],
// CHECK-DAG: .param .align 32 .b8 foreign_param_2[32],
// CHECK-DAG: .param .b64 foreign_param_3
// NO-PTXAS: it calls functions of another module

// CHECK-LABEL: .entry kernel(
// CHECK-NEXT: .param .u8 kernel_param_0,
// CHECK-NEXT: .param .u16 kernel_param_1,
// CHECK-NEXT: .param .align 1 .b8 kernel_param_2[1],
// CHECK-NEXT: .param .align 8 .b8 kernel_param_3[16],
// CHECK-NEXT: .param .align 1 .b8 kernel_param_4[3],
// CHECK-NEXT: .param .align 16 .b8 kernel_param_5[16],
// CHECK-NEXT: .param .align 4 .b8 kernel_param_6[4],
// CHECK-NEXT: .param .u64 {{.*}}kernel_param_7
extern "C" __global__ void kernel(bool b, short s, Empty, Mixed m, Odd odd, __int128 big, Counted counted, float &out) {
  out = foreign(b + s + m.c + big, odd, wide(), counted).d + dynamic[s];
}
