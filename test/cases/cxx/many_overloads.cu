// A long set of overloads is still seen by position, and still joins those of other scopes.
#define FOUR(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define TWENTY(X) FOUR(X, 1) FOUR(X, 2) FOUR(X, 3) FOUR(X, 4) FOUR(X, 5)
#define OVERLOAD(n) __device__ int f(Tag<n>) { return n; }

template <int> struct Tag {};
struct Late {};
struct FromTag {
  __device__ FromTag(Tag<7>) {}
};
struct Converter {
  __device__ operator Tag<32>() { return {}; }
};
struct Heir : Converter {};

TWENTY(OVERLOAD)
__device__ int f(...) { return 0; }
__device__ int early() { return f(Late()); }
template <class T> __device__ int dependent(T t) { return f(t); }
__device__ int f(Late) { return 1; }
__device__ int f(FromTag) { return 2; }

namespace other {
struct Own {};
__device__ int f(Own) { return 3; }
} // namespace other

struct Members {
  __device__ int first() { return f(Tag<53>()); }
  TWENTY(OVERLOAD)
};

__global__ void test() {
  assert(early() == 0 && dependent(Late()) == 1 && f(Late()) == 1);
  assert(f(Tag<41>()) == 41 && f(Tag<7>()) == 2 && f(Heir()) == 32 && f(other::Own()) == 3);
  assert(Members().first() == 53);
}
