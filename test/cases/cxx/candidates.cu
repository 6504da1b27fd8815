// What argument-dependent lookup finds, and what deduction makes of bases and of guides.
#include <initializer_list>
#include <type_traits>

namespace far {
struct S {};
template <class> struct W {};
__device__ void takes(S);
template <class T> __device__ constexpr int found(T) { return 1; }
}
__device__ constexpr int found(...) { return 2; }
template <template <class> class> struct Of {};
static_assert(found(Of<far::W>()) == 1 && found(far::takes) == 1 && found(0) == 2);

template <class K, class V> struct Entry {};
struct Map : Entry<int, char>, Entry<float, long>, Entry<float, short> {};
template <class K, class V> __device__ constexpr int value_size(Entry<K, V> *) { return sizeof(V); }
template <class K> __device__ constexpr int value_size(void *) { return 0; }
static_assert(value_size<int>((Map *)0) == 1 && value_size<float>((Map *)0) == 0);

template <class T> struct Box {
  __device__ constexpr Box(T *) {}
  __device__ constexpr Box(long) {}
  __device__ constexpr Box(std::initializer_list<T>) {}
};
template <class T> Box(T) -> Box<void *>;
static_assert(std::is_same<decltype(Box((int *)0)), Box<int>>::value);
static_assert(std::is_same<decltype(Box(1)), Box<void *>>::value);
static_assert(std::is_same<decltype(Box{1, 2}), Box<int>>::value);

template <class T> struct Wrap {
  __device__ constexpr Wrap(T &&) {}
  __device__ constexpr Wrap(const T &) {}
};
template <class T> Wrap(Wrap<T>) -> Wrap<Wrap<T>>;
template <class T> explicit Wrap(T *) -> Wrap<void *>;
constexpr int *null = nullptr;
constexpr Wrap copied = null;
constexpr Wrap direct(null);
static_assert(std::is_same<decltype(copied), const Wrap<int *>>::value);
static_assert(std::is_same<decltype(direct), const Wrap<void *>>::value);
static_assert(std::is_same<decltype(Wrap(Wrap(1))), Wrap<Wrap<int>>>::value);

template <int n> struct Int {};
template <unsigned n> __device__ constexpr int count(Int<n>) { return 1; }
__device__ constexpr int count(...) { return 2; }
static_assert(count(Int<1>()) == 2);

namespace far {
struct Range {
  int values[2] = {1, 2};
  __device__ int *begin() { return values + 1; }
};
__device__ int *begin(Range &range) { return range.values; }
__device__ int *end(Range &range) { return range.values + 2; }
}

__global__ void test() {
  int sum = 0;
  for (int value : far::Range()) sum += value;
  assert(sum == 3);
  static_assert(std::is_same<decltype(Wrap(sum)), Wrap<int>>::value);

  auto twice = [](auto x) { return x + x; };
  int (*whole)(int) = twice;
  float (*real)(float) = twice;
  assert(whole(2) == 4 && real(0.25f) == 0.5f && whole == static_cast<int (*)(int)>(twice));
  static_assert(!std::is_convertible<decltype(twice), long (*)(int)>::value);
}
