__global__ void k(float *x) {
  asm("ex2.approx.f32 %0, %1;" : "=r"(x[0]) : "d"(x[1]));
// expected-error@-1 {{the 'asm' constraint 'r' needs an integer or pointer of 4 bytes, not 'float'}}
}
