__kernel void k(__global int *p) {
  __gloabl int *q = p;
// expected-error@-1 {{unknown qualifier '__gloabl'}}
// expected-note@-2 {{did you mean '__global'?}}
}
