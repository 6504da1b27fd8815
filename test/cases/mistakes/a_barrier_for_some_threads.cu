__global__ void k(int *x) {
  int lane = threadIdx.x;
  if (lane < 32) {
// expected-note@-1 {{this condition depends on the thread's index}}
    x[lane] = 1;
    __syncthreads();
// expected-warning@-1 {{only some threads of the block may reach this barrier, which can hang the kernel}}
  }
}
