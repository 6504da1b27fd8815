__global__ void k() {
  __shared__ int total = 0;
// expected-error@-1 {{a '__shared__' variable cannot have an initialiser}}
}
