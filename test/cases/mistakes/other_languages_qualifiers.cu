__kernel void j() {}
// expected-error@-1 {{unknown qualifier '__kernel'}}
// expected-note@-2 {{did you mean '__global__'?}}
__global__ void k(float *restrict p) { *p = 1; }
// expected-error@-1 {{'restrict' is not a keyword of C++}}
// expected-note@-2 {{did you mean '__restrict__'?}}
