template <int n> __device__ int f() { return n; }
// expected-note@-1 {{'f' does not fit: a template argument must be a constant expression}}
__global__ void k(int *x, int n) {
  *x = f<n>();
// expected-error@-1 {{no matching function for the call to 'f()'}}
}
