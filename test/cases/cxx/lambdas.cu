// Lambdas, range-for and deduced types.
#include <initializer_list>

template <class F> __device__ int twice(F f) { return f() + f(); }
__device__ auto adder(int amount) {
  return [amount](int x) { return x + amount; };
}
__device__ decltype(auto) same(int &x) { return (x); }
struct Scale {
  int factor;
  __device__ int times(int x) const { return factor * x; }
  __device__ int apply(int x) {
    auto snapshot = [*this](int y) { return times(y); };
    auto live = [=](auto y) { return [&] { return times(y) + factor; }(); };
    factor++;
    return snapshot(x) + live(x);
  }
};
struct Range {
  struct Iterator {
    int at;
    __device__ int operator*() const { return at; }
    __device__ void operator++() { at++; }
    __device__ bool operator!=(Iterator other) const { return at != other.at; }
  };
  int first, last;
  __device__ Iterator begin() const { return {first}; }
  __device__ Iterator end() const { return {last}; }
};
__device__ int total(std::initializer_list<int> values) {
  int sum = 0;
  for (int value : values) sum += value;
  return sum;
}

__global__ void test() {
  int a = 1, table[2] = {3, 4};
  auto copied = [=] { return a + table[1]; };
  auto shared = [&] { return ++a; };
  table[1] = 0;
  assert(shared() == 2 && copied() == 5 && a == 2);
  assert(twice([n = 10]() mutable { return n++; }) == 21 && adder(3)(4) == 7);
  [&renamed = a] { renamed = 5; }();
  same(a)++;
  assert(a == 6);

  constexpr int size = 3;
  auto uses_constant = [] { int local[size] = {}; return int(sizeof local); };
  static_assert(sizeof(uses_constant) == 1 && [](int x) { return x * x; }(4) == 16, "");
  int (*pointer)(int) = [](int x) { return -x; };
  assert(uses_constant() == 12 && pointer(2) == -2);

  auto factorial = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
  auto count = [](auto... values) { return sizeof...(values); };
  assert(factorial(factorial, 5) == 120 && count(1, 'c', 2.0) == 3 && Scale{2}.apply(10) == 53);

  int sum = 0;
  for (int i : Range{2, 5}) sum += i;
  for (auto &entry : table) entry = 1;
  for (int i : {10, 20}) sum += i;
  assert(sum == 39 && table[0] == 1 && total({1, 2, 3}) == 6 && total({}) == 0);

  if (int found = a - 6; found == 0) sum = 0;
  while (int left = 3 - sum) sum += left > 0;
  switch (int value = sum; value) {
  case 3: sum = 9;
  }
  assert(sum == 9 && ({ int inner = 2; inner * 3; }) == 6);
}
