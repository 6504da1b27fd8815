__global__ void k(float *x) {
  atomicMax(x, 1.0f);
// expected-error@-1 {{no matching function for the call to 'atomicMax(float *, float)'}}
// expected-note@-2 {{'atomicMax(int *, int)' does not fit: argument 1 is 'float *', which does not convert to 'int *'}}
}
