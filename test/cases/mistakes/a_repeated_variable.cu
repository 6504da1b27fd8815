__global__ void k(int *x) {
  int i = threadIdx.x;
// expected-note@-1 {{it was first declared here}}
  int i = blockIdx.x;
// expected-error@-1 {{redefinition of 'i'}}
}
