// The qualifiers and value categories of expressions, as overloads and 'decltype' see them.
#include <type_traits>
#include <utility>

#define SAME(...) static_assert(std::is_same<__VA_ARGS__>::value)

struct M {
  int how = 0;
  M() = default;
  __device__ M(const M &) : how(1) {}
  __device__ M(M &&) : how(2) {}
};

__device__ M by_name(M m) { return (m); }
__device__ M by_cast(M m) { return static_cast<M &>(m); }
__device__ M by_address(M m) { return *&m; }

__device__ int which(M &&) { return 1; }
__device__ int which(const M &) { return 2; }

struct Refers {
  M m;
  int &r;
};

enum { letter = 'a', size = sizeof(letter) };

__global__ void test() {
  assert(by_name({}).how == 2 && by_cast({}).how == 1 && by_address({}).how == 1);

  using Const = const M;
  volatile bool yes = true;
  assert(which(M()) == 1 && which(Const()) == 2 && which(Const{}) == 2 && which(static_cast<Const>(M())) == 2);
  assert(which(yes ? M() : M()) == 1 && which(yes ? M() : Const()) == 2);

  int n = 0;
  Refers refers{{}, n};
  assert(which(refers.*&Refers::m) == 2 && which(std::move(refers).*&Refers::m) == 1);
  const auto &[m, r] = refers;
  SAME(decltype(m), const M);
  SAME(decltype(r), int &);
  static_assert(size == 1);
}
