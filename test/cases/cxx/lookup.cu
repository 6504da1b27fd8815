// Namespaces, argument-dependent lookup, and what a template's body may see.
namespace outer {
inline namespace v1 {
constexpr int version = 1;
}
namespace inner::deep {
struct Tag {};
__device__ int found(Tag) { return 1; }
} // namespace inner::deep
constexpr int value = 2;
} // namespace outer
namespace alias = outer::inner::deep;
namespace {
constexpr int hidden = 3;
}
constexpr int value = 4;

__device__ int early(double) { return 1; }
struct Thing {
  __device__ operator double() const { return 0; }
};
template <class T> __device__ int ordinary(T t) { return early(t); }
template <class T> __device__ int not_dependent(T) { return early(Thing{}); }
__device__ int before() { return early(1); }
__device__ int early(int) { return 2; }
__device__ int early(Thing) { return 3; }

__device__ int name() { return 1; }
template <class T> struct Base {
  __device__ int name() { return 2; }
};
template <class T> struct Child : Base<T> {
  __device__ int plain() { return name(); }
  __device__ int member() { return this->name(); }
  __device__ int uses_later() { return later; }
  int later = 9;
};
struct Parent {
  __device__ int f(int) { return 1; }
  __device__ int f(char) { return 2; }
};
struct Heir : Parent {
  using Parent::f;
  __device__ int f(int) { return 3; }
};
struct stat {
  int size;
};
__device__ int stat(int x) { return x; }
template <class T> __device__ int only_if_used(T t) {
  if constexpr (sizeof(T) == 1) return t.missing();
  else return 5;
}
// The user's own versions of library names win.
struct half {
  int own;
};
__device__ float saturate(float) { return 42; }

__global__ void test() {
  assert(outer::version == 1 && found(alias::Tag{}) == 1 && hidden == 3 && value == 4 && outer::value == 2);
  {
    using outer::value;
    int hidden = ::hidden + 1;
    assert(value == 2 && ::value == 4 && hidden == 4);
  }
  assert(before() == 1 && ordinary(1) == 1 && ordinary(Thing{}) == 3 && not_dependent(0) == 1);
  Child<int> child;
  assert(child.plain() == 1 && child.member() == 2 && child.uses_later() == 9);
  assert(Heir().f(1) == 3 && Heir().f('c') == 2 && Heir().Parent::f(1) == 1);
  struct stat info = {stat(6)};
  assert(info.size == 6 && only_if_used(0) == 5 && half{1}.own == 1 && saturate(0) == 42);

  // Where a statement could be either, it is a declaration.
  typedef int T;
  T(declared) = 1, *pointer = &declared;
  int a = 1, b = 2, less = a < b, more = b > (a);
  assert(*pointer == 1 && less && more && T(2.5) * a == 2);
}
