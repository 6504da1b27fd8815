// An assignment evaluates its right operand first, overloaded or not. A subscript evaluates its left first.
__device__ int order;

template <int digit, class T> __device__ T &&note(T &&value) {
  order = order * 10 + digit;
  return static_cast<T &&>(value);
}
__device__ int taken() {
  int old = order;
  order = 0;
  return old;
}

struct Guard {
  int v;
  __device__ ~Guard() {}
};
struct Pair {
  int a, b;
};
struct S {
  int v;
  __device__ S &operator=(int x) { return v = x, *this; }
  __device__ void operator+=(Pair x) { v += x.b; }
};
__device__ int operator-=(S &s, Guard x) { return s.v -= x.v; }

__global__ void test() {
  S s;
  note<1>(s) = note<2>(5);
  assert(taken() == 21 && s.v == 5);
  note<1>(s) += note<2>(Pair{1, 2});
  assert(taken() == 21 && s.v == 7);
  assert((note<1>(s) -= note<2>(Guard{3})) == 4 && taken() == 21);
  int array[2] = {};
  note<1>(1)[note<2>(array)] = 9;
  assert(taken() == 12 && array[1] == 9);
}
