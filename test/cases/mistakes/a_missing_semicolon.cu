__global__ void k(int *x) {
  int i = threadIdx.x
// expected-error@-1 {{expected ';' after 'x'}}
  x[i] = 1;
}
