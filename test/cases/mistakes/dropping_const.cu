__device__ void f(float *) {}
// expected-note@-1 {{'f(float *)' does not fit: argument 1 is 'const float *', which does not convert to 'float *'}}
__global__ void k(const float *x) {
  f(x);
// expected-error@-1 {{no matching function for the call to 'f(const float *)'}}
}
