// A typedef's alignment replaces its type's, up or down, and passes through aliases.
typedef double Loose __attribute__((aligned(4)));
typedef float Strict __attribute__((aligned(16)));
using Alias = Strict;
typedef Loose Two[2];

template <class T> struct Natural {
  int a;
  T b;
};
struct A {
  int a;
  Loose b;
};
struct B {
  int a;
  Alias b;
};
struct C {
  int a;
  Two b;
};

__global__ void test() {
  assert(alignof(Loose) == 4 && sizeof(A) == 12 && sizeof(B) == 32 && sizeof(C) == 20);
  assert(sizeof(Natural<Loose>) == 16);
  assert(__builtin_offsetof(C, b[-1]) == -4ul);
}
