struct P { float mass; };
__global__ void k(P *p) {
  p->mas = 1;
// expected-error@-1 {{no member named 'mas' in 'P'}}
// expected-note@-2 {{did you mean 'mass'?}}
}
