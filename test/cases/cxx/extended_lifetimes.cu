// Temporaries that a member or a list refers to live as long as their holder.
#include <initializer_list>

struct R {
  int *p;
  __device__ R(int *p) : p(p) {}
  __device__ ~R() { ++*p; }
};
struct H {
  const R &r;
};

__global__ void test() {
  int n = 0;
  {
    std::initializer_list<R> l{R(&n), R(&n)};
    assert(n == 0);
  }
  assert(n == 2);
  {
    H h{R(&n)};
    assert(n == 2);
  }
  assert(n == 3);
}
