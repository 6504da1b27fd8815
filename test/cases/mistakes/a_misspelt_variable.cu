__global__ void k(float *out, int count) {
  if (threadIdx.x < cuont) out[0] = 1;
// expected-error@-1 {{use of undeclared identifier 'cuont'}}
// expected-note@-2 {{did you mean 'count'?}}
}
