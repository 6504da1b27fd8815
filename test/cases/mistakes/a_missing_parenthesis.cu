__global__ void k(int *x) {
  x[0] = (x[1] + (x[2] * 2);
// expected-error@-1 {{expected ')', found ';'}}
}
