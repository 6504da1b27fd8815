// An implicit copy or move takes, for each part, what overload resolution chooses.
#include <type_traits>
#include <utility>

struct Greedy {
  int how = 0;
  Greedy() = default;
  template <class T> __device__ Greedy(T &&) : how(1) {}
  template <class T> __device__ void operator=(T &&) { how = 2; }
};

struct Both {
  int how = 0;
  Both() = default;
  Both(const Both &) = default;
  __device__ Both(Both &) : how(3) {}
  Both &operator=(const Both &) = default;
  __device__ void operator=(Both &) { how = 4; }
};

struct Takes {
  int how = 0;
  Takes() = default;
  __device__ Takes(Takes &from) : how(5) { from.how = 6; }
  __device__ void operator=(Takes &) { how = 7; }
};

struct NoMove {
  int how = 0;
  NoMove() = default;
  NoMove(const NoMove &) = default;
  template <class T> __device__ NoMove(T &&) : how(8) {}
};

struct Unmovable {
  int how = 0;
  Unmovable() = default;
  __device__ Unmovable(const Unmovable &) : how(9) {}
  Unmovable(Unmovable &&) = delete;
};

struct CostlyCopy {
  int how = 0;
  CostlyCopy() = default;
  __device__ CostlyCopy(const CostlyCopy &) : how(10) {}
  CostlyCopy(CostlyCopy &&) = default;
};

struct Explicit {
  int how = 0;
  Explicit() = default;
  template <class T> __device__ explicit Explicit(T &&) : how(11) {}
};

struct Picky {
  int how = 0;
  Picky() = default;
  template <class T, class = typename T::absent> __device__ Picky(T &) {}
};

template <class T> struct Plain { T m; };
template <class T> struct Mutable { mutable T m; };
template <class T> struct Derived : T {};
template <class T> struct Defaulted {
  T m;
  Defaulted() = default;
  Defaulted(const Defaulted &) = default;
  Defaulted(Defaulted &&) = default;
};

template <class T> __device__ T copied() {
  T from{};
  return T(from);
}

template <class T> __device__ T moved() {
  T from{};
  return T(std::move(from));
}

template <class T> __device__ T &assigned(T &&to = T{}) {
  T from{};
  to = from;
  return to;
}

static_assert(std::is_trivially_copyable<Plain<Greedy>>::value && std::is_trivially_copyable<Mutable<Picky>>::value);
static_assert(!std::is_trivially_copy_constructible<Mutable<Greedy>>::value);
static_assert(!std::is_copy_constructible<Plain<Takes>>::value && !std::is_copy_assignable<Plain<Takes>>::value);
static_assert(!std::is_copy_assignable<Plain<const Picky>>::value);

union Variant {
  CostlyCopy costly;
  int n;
};
static_assert(!std::is_copy_constructible<Variant>::value && std::is_move_constructible<Variant>::value);

__global__ void test() {
  assert(copied<Plain<Greedy>>().m.how == 0 && assigned<Plain<Greedy>>().m.how == 0);
  assert(copied<Mutable<Greedy>>().m.how == 1 && assigned<Mutable<Greedy>>().m.how == 2);
#ifdef __CUDACC__ // g++ 12 differs from the standard and from Clang here.
  assert(copied<Mutable<Greedy[2]>>().m[1].how == 1 && assigned<Mutable<Greedy[2]>>().m[1].how == 2);
#endif
  assert(copied<Plain<Mutable<Greedy>>>().m.m.how == 1);
  assert(copied<Plain<Both>>().m.how == 0 && assigned<Plain<Both>>().m.how == 0);
  assert(copied<Mutable<Both>>().m.how == 3 && assigned<Mutable<Both>>().m.how == 4);
  assert(copied<Plain<Takes>>().m.how == 5 && assigned<Plain<Takes>>().m.how == 7);
  assert(copied<Derived<Takes>>().how == 5 && copied<Plain<Plain<Takes[2]>>>().m.m[1].how == 5);
  assert(moved<Plain<NoMove>>().m.how == 8 && moved<Plain<const Greedy>>().m.how == 1);
  assert(moved<Plain<Unmovable>>().m.how == 9 && moved<Defaulted<Unmovable>>().m.how == 9);
  assert(moved<Plain<CostlyCopy>>().m.how == 0 && moved<Plain<const CostlyCopy>>().m.how == 10);

  Greedy array[2];
  assert([array] { return array[1].how; }() == 1);
  Explicit original, direct(original), copy = original;
  assert(direct.how == 11 && copy.how == 0);
}
