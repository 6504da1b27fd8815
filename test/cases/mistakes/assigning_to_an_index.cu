__global__ void k() {
  threadIdx.x = 0;
// expected-error@-1 {{this is not an lvalue, so it cannot be assigned to}}
}
