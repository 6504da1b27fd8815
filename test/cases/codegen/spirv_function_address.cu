// A refusal is located even when a variable's initial value, and no function, leads to it.
// RUN: -target spirv64
extern __shared__ int dynamic[];
__device__ int first() { return dynamic[0]; } // expected-error {{its address cannot be taken}}
__device__ int (*pointer)() = first;
__global__ void k(int *out) { *out = pointer(); }
