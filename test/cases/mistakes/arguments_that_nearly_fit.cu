#include <type_traits>
struct Vector { __device__ float length(); };
// expected-note@-1 {{it cannot be called on 'const Vector', since it is not declared 'const'}}
__device__ void scale(float &x);
// expected-note@-1 {{'float &': that needs an lvalue, such as a variable}}
// expected-note@-2 {{'float &': that would lose 'const'}}
// expected-note@-3 {{the call has too many arguments; it takes 1 argument}}
template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> __device__ T twice(T x);
// expected-note@-1 {{the condition of 'enable_if' is false}}
template <int> struct Tag {};
#define FOUR(n) __device__ void put(Tag<n>), put(Tag<n + 1>), put(Tag<n + 2>), put(Tag<n + 3>);
FOUR(0) FOUR(4) FOUR(8)
__device__ void put(int *);
// expected-note@-1 {{'int *': that would lose 'volatile'}}
__global__ void k(const Vector *v, const float *x, volatile int *flag) {
  v->length();  // expected-error {{no matching function}}
  scale(1.0f);  // expected-error {{no matching function}}
  scale(*x);    // expected-error {{no matching function}}
  scale(*x, 2); // expected-error {{no matching function}}
  twice(*x);    // expected-error {{no matching function}}
  put(flag);    // expected-error {{no matching function}}
}
