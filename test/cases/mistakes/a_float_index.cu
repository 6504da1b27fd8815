__global__ void k(float *x) {
  x[x[0]] = 1;
// expected-error@-1 {{a subscript must be an integer, not 'float'}}
}
