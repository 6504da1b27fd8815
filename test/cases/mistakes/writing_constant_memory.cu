__constant__ float table[4];
__global__ void k() {
  table[0] = 1;
// expected-error@-1 {{device code cannot write to a '__constant__' variable; the host sets it before the launch}}
}
