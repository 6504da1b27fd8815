struct P { int x; }
// expected-error@-1 {{expected ';'}}
__global__ void k(P *p) {}
