// A null pointer to a data member is -1, so zero-initialisation is more than filling with zeros.
struct S {
  int a;
};
struct Holder {
  int x;
  int S::*p[2];
};
struct Outer : Holder {
  Holder inner;
  int y = 7;
};

__device__ int S::*alone;
__device__ Holder holder;
__device__ Outer outers[2];

__global__ void test() {
  assert(!alone && !holder.p[1] && !outers[1].inner.p[0] && outers[1].y == 7);
  Outer outer = Outer();
  assert(!outer.p[0] && !outer.inner.p[1] && outer.inner.x == 0 && outer.y == 7);
}
