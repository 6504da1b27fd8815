__global__ void k(float4 *v) {
  v[0] = v[1] + v[2];
// expected-error@-1 {{no operator '+' takes 'float4, float4'}}
}
