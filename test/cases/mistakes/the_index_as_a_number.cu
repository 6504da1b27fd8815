__global__ void k(int *x) {
  int i = blockIdx * blockDim.x + threadIdx.x;
// expected-error@-1 {{no operator '*' takes 'uint3, unsigned int'}}
}
