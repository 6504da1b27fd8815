__global__ void k(float *x) {
  cudaMalloc(&x, 4);
// expected-error@-1 {{'cudaMalloc' belongs to the CUDA runtime, which is not supported in device code}}
}
