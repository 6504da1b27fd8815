// The ranking of conversions, default arguments, and operators.
enum Plain { one = 1 };
enum Small : unsigned char { two = 2 };
enum class Flags { a = 1, b = 2 };
__device__ constexpr Flags operator|(Flags x, Flags y) { return Flags(int(x) | int(y)); }

__device__ int pick(int) { return 1; }
__device__ int pick(unsigned char) { return 2; }
__device__ int pick(double) { return 3; }
__device__ int pick(const char *) { return 4; }
__device__ int pick(const void *) { return 5; }
__device__ int pick(bool) { return 6; }
__device__ int pick(decltype(nullptr)) { return 7; }

struct A {};
struct B : A {};
struct C : B {};
__device__ int nearest(const A *) { return 1; }
__device__ int nearest(const B *) { return 2; }
__device__ int nearest(void *) { return 3; }
__device__ int constness(int *) { return 1; }
__device__ int constness(const int *) { return 2; }

__device__ int defaults(int a, int b = 2, int c = pick(1.0));
__device__ int defaults(int a, int b, int c) { return 100 * a + 10 * b + c; }

struct Metres {
  float value;
  __device__ Metres(float value) : value(value) {}
  __device__ operator float() const { return value; }
};
struct Strict {
  int value;
  __device__ explicit Strict(int value) : value(value) {}
  __device__ explicit operator bool() const { return value != 0; }
};
__device__ int takes(Strict) { return 1; }
__device__ int takes(Metres) { return 2; }

struct Number {
  int n;
  __device__ Number operator-() const { return {-n}; }
  __device__ Number &operator++() { return ++n, *this; }
  __device__ Number operator++(int) { return {n++}; }
  __device__ int &operator[](int) { return n; }
  __device__ int operator[](int) const { return -1; }
  __device__ int operator()(int a, int b) const { return n + a * b; }
  friend __device__ Number operator<<(Number a, int b) { return {a.n << b}; }
  friend __device__ bool operator==(Number a, Number b) { return a.n == b.n; }
};
__device__ Number &operator*=(Number &a, int b) { return a.n *= b, a; }
struct Pointer {
  Number *to;
  __device__ Number *operator->() const { return to; }
  __device__ Number &operator*() const { return *to; }
};
struct Shared {
  int data[2];
  __device__ operator int *() { return data; }
};
template <int N> __device__ int zero_is_no_pointer() { return pick((unsigned char)N) + constness((int *)N); }

__global__ void test() {
  short s = 0;
  int i = 0;
  assert(pick(s) == 1 && pick('c') == 1 && pick(one) == 1 && pick(two) == 2 && pick(1.0f) == 3);
  assert(pick("text") == 4 && pick(&i) == 5 && pick(i < 1) == 6 && pick(nullptr) == 7);
  C c;
  assert(nearest(&c) == 2 && nearest(&i) == 3 && constness(&i) == 1 && constness((const int *)&i) == 2);
  assert(defaults(1) == 123 && defaults(1, 5) == 153 && defaults(1, 5, 7) == 157);
  assert((Flags::a | Flags::b) == Flags(3) && (one | two) == 3);
  assert(zero_is_no_pointer<0>() == 3);

  Metres m = 2.5f;
  float sum = 1;
  sum += m;
  assert(m * 2 == 5 && -m == -2.5f && m < 3 && sum == 3.5f && takes(1) == 2);
  assert(Strict(1) && !Strict(0) && (Strict(2) ? 1 : 0));

  Number n{3};
  assert((-n).n == -3 && (++n).n == 4 && (n++).n == 4 && n.n == 5 && n(2, 3) == 11);
  n[0] = 2;
  n *= 3;
  assert((n << 1) == Number{12} && static_cast<const Number &>(n)[0] == -1 && n.operator()(1, 1) == 7);
  Pointer p{&n};
  p->n = 1;
  assert((*p).n == 1);
  Shared shared{{4, 5}};
  assert(shared[1] == 5 && *(shared + 1) == 5 && *shared == 4 && shared != nullptr);

  int (*chosen)(double) = pick;
  assert(chosen(0) == 3);
}
