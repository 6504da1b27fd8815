// RUN: -fsyntax-only
__device__ float *row(int i) {
  float rows[4][4];
  return rows[i] + 1; // expected-warning {{this returns the address of 'rows', which ends with the function}}
}
__device__ int &copy(int x) { return x; } // expected-warning {{the address of 'x'}}
__device__ int &same(int &x) { return x; }
__device__ int *next(int *p) { return &p[1]; }
__device__ float *tile() {
  __shared__ float s[4];
  return s;
}
