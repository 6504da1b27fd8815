// A string in PTX has no way to hold a double quote.
// RUN: -lineinfo
// CHECK: .file {{.*}}"the 'best' kernel.cu"
#line 1 "the \"best\" kernel.cu"
__global__ void k(int *p) { *p = 1; }
