int twice(int x) { return 2 * x; }
// expected-note@-1 {{declare it '__device__' or '__host__ __device__'}}
__global__ void k(int *x) {
  *x = twice(*x);
// expected-error@-1 {{device code cannot call the host function 'twice'}}
}
