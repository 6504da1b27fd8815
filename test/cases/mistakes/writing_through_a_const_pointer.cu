__global__ void k(const float *x) {
  x[0] = 1;
// expected-error@-1 {{cannot assign to a read-only 'const float'}}
}
