// Which allocation function `new` and `delete` call, and which destructor a qualified name does.
#include <cstdlib>
#include <new>

__device__ int calls;
__device__ size_t freed;

struct Own {
  int x;
  static __device__ void *operator new(size_t size) { return ++calls, malloc(size); }
  static __device__ void operator delete(void *p, size_t size) { freed = size, free(p); }
};
struct Base {
  __device__ ~Base() { calls += 10; }
};
struct Derived : Base {
  __device__ ~Derived() { calls += 100; }
};

__global__ void test() {
  ::delete ::new Own;
  Own own;
  ::new (&own) Own{3};
  assert(calls == 0 && freed == 0 && own.x == 3);
  delete new Own;
  assert(calls == 1 && freed == sizeof(Own));

  typedef int Three[3];
  int *named = new Three(), *bracketed = new (int[3]){1, 2, 3};
  assert(named[2] == 0 && bracketed[2] == 3);
  delete[] named;
  delete[] bracketed;

  alignas(Derived) char room[sizeof(Derived)];
  (new (room) Derived)->Base::~Base();
  assert(calls == 11);
}
