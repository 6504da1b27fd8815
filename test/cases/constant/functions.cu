// Each function gives the same value in the evaluator and at run time.
#define BOTH(function, argument, value) \
  static_assert(function(argument) == (value)); \
  assert(function(zero + argument) == (value))

constexpr int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

constexpr int control(int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    switch (int kind = i % 4; kind) {
    case 0: continue;
    case 1: sum += 1; [[fallthrough]];
    case 2: { sum += 10; break; }
    default: do sum += 100; while (sum < 200);
    }
    if (i == 6) break;
  }
  while (int left = n--) sum += left * 1000;
  return sum;
}

constexpr void exchange(int &a, int &b) { int t = a; a = b; b = t; }
constexpr int sorted(int n) {
  int values[] = {3, n, 1, 2};
  for (int *p = values; p != values + 4; p++)
    for (int *q = p + 1; q < values + 4; q++)
      if (*q < *p) exchange(*p, *q);
  int digits = 0;
  for (int value : values) digits = digits * 10 + value;
  return digits;
}

struct Base { int a; char tail = 1; constexpr Base(int a) : a(a) {} constexpr int get() const { return a + tail; } };
struct Other { int b = 5; constexpr int twice() const { return 2 * b; } };
struct Derived : Other, Base {
  char packed_in = 7;
  const int *self = &a;
  constexpr Derived(int a) : Base(a) {}
  constexpr Derived() : Derived(9) {}
  constexpr Derived &operator+=(int n) { a += n; return *this; }
};
constexpr int classes(int n) {
  Derived d(n), others[2];
  (d += 1) += 2;
  Base &base = d;
  base = Base(*d.self);
  return static_cast<Derived &>(base).packed_in + d.get() + d.twice() + *others[1].self;
}

constexpr int member_pointers(int n) {
  Derived d(n);
  int Derived::*field = &Base::a, Derived::*null = nullptr;
  int (Derived::*method)() const = &Base::get;
  int Derived::*from_null = (int Base::*)nullptr;
  if (from_null || static_cast<int Base::*>(field) != &Base::a || field != &Base::a) return 0;
  if (method != &Base::get || !method || (int (Derived::*)() const)(int (Base::*)() const) nullptr != nullptr) return 0;
  return d.*field * 100 + (d.*method)() + (null == nullptr) * 1000;
}

struct Flags { unsigned low : 3; int high : 5; bool set : 1; };
constexpr int bit_fields(int n) {
  Flags f{7, -1, false};
  f.low += n;
  f.high = f.high * 16 - n;
  f.set = n;
  return f.low * 1000 + f.high * 10 + f.set;
}

union Either { int i; float f; constexpr Either(float f) : f(f) {} };
constexpr float unions(int n) { Either e(n); Either copy = e; return copy.f / 2; }

constexpr int lambdas(int n) {
  auto add = [&n](auto... terms) { n += (terms + ...); };
  auto counter = [i = n]() mutable { return i++; };
  add(1, 2);
  counter();
  int (*plain)(int) = [](int x) { return x * 100; };
  return plain(n) + counter();
}

constexpr const int &larger(const int &a, const int &b) { return a < b ? b : a; }
constexpr int temporaries(int n) { const int &kept = n + 1; return larger(kept, 3) + Derived(n).get(); }

constexpr unsigned hash(const char *text) { return *text ? hash(text + 1) * 31 + *text : 0; }
constexpr unsigned strings(int n) { return hash("abcd" + n); }

typedef int Lanes __attribute__((vector_size(16)));
constexpr int vectors(int n) { Lanes v{1, 2, 3, n}; Lanes w = v * v + 1; return w[3] + (v > 2)[2]; }

__global__ void test() {
  volatile int zero = 0;
  BOTH(fibonacci, 15, 610);
  BOTH(control, 9, 45242);
  BOTH(sorted, 7, 1237);
  BOTH(classes, 1, 31);
  BOTH(member_pointers, 3, 1304);
  BOTH(bit_fields, 2, 1141);
  BOTH(unions, 3, 1.5f);
  BOTH(lambdas, 4, 705);
  BOTH(temporaries, 5, 12);
  BOTH(strings, 2, 3199u);
  BOTH(vectors, 5, 25);
}
