_global_ void k(int *x) {}
// expected-error@-1 {{unknown qualifier '_global_'}}
// expected-note@-2 {{did you mean '__global__'?}}
