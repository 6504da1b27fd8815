__global__ void k(int *x) {
// expected-error@-1 {{this '{' is never closed}}
  if (x) {
    *x = 1;
}
