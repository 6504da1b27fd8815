__global__ void k(float *x) {
  *x = x[1] % 2;
// expected-error@-1 {{'%' cannot be applied to 'float' and 'int'}}
}
