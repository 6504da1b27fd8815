__global__ void k(float *x, size_t n) {
  printf("%d %d\n", *x, n);
// expected-warning@-1 {{'%d' reads a 32-bit integer, and this is 'float'; use '%f'}}
// expected-warning@-2 {{'%d' reads a 32-bit integer, and this is 'unsigned long'; use '%llu'}}
}
