// An overrider that returns a pointer to a derived class.

struct A {
  __device__ virtual A *me() { return this; }
  int x;
};
struct P {
  __device__ virtual ~P() {}
  int p;
};
struct B : P, A {
  __device__ B *me() override { return this; }
};
struct Q {
  __device__ virtual ~Q() {}
  long q;
};
struct C : Q, B {
  __device__ C *me() override { return nullptr; }
};

__global__ void test() {
  B b;
  A *a = &b;
  assert(a->me() == a && ((B *)a)->me() == &b);
  C c;
  a = &c;
  assert(!a->me());
}
