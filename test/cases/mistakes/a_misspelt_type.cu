__global__ void k(flaot *x) {}
// expected-error@-1 {{unknown type name 'flaot'}}
// expected-note@-2 {{did you mean 'float'?}}
