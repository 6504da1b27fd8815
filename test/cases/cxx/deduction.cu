// Class template arguments, template template parameters, and functions as arguments.

namespace guides {
template <class X> struct W {
  X v;
  template <class U> __device__ W(X v, U) : v(v) {}
};
template <class... F> struct O : F... {
  using F::operator()...;
};
template <class... F> O(F...) -> O<F...>;

__device__ void check() {
  W w(1.5f, 2);
  assert(sizeof(w) == 4);
  O o{[](int) { return 1; }, [](float) { return 2; }};
  assert(o(1) == 1 && o(1.f) == 2);
}
}

namespace template_parameters {
template <template <class...> class C, class... A> using app = C<A...>;
template <class A, class B = int> struct P {
  static constexpr int n = sizeof(A) + sizeof(B);
};
template <template <class> class C> struct One {
  static constexpr int n = C<char>::n;
};
template <class> struct Swap;
template <template <class, class> class C, class A, class B> struct Swap<C<A, B>> {
  using type = C<B, A>;
};
template <auto... V> struct L {
  static constexpr auto sum = (V + ... + 0);
};

__device__ void check() {
  static_assert(app<P, char, char>::n == 2 && One<P>::n == 5 && Swap<P<char, double>>::type::n == 9 &&
                L<1, 2u, 'a'>::sum == 100);
}
}

namespace functions {
__device__ int one(int) { return 1; }
template <class X> __device__ int two(X) { return 2; }
template <int (&F)(int)> __device__ int via() { return F(0); }
template <class X, X (*F)(X)> __device__ int via2() { return F(0); }
__device__ int (*table[])(int) = {one, two<int>, two};
typedef int Fn(int);
__device__ Fn three;
__device__ int three(int) { return 3; }

__device__ void check() { assert(via<one>() == 1 && (via2<int, two>()) == 2 && table[2](0) == 2 && three(0) == 3); }
}

__global__ void test() {
  guides::check();
  template_parameters::check();
  functions::check();
}
