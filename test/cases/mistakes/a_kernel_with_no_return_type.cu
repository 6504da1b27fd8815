// RUN: -fsyntax-only
__global__ scale(float *x) { x[0] *= 2; } // expected-error {{the function 'scale' needs a return type}}
