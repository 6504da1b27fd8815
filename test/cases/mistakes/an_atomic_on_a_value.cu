__global__ void k(int *x) {
  atomicAdd(x[0], 1);
// expected-error@-1 {{no matching function for the call to 'atomicAdd(int, int)'}}
// expected-note@-2 {{'atomicAdd(int *, int)' does not fit: argument 1 is 'int', which does not convert to 'int *'}}
}
