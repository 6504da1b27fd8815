// Substitution fails on invalid code, also where rcuda lets that through elsewhere.
#include <type_traits>
#include <utility>

#define DETECT(name, ...)                                       \
  template <class T, class = void> constexpr bool name = false; \
  template <class T> constexpr bool name<T, std::void_t<__VA_ARGS__>> = true;

using std::declval;

enum Flags { one };
struct S { int n; };

DETECT(from_void, decltype(static_cast<T>(declval<const void *>())))
DETECT(from_constant, decltype(static_cast<T>(declval<const int &>())))
DETECT(reinterprets, decltype(reinterpret_cast<T>(declval<const int *>())))
DETECT(requalifies, decltype(const_cast<T>(declval<const int *>())))
static_assert(from_void<const int *> && !from_void<int *> && from_constant<long &&> && !from_constant<int &>);
static_assert(reinterprets<long> && reinterprets<const char *> && !reinterprets<int> && !reinterprets<char *>);
static_assert(requalifies<int *> && !requalifies<char *>);

DETECT(steps, decltype(++declval<T &>()))
DETECT(merges, decltype(declval<T &>() |= declval<T>()))
DETECT(adds, decltype(declval<T>() + 1))
DETECT(orders, decltype(declval<T>() < declval<T>()))
DETECT(points, decltype(*declval<T>()))
static_assert(steps<int *> && !steps<bool> && !steps<Flags> && merges<bool> && !merges<Flags>);
static_assert(adds<Flags> && !adds<void *> && !adds<void (*)()> && orders<int *> && !orders<int S::*>);
static_assert(points<int *> && !points<void *>);

template <int n> __device__ constexpr int parity(char (*)[n % 2 == 0] = 0) { return 0; }
template <int n> __device__ constexpr int parity(char (*)[n % 2 == 1] = 0) { return 1; }
static_assert(parity<2>() == 0 && parity<3>() == 1);

DETECT(has_pointer, T *)
DETECT(is_member, T S::*)
DETECT(is_parameter, void(T))
static_assert(has_pointer<int()> && !has_pointer<int() const> && is_member<int> && !is_member<void>);
static_assert(is_parameter<int> && !is_parameter<void>);

struct First { __device__ void f(); };
struct Second { __device__ void f(int); };
struct Both : First, Second {};
DETECT(calls, decltype(declval<T>().f()))
DETECT(calls_through, decltype((declval<T>().*&First::f)()))
static_assert(calls<First> && !calls<Both> && calls_through<First &> && !calls_through<const First &>);

template <class T, void (T::*)()> struct Method {};
struct Inherits : First {};
DETECT(declares, Method<T, &T::f>)
static_assert(declares<First> && !declares<Inherits>);

struct Constant { const int n; };
struct Given { const int n = 1; };
struct Temporary { int &&n; };
union Unstarted { Given given; int n; };
struct Explicit { explicit Explicit() = default; };
template <class T> __device__ void take(T);
DETECT(from_braces, decltype(take<T>({})))
static_assert(!std::is_default_constructible<Constant>::value && std::is_default_constructible<Given>::value);
static_assert(!std::is_copy_constructible<Temporary>::value && std::is_move_constructible<Temporary>::value);
static_assert(!std::is_default_constructible<Unstarted>::value && from_braces<S> && !from_braces<Explicit>);
static_assert(!std::is_constructible<S, volatile S &>::value && !std::is_assignable<volatile S &, S>::value);

struct Empty {};
struct Repeats : Empty { Empty first; };
static_assert(!std::is_standard_layout<Repeats>::value && !std::is_base_of<Unstarted, Unstarted>::value);

__global__ void test() {
  auto closure = [] {};
  static_assert(!std::is_default_constructible<decltype(closure)>::value);
  static_assert(!std::is_copy_assignable<decltype(closure)>::value);
}
