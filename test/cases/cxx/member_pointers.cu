// Pointers to members, also to virtual functions and as template arguments.

namespace to_virtual {
struct A {
  __device__ virtual int f() { return 1; }
};
struct B : A {
  __device__ int f() override { return 2; }
};

__device__ void check() {
  B b;
  A *a = &b;
  auto p = &A::f;
  assert((a->*p)() == 2 && p == &A::f);
}
}

namespace as_argument {
struct S {
  int a, b;
  __device__ int g() const { return a + b; }
};
template <int S::*M> __device__ int get(S s) { return s.*M; }
template <auto F> __device__ int call(S s) { return (s.*F)(); }
struct V {
  __device__ virtual int f() const { return 1; }
};
struct W : V {
  __device__ int f() const override { return 2; }
};
template <int (V::*F)() const> __device__ int dispatch(const V &v) { return (v.*F)(); }

__device__ void check() {
  assert(dispatch<&V::f>(W()) == 2);
  assert(get<&S::b>({1, 2}) == 2);
  assert(call<&S::g>({1, 2}) == 3);
}
}

namespace of_base {
struct A {
  int x;
  __device__ int f() { return x; }
};
struct B {
  int y;
  __device__ int g() { return y; }
};
struct C : A, B {};

__device__ void check() {
  C c;
  c.x = 1;
  c.y = 2;
  int C::*p = &B::y;
  int (C::*q)() = &B::g;
  assert(c.*p == 2 && (c.*q)() == 2);
}
}

__global__ void test() {
  to_virtual::check();
  as_argument::check();
  of_base::check();
}
