// 'noexcept' in the types of functions, and of implicit members.
#include <type_traits>

__device__ int quiet(int x) noexcept { return x + 1; }
__device__ int loud(int x) { return x + 2; }
template <class T> __device__ int sized(T) noexcept(sizeof(T) == 4) { return 3; }

struct S {
  int n = 4;
  __device__ int quiet() const noexcept(noexcept(this->n + later())) { return n; }
  __device__ int loud() const { return -n; }
  __device__ int later() const noexcept;
};

template <class> constexpr int kind = 0;
template <class R, class... A> constexpr int kind<R(A...)> = 1;
template <class R, class... A> constexpr int kind<R(A...) noexcept> = 2;
template <class R, class C, bool quiet> constexpr int kind<R (C::*)() const noexcept(quiet)> = 3 + quiet;

static_assert(kind<decltype(loud)> == 1 && kind<decltype(quiet)> == 2 && kind<int() noexcept(false)> == 1);
static_assert(kind<decltype(sized<int>)> == 2 && kind<decltype(sized<char>)> == 1);
static_assert(kind<decltype(&S::loud)> == 3 && kind<decltype(&S::quiet)> == 4);
static_assert(!std::is_same<decltype(quiet), decltype(loud)>::value);
static_assert(std::is_convertible<decltype(&quiet), decltype(&loud)>::value);
static_assert(!std::is_convertible<decltype(&loud), decltype(&quiet)>::value);

__device__ int pick(int (*)(int)) { return 1; }
__device__ int pick(int (*)(int) noexcept) { return 2; }
template <class R, class A> __device__ R deduced(R (*f)(A)) { return f(0); }
template <class R, class C> __device__ R member(R (C::*f)() const) { return (C().*f)(); }
template <int (*f)(int)> __device__ int fixed() { return f(0); }

struct Throws {
  __device__ Throws();
  __device__ Throws(const Throws &) noexcept;
  __device__ Throws &operator=(const Throws &);
};
struct Holds { Throws part[2]; };
struct Ends { __device__ ~Ends() noexcept(false); };
struct HoldsEnds : Ends { __device__ ~HoldsEnds(); };

static_assert(!std::is_nothrow_default_constructible<Holds>::value && !std::is_nothrow_copy_assignable<Holds>::value);
static_assert(std::is_nothrow_move_constructible<Holds>::value && std::is_nothrow_destructible<Holds>::value);
static_assert(!std::is_nothrow_destructible<HoldsEnds>::value && !noexcept(Ends()));

struct Virtual { __device__ virtual void quiet() noexcept, loud(); };
__device__ Virtual &any() noexcept;
static_assert(noexcept(any().quiet()) && !noexcept(any().loud()));

__global__ void test() {
  volatile bool yes = true;
  auto pointer = quiet;
  int (*plain)(int) = pointer, (&reference)(int) = quiet;
  static_assert(noexcept(pointer(1)) && !noexcept(plain(1)));
  assert(plain(1) == 2 && reference(1) == 2 && plain == pointer && (yes ? quiet : loud)(0) == 1);
  assert(pick(loud) == 1 && pick(quiet) == 2 && pick(+[](int) noexcept { return 0; }) == 2);
  assert(deduced(quiet) == 1 && member(&S::quiet) == 4 && fixed<quiet>() == 1);
  plain = [](int x) noexcept { return x; };
  assert(plain(9) == 9);
}
