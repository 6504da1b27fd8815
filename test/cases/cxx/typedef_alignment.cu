// RUN: -fsyntax-only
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
static_assert(alignof(Loose) == 4 && sizeof(A) == 12 && sizeof(B) == 32 && sizeof(C) == 20);
static_assert(sizeof(Natural<Loose>) == 16);
static_assert(__builtin_offsetof(C, b[-1]) == -4ul);
