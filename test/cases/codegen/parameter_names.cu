// A symbol is not hidden by the names that PTX gives to parameters, results and the stack.
// RUN: -DSTORAGE=static
// RUN[BAD]: -DSTORAGE=
extern "C" {
STORAGE __device__ int func_retval0 = 1;                           // BAD-error {{PTX uses the name 'func_retval0'}}
STORAGE __device__ int __local_depot = 2;                          // BAD-error {{PTX uses the name '__local_depot'}}
STORAGE __device__ int run_param_0 = 3;                            // BAD-error {{PTX uses the name 'run_param_0'}}
STORAGE __device__ int param0 = 4;                                 // BAD-error {{PTX uses the name 'param0'}}
__device__ int run_param_1 = 5, param1 = 6;
__device__ __noinline__ int retval0(int *p) { return *p + func_retval0; }

__global__ void run(int *out) {
  volatile int stack[4] = {};
  stack[*out] = __local_depot;
  *out = stack[1] + run_param_0 + retval0(&param0) + run_param_1 + param1;
}
}
// BUFFER: out = i32[1]
// LAUNCH: run<<<1, 1>>>(out)
// EXPECT: out = [21]
