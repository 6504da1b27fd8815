// Static locals, aggregates with bases, anonymous members, bit-fields and allocation.

namespace statics {
struct C {
  int v;
  __device__ constexpr C(int v) : v(v) {}
};
__device__ int next() {
  static int n = 3;
  static C c(4);
  static const int t[] = {1, 2};
  return n++ + c.v + t[1];
}

__device__ void check() { assert(next() == 9 && next() == 10); }
}

namespace aggregates {
struct A {
  int a;
};
struct B : A {
  int b[2];
  A c;
};
__device__ B make() { return {{1}, {2, 3}, {4}}; }

__device__ void check() {
  B b{1, 2, 3, 4};
  auto [x, y] = make().b;
  assert(b.c.a == 4 && y == 3);
  B arr[2] = {make()};
  assert(arr[1].a == 0);
}
}

namespace anonymous {
struct V {
  union {
    struct {
      float x, y;
    };
    float v[2];
  };
  __device__ V(float a, float b) : x(a), y(b) {}
};
union U {
  int i = 3;
  float f;
};
struct Z {
  int n;
  int d[0];
};

__device__ void check() {
  V v(1, 2);
  U u;
  assert(v.v[1] == 2 && u.i == 3 && sizeof(Z) == 4);
}
}

namespace bit_fields {
enum class E : unsigned char { a, b, c };
struct F {
  E e : 2;
  bool b : 1;
  int : 0;
  long long w : 40;
  unsigned z : 1;
};
__device__ constexpr E operator|(E x, E y) { return E(int(x) | int(y)); }

__device__ void check() {
  F f{E::c, true, -5};
  assert(f.e == E::c && f.w == -5 && (E::b | E::c) == E{3} && sizeof(F) == 16);
}
}

namespace allocation {
struct C {
  int v;
  __device__ C() : v(7) {}
  __device__ ~C() {}
  __device__ static void *operator new(size_t n, int *p) { return p; }
};

__device__ void check() {
  int *a = new int[4]{1, 2};
  assert(a[1] == 2 && a[3] == 0);
  delete[] a;
  C *c = ::new C[3];
  assert(c[2].v == 7);
  delete[] c;
  int s;
  C *d = new (&s) C;
  assert(s == 7);
  auto m = new int[2][3]();
  assert(m[1][2] == 0);
  delete[] m;
}
}

namespace qualified {
struct S {
  __device__ int f() & { return 1; }
  __device__ int f() && { return 2; }
  __device__ int f() const & { return 3; }
  __device__ explicit operator bool() const { return true; }
  __device__ S *operator&() { return nullptr; }
  template <class X> __device__ operator X *() const { return nullptr; }
};

__device__ void check() {
  S s;
  const S &c = s;
  assert(s.f() == 1 && S().f() == 2 && c.f() == 3 && !&s);
  int *p = c;
  assert(!p);
}
}

namespace conditionals {
struct A {
  int v;
  __device__ A(int v) : v(v) {}
};
struct B : A {
  __device__ B() : A(9) {}
};

__device__ void check() {
  volatile bool t = true;
  A a(1);
  B b;
  assert((t ? a : 5).v == 1 && (t ? b : a).v == 9);
  const char *s = t ? "a" : "bcd";
  int *p = t ? nullptr : &a.v;
  assert(*s == 'a' && !p);
}
}

namespace constants {
struct M {
  int a[4][4]{};
  constexpr __host__ __device__ M() {
    for (int i = 0; i < 4; i++)
      a[i][i] = i + 1;
  }
  constexpr __host__ __device__ int tr() const {
    int s = 0;
    for (auto &r : a)
      for (int x : r)
        s += x;
    return s;
  }
};
constexpr __host__ __device__ int len(const char *s) {
  int n = 0;
  while (*s++)
    n++;
  return n;
}
constexpr auto sq = [](int x) { return x * x; };
__device__ M m = M();

__device__ void check() {
  static_assert(M().tr() == 10 && len("abc") == 3 && sq(3) == 9);
  assert(m.tr() == 10);
}
}

__global__ void test() {
  statics::check();
  aggregates::check();
  anonymous::check();
  bit_fields::check();
  allocation::check();
  qualified::check();
  conditionals::check();
  constants::check();
}
