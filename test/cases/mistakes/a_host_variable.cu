float scale = 2;
// expected-note@-1 {{declare it '__device__', '__constant__' or 'constexpr'}}
__global__ void k(float *x) {
  *x *= scale;
// expected-error@-1 {{device code cannot use the host variable 'scale'}}
}
