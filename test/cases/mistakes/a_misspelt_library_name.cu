// RUN: -fsyntax-only
__global__ void k(float *x) {
  *x = rsqrtff(*x); // expected-error {{undeclared function}} expected-note {{did you mean 'rsqrtf'?}}
  *x = FLT_MAX;     // expected-error {{undeclared}} expected-note {{it needs '#include <float.h>'}}
}
