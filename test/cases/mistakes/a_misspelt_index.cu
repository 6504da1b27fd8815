__global__ void k(int *out) {
  out[threadIDx.x] = 1;
// expected-error@-1 {{use of undeclared identifier 'threadIDx'}}
// expected-note@-2 {{did you mean 'threadIdx'?}}
}
