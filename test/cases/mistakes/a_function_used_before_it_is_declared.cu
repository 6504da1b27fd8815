__global__ void k(int *x) { *x = later(); }
// expected-error@-1 {{use of undeclared function 'later'}}
__device__ int later() { return 1; }
// expected-note@-1 {{it is declared here, after its use}}
