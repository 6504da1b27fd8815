struct P { int x; };
__global__ void k(P *p) {
  p.x = 1;
// expected-error@-1 {{this is the pointer 'P *'; use '->'}}
}
