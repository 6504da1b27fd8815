__global__ void k(float2 *v) {
  v->z = 1;
// expected-error@-1 {{no member named 'z' in 'float2'}}
}
