// Variadic templates and folds.
#include <tuple>
#include <type_traits>
#include <utility>

__device__ int digits() { return 0; }
template <class First, class... Rest> __device__ int digits(First first, Rest... rest) { return first + 10 * digits(rest...); }
template <class... T> __device__ int from_left(T... values) { return (100 - ... - values); }
template <class... T> __device__ int from_right(T... values) { return (values - ...); }
template <class... T> __device__ bool all(T... values) { return (... && values); }
template <int... I> __device__ int weighted(const int *data, std::integer_sequence<int, I...>) { return ((data[I] * I) + ... + 0); }
template <class... T> __device__ int nested(T... values) { return digits(from_right(values...) + values...); }
template <class F, int... I> __device__ void each(F f, std::integer_sequence<int, I...>) { (f(std::integral_constant<int, I>{}), ...); }
template <class... T> __device__ int through_lambdas(T... values) {
  int total = 0;
  ([&] { total += values; }(), ...);
  return total + [=] { return (values + ... + 0); }();
}

template <class... T> struct List {
  static constexpr int size = sizeof...(T);
};
template <class L> struct Head;
template <class H, class... T> struct Head<List<H, T...>> {
  using type = H;
  using rest = List<T...>;
};
template <class A, class B> struct Join;
template <class... A, class... B> struct Join<List<A...>, List<B...>> {
  using type = List<A..., B...>;
};
template <class F> struct Arity;
template <class R, class... A> struct Arity<R (*)(A...)> : List<A...> {};
template <class... F> struct Overloaded : F... {
  using F::operator()...;
};
template <class... F> Overloaded(F...) -> Overloaded<F...>;
template <class... T, class = std::enable_if_t<(std::is_integral<T>::value && ...)>> __device__ int integers(T...) { return 1; }
template <class T> __device__ int integers(T, float) { return 2; }

__global__ void test() {
  assert(digits(1, 2, 3) == 321 && from_left(1, 2) == 97 && from_left() == 100 && from_right(5, 3, 1) == 3);
  assert(all() && all(1, true) && !all(1, 0));
  int data[] = {5, 6, 7};
  assert(weighted(data, std::make_integer_sequence<int, 3>{}) == 20 && nested(2, 1) == 23);
  assert(through_lambdas(1, 2, 3) == 12 && through_lambdas() == 0);
  int sum = 0;
  each([&](auto i) {
    constexpr int square = i * i;
    if constexpr (i != 1) sum += data[i] + square;
  }, std::make_integer_sequence<int, 3>{});
  assert(sum == 16);
  static_assert(std::is_same<Head<List<char, int>>::type, char>::value && Head<List<char>>::rest::size == 0, "");
  static_assert(std::is_same<Join<List<int>, List<char, long>>::type, List<int, char, long>>::value, "");
  static_assert(Arity<int (*)(int, char)>::size == 2, "");
  Overloaded visitor{[](int) { return 1; }, [](float) { return 2; }};
  assert(visitor(0) == 1 && visitor(0.f) == 2 && integers(1, 2l) == 1 && integers(1, 2.f) == 2);

  auto [a, b] = std::make_pair(1, 2.5f);
  auto [x, y, z] = std::make_tuple(1, 'y', 3.0);
  auto &[first, second, third] = data;
  second = 60;
  assert(a == 1 && b == 2.5f && y == 'y' && z == 3.0 && data[1] == 60);
}
