__global__ void k(int *x) {
  *x = __shfl_down_sync(*x, 1);
// expected-error@-1 {{no matching function for the call to '__shfl_down_sync(int, int)'}}
// expected-note@-2 {{'__shfl_down_sync(unsigned int, int, unsigned int, int)' does not fit: the call has too few arguments}}
}
