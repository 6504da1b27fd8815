__global__ void k() {
  __syncthread();
// expected-error@-1 {{use of undeclared function '__syncthread'}}
// expected-note@-2 {{did you mean '__syncthreads'?}}
}
