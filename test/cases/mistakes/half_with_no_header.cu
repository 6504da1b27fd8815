__global__ void k(half *x) {}
// expected-error@-1 {{unknown type name 'half'}}
// expected-note@-2 {{it needs '#include <cuda_fp16.h>'}}
