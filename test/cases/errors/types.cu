// Mistakes in types, calls and templates.
__device__ int f(int, int);        // expected-note {{the call has too few arguments}}
__device__ int f(float *);         // expected-note {{argument 1 is 'double', which does not convert to 'float *'}}
__device__ void g(long);
__device__ void g(float);
__device__ void change(int &);
template <class T> __device__ T least(T a, T b); // expected-note {{'T' is deduced as both 'int' and 'float'}}
struct Locked {
  __device__ Locked() {}
  Locked(const Locked &) = delete;
};
struct Opaque;

template <int N> __device__ void inner() {
  static_assert(N % 32 == 0, "whole warps"); // expected-error {{static assertion failed: whole warps}}
}
template <int N> __device__ void outer() { inner<N + 1>(); } // expected-note {{in the instantiation of 'inner<33>'}}

__global__ void kernel(const float *in, int n, Opaque *opaque) {
  outer<32>();     // expected-note {{in the instantiation of 'outer<32>'}}
  f(1.0);          // expected-error {{no matching function for the call to 'f(double)'}}
  g(1);            // expected-error {{ambiguous}}
  change(n + 1);   // expected-error {{no matching function}}
  least(1, 2.0f);  // expected-error {{no matching function}}
  in[0] = 1;       // expected-error {{read-only 'const float'}}
  n + 1 = 2;       // expected-error {{not an lvalue}}
  float *p = in;   // expected-error {{cannot convert 'const float *' to 'float *'}}
  float r = 1.5f % 2; // expected-error {{'%' cannot be applied to 'float' and 'int'}}
  float sized[n];  // expected-error {{an array's size must be a constant expression}}
  n[0];            // expected-error {{not an array or a pointer}}
  in[0.5];         // expected-error {{subscript must be an integer}}
  opaque->x;       // expected-error {{'Opaque' is incomplete}}
  int two[2] = {1, 2, 3}; // expected-error {{too many initialisers}}
  Locked a, b = a; // expected-error {{is deleted}}
  return 1;        // expected-error {{cannot return a value}}
}

__device__ int falls(int x) {
  if (x) return 1;
} // expected-warning {{can end without returning a value}}
