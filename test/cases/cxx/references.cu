// References, value categories and the conditional operator.
#include <type_traits>
#include <utility>

__device__ int kind(int &) { return 1; }
__device__ int kind(const int &) { return 2; }
__device__ int kind(int &&) { return 3; }
template <class T> __device__ int forwarded(T &&value) { return kind(std::forward<T>(value)); }
__device__ int &larger(int &a, int &b) { return a > b ? a : b; }
template <class T, int N> __device__ constexpr int length(T (&)[N]) { return N; }
__device__ int twice(int x) { return 2 * x; }
__device__ int apply(int (&f)(int), int x) { return f(x); }

struct Holder {
  int &target;
  __device__ int value() const & { return 1; }
  __device__ int value() && { return 2; }
};

__global__ void test() {
  int a = 1, b = 2;
  const int c = 3;
  assert(kind(a) == 1 && kind(c) == 2 && kind(4) == 3 && kind(a + b) == 3 && kind(2.5) == 3);
  assert(forwarded(a) == 1 && forwarded(c) == 2 && forwarded(std::move(a)) == 3);
  larger(a, b) = 7;
  assert(a == 1 && b == 7);
  (a = 5) += 2;
  ++++a;
  (a, b) = 8;
  assert(a == 9 && b == 8);

  int grid[3][4] = {};
  int(&row)[4] = grid[1];
  row[2] = 5;
  assert(length(grid) == 3 && length(row) == 4 && grid[1][2] == 5);

  const double &converted = a;
  a = 0;
  assert(converted == 9.0);
  assert(apply(twice, 4) == 8);

  const Holder holder{a};
  holder.target = 11;
  assert(a == 11 && holder.value() == 1 && Holder{b}.value() == 2);

  float bits = 1.0f;
  assert(reinterpret_cast<unsigned char(&)[4]>(bits)[3] == 0x3f);

  static_assert(std::is_same<decltype(a), int>::value, "");
  static_assert(std::is_same<decltype((a)), int &>::value, "");
  static_assert(std::is_same<decltype(holder.target), int &>::value, "");
  static_assert(std::is_same<decltype(true ? a : c), const int &>::value, "");
  static_assert(std::is_same<decltype(true ? a : 1.0f), float>::value, "");
  static_assert(std::is_same<decltype(true ? 'a' : 'b'), char>::value, "");
  static_assert(std::is_same<decltype(std::move(a)), int &&>::value, "");
  static_assert(std::is_same<decltype(1u + 1l), long>::value, "");
  static_assert(std::is_same<decltype(1ul + 1ll), unsigned long long>::value, "");
}
