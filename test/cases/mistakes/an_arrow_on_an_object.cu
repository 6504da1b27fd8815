__global__ void k(float4 v, float *out) {
  *out = v->x;
// expected-error@-1 {{'->' needs a pointer, but this is 'float4'; use '.'}}
}
