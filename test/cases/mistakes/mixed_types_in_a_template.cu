template <class T> __device__ T larger(T a, T b) { return a < b ? b : a; }
// expected-note@-1 {{'larger' does not fit: 'T' is deduced as both 'float' and 'int'}}
__global__ void k(float *x) {
  *x = larger(*x, 0);
// expected-error@-1 {{no matching function for the call to 'larger(float, int)'}}
}
