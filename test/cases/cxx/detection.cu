// Substitution failure, and 'noexcept' with a condition.
#include <type_traits>
#include <utility>

namespace members {
template <class, class = void> struct has : std::false_type {};
template <class X> struct has<X, std::void_t<decltype(std::declval<X>().size())>> : std::true_type {};
template <class, class = void> struct hast : std::false_type {};
template <class X> struct hast<X, std::void_t<typename X::type>> : std::true_type {};
struct A {
  __device__ int size();
  using type = int;
};
class P {
  int size();
  using type = int;
};

__device__ void check() { static_assert(has<A>::value && !has<int>::value && !has<P>::value && hast<A>::value); }
}

namespace conditions {
template <class X> __device__ void f(X) noexcept(sizeof(X) == 4) {}

__device__ void check() {
  static_assert(noexcept(f(1)), "");
  static_assert(!noexcept(f(1.0)), "");
}
}

__global__ void test() {
  members::check();
  conditions::check();
}
