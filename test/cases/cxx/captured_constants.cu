// A local constant is an object of its own where more than its value is used.
struct Pair { int first, second; __device__ constexpr int sum() const { return first + second; } };
struct Counted {
  int *copies;
  __device__ Counted(int *copies) : copies(copies) {}
  __device__ Counted(const Counted &other) : copies(other.copies) { ++*copies; }
};
__device__ constexpr const int &same(const int &value) { return value; }

__device__ bool differs(const int *outer) {
  const int n = 1;
  return outer ? outer != &n : differs(&same(n));
}

template <class T> struct Box { T value; };
struct Base { int base = 4; };
struct Heir : Base {
  __device__ int get() { return [=](auto more) { return Base::base + more; }(1); }
};

__global__ void test() {
  const int n = 3;
  constexpr Pair pair{1, 2};
  assert(differs(nullptr));

  auto listed = [n] { return n; };
  auto reads = [=](int i) { constexpr int m = n; return n + m + i + 5; };
  auto binds = [=] { return same(n); };
  auto calls = [=] { return pair.sum(); };
  auto nested = [=] { return [=] { return same(n); }(); };
  static_assert(sizeof listed == 4 && sizeof reads == 1 && sizeof binds == 4 && sizeof calls == 8);
  assert(listed() == 3 && reads(1) == 12 && binds() == 3 && calls() == 3 && nested() == 3);

  assert([&] { return &n; }() == &n && [&n] { return &same(n); }() == &n && [&](auto) { return &n; }(0) == &n);
  auto copy = [=] { return &n; };
  auto other = copy;
  assert(copy() != &n && copy() != other() && *other() == 3);

  int copies = 0;
  Counted counted(&copies);
  auto shadows = [=](auto i) {
    for (int counted = 0; counted < 2; counted++) i += counted;
    { auto [counted, second] = Pair{1, 2}; i += counted; }
    { int zero = 0, *counted = &zero; Box<int> box{*counted}; i += box.value; }
    { Box<int> counted{0}; i += counted.value; }
    i += sizeof(counted) - sizeof counted;
    Pair counted{i, 0};
    return counted.first;
  };
  assert(shadows(1) == 3 && copies == 0);
  auto uses = [=](auto i) {
    for (int counted = 0; counted < 2; counted++) { i += counted; }
    return i + *counted.copies;
  };
  assert(uses(1) == 3 && copies == 1);
  assert(Heir().get() == 5);
}
