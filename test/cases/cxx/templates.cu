// Deduction, specialisation, partial ordering and substitution failure.
#include <type_traits>

template <class T> __device__ int order(T) { return 1; }
template <class T> __device__ int order(T *) { return 2; }
template <class T> __device__ int order(const T *) { return 3; }
template <> __device__ int order<char>(char) { return 4; }
__device__ int order(double) { return 5; }

template <class T, int N = 2> struct Box {
  static constexpr int size = N;
  static const int later;
  using Item = T;
  T items[N];
  __device__ T sum() const;
  template <class U> __device__ U as() const;
  template <int I> __device__ T get() const { return items[I]; }
  struct Cursor;
  __device__ void never_used() { T::no_such_member(); }
};
template <class V, int M> __device__ V Box<V, M>::sum() const {
  Item total = 0;
  for (V item : items) total += item;
  return total;
}
template <class T, int N> template <class U> __device__ U Box<T, N>::as() const { return U(sum()); }
template <class T, int N> struct Box<T, N>::Cursor {
  int at = N;
};
template <class T, int N> const int Box<T, N>::later = N + 1;
template <class T> struct Box<T, 0> {
  static constexpr int size = -1;
};
template <class T, int N> struct Box<T *, N> {
  static constexpr int size = -2;
};
template <> struct Box<void> {
  static constexpr int size = -3;
};
template <> __device__ char Box<char>::sum() const { return 'c'; }
template <class T, int N> __device__ int size_of(const Box<T, N> &) { return N; }
struct Derived : Box<int, 3> {};

template <int N> struct Factorial : std::integral_constant<int, N * Factorial<N - 1>::value> {};
template <> struct Factorial<0> : std::integral_constant<int, 1> {};

template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> __device__ int sort(T) { return 1; }
template <class T, std::enable_if_t<std::is_floating_point<T>::value, int> = 0> __device__ int sort(T) { return 2; }
template <class T> __device__ auto sort(T t) -> decltype(t.sum()) { return 3; }
template <class T, class = void> struct HasItem : std::false_type {};
template <class T> struct HasItem<T, std::void_t<typename T::Item>> : std::true_type {};

template <template <class, int> class C, class T> __device__ int rebuilt() { return C<T, 5>::size; }
template <class T> using Four = Box<T, 4>;
template <class T> constexpr T half = T(0.5);
template <class T> constexpr int rank = 0;
template <class T> constexpr int rank<T *> = rank<T> + 1;
template <auto V> constexpr auto next = V + 1;
template <class B> __device__ auto first(const B &box) { return box.template get<0>(); }
template <int (*F)(double)> __device__ int through() { return F(0); }

template <class Self> struct Doubler {
  __device__ int doubled() const { return 2 * static_cast<const Self *>(this)->value; }
};
struct Seven : Doubler<Seven> {
  int value = 7;
};
template <class T> struct Wrapper {
  T value;
  __device__ Wrapper(T value) : value(value) {}
  template <class U> __device__ operator Wrapper<U>() const { return U(value); }
  friend __device__ Wrapper operator+(Wrapper a, Wrapper b) { return a.value + b.value; }
};

__global__ void test() {
  int i = 0;
  const int c = 0;
  assert(order(i) == 1 && order(&i) == 2 && order(&c) == 3 && order('x') == 4 && order(1.0) == 5 && order<>(1.0) == 1);
  Box<int, 3> box{{1, 2, 3}};
  assert(box.sum() == 6 && box.as<float>() == 6.0f && box.get<2>() == 3 && first(box) == 1);
  assert(Box<char>{}.sum() == 'c' && size_of(Derived{}) == 3 && Four<int>::Cursor{}.at == 4 && Box<int>::later == 3);
  static_assert(Box<int, 0>::size == -1 && Box<int *>::size == -2 && Box<void>::size == -3, "");
  static_assert(Factorial<5>::value == 120 && HasItem<Box<int>>::value && !HasItem<int>::value, "");
  static_assert(half<float> == 0.5f && half<int> == 0 && rank<int **> == 2 && next<'a'> == 'b', "");
  assert(sort(1) == 1 && sort(1.0) == 2 && sort(box) == 3);
  assert((rebuilt<Box, int>() == 5) && through<order>() == 5 && Seven().doubled() == 14);
  Wrapper deduced(2.5f);
  Wrapper<int> whole = deduced;
  assert((whole + 3).value == 5 && sizeof(deduced) == 4);
}
