__global__ void k(int n) {
  __shared__ float tile[n];
// expected-error@-1 {{an array's size must be a constant expression}}
// expected-note@-2 {{it reads a variable whose value is not a constant}}
}
