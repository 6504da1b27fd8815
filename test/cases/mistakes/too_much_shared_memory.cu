__global__ void k(float *x) {
// expected-error@-1 {{'k' uses 65536 bytes of static shared memory; sm_75 allows 49152}}
  __shared__ float tile[128][128];
// expected-note@-1 {{'tile' takes 65536 bytes}}
  *x = tile[threadIdx.x][0];
}
