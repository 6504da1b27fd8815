__gloabl__ void k(int *x) {}
// expected-error@-1 {{unknown qualifier '__gloabl__'}}
// expected-note@-2 {{did you mean '__global__'?}}
