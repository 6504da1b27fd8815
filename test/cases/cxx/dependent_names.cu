// Members of templates: dependent, befriended, specialised and defined outside.

namespace members {
template <class X> struct B {
  template <int N> __device__ int get() const { return N; }
  template <class U> struct rebind {
    using other = B<U>;
  };
  enum { K = 4 };
  __device__ static int s() { return 1; }
};
template <class X> struct C : B<X> {
  using Base = B<X>;
  using Base::K;
  using other = typename Base::template rebind<int>::other;
  __device__ int f() { return this->template get<K>() + Base::template get<2>() + other::s(); }
};

__device__ void check() { assert(C<char>().f() == 7); }
}

namespace friends {
template <class X> class V;
template <class X> __host__ __device__ V<X> operator+(const V<X> &, const V<X> &);
template <class X> class V {
  X v;

public:
  __host__ __device__ V(X v) : v(v) {}
  friend __host__ __device__ V operator+ <>(const V &, const V &);
  template <class Y> friend class V;
  __host__ __device__ friend bool operator==(V a, V b) { return a.v == b.v; }
};
template <class X> __host__ __device__ V<X> operator+(const V<X> &a, const V<X> &b) { return a.v + b.v; }

__device__ void check() { assert(V<int>(1) + V<int>(2) == 3); }
}

namespace specialised {
template <class X> struct S {
  static __device__ X v;
  struct In {
    __device__ static int f() { return 3; }
  };
  template <class U> __device__ static int g(U);
};
template <class X> template <class U> __device__ int S<X>::g(U) { return sizeof(X) + sizeof(U); }
template <> template <> __device__ int S<char>::g(char) { return 77; }

__device__ void check() { assert(S<int>::g('a') == 5 && S<char>::g('a') == 77 && S<int>::In::f() == 3); }
}

namespace outside {
template <class X> struct O {
  struct I;
  enum class E : int;
  static const int k;
  template <class U> struct J {
    __device__ int f();
  };
};
template <class X> struct O<X>::I {
  X v;
};
template <class X> const int O<X>::k = sizeof(X);
template <class X> template <class U> __device__ int O<X>::J<U>::f() { return sizeof(U); }

__device__ void check() {
  O<int>::I i{2};
  assert(i.v == 2 && O<int>::J<double>().f() == 8);
}
}

namespace inlined {
namespace a::b {
inline namespace v1 {
template <class X> struct S {
  static constexpr int v = 0;
};
__device__ int f(int) { return 1; }
}
}
template <> struct a::b::S<int> {
  static constexpr int v = 5;
};
namespace c = a::b;
inline constexpr int K = 3;
template <class X> inline constexpr X pi = X(3.14159265);

__device__ void check() { assert(c::S<int>::v == 5 && c::f(K) == 1 && pi<int> == 3); }
}

__global__ void test() {
  members::check();
  friends::check();
  specialised::check();
  outside::check();
  inlined::check();
}
