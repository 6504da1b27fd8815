__global__ void k(int *x) {
  *x = rand();
// expected-error@-1 {{'rand' is not available: only the host has it; give each thread a generator of its own}}
}
