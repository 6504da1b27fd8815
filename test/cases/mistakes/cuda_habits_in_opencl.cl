// RUN: -fsyntax-only
__global__ void first(float *x) {} // expected-error {{unknown qualifier}} expected-note {{did you mean '__kernel'?}}

struct Point { float x; };

kernel void second(global float *x) {
  __shared__ float tile[4];       // expected-error {{unknown qualifier}} expected-note {{did you mean '__local'?}}
  Point point;                    // expected-error {{unknown type name}} expected-note {{goes before 'Point'}}
  float4 v = float4(1, 2, 3, 4);  // expected-error {{a vector is written '(float4)(…)'}}
  *x = sqrtf(*x);                 // expected-error {{undeclared function}} expected-note {{did you mean 'sqrt'?}}
  *x = abs(*x);                   // expected-error {{no overload of 'abs' takes (float)}} expected-note {{it works on int}}
  atomic_add(x, 1.0f);            // expected-error {{no overload}} expected-note {{it works on int, uint, long or ulong}}
  barrier();                      // expected-error {{'barrier' takes 1 argument, and has 0}}
}
