__global__ int k() { return 1; }
// expected-error@-1 {{a '__global__' function must return 'void'}}
