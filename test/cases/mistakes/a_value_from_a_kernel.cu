__global__ void k(int *x) {
  return *x;
// expected-error@-1 {{a function that returns 'void' cannot return a value}}
}
