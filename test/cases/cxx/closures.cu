// Lambdas in default arguments and packs, recursive ones, and captured constants.
#include <utility>

namespace recursive {

__device__ void check() {
  auto f = [](auto &&self, int n) -> int { return n < 2 ? 1 : n * self(self, n - 1); };
  assert(f(f, 5) == 120);
}
}

namespace constants {

__device__ void check() {
  const float k = 2.f;
  constexpr int a[] = {1, 2};
  const int n = 3;
  auto f = [](int x) { return x * n; };
  auto g = [=] { return k * a[1]; };
  assert(f(2) == 6 && g() == 4);
}
}

namespace defaults {
template <class F> __device__ int run(F f, int n = [] { return 2; }()) { return f(n); }
struct S {
  int k = 3;
  int m = [this] { return k * 2; }();
  __device__ int f() {
    return [*this]() mutable { return ++k; }() + k;
  }
};

__device__ void check() {
  assert(run([](int n) { return n; }) == 2);
  S s;
  assert(s.m == 6 && s.f() == 7);
}
}

namespace packs {
template <int N, class F, int... I> __device__ void each(F f, std::integer_sequence<int, I...>) {
  (f(std::integral_constant<int, I>{}), ...);
}
template <class... A> __device__ int add(A... a) {
  auto f = [a...] { return (a + ...); };
  auto g = [&](auto k) { return ((a * k) + ...); };
  int r[] = {[&] { return a; }()...};
  return f() + g(2) + r[1];
}

__device__ void check() {
  int s = 0;
  each<3>(
      [&](auto i) {
        constexpr int k = i;
        if constexpr (decltype(i)::value > 0)
          s += k;
        int a[i + 1];
        s += sizeof a;
      },
      std::make_integer_sequence<int, 3>{});
  assert(s == 27 && add(1, 2) == 11);
}
}

__global__ void test() {
  recursive::check();
  constants::check();
  defaults::check();
  packs::check();
}
