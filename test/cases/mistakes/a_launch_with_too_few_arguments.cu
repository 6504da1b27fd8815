// RUN: -fsyntax-only
template <class T> __global__ void k(T *p, int n) {}
// expected-note@-1 {{the call has too few arguments; it takes 2 arguments}}
void launch(float *p) { k<<<1, 1>>>(p); }
// expected-error@-1 {{no matching function for the call to 'k(float *)'}}
// CHECK-NOT: note: hide the use
