// What substitution and the type traits may not use, they do not see.
#include <type_traits>
#include <utility>

#define DETECT(name, ...)                                     \
  template <class T, class = void> constexpr bool name = false; \
  template <class T> constexpr bool name<T, std::void_t<__VA_ARGS__>> = true;

using std::declval;

DETECT(has_field, decltype(declval<T>().field))
DETECT(has_address, decltype(&T::field))
DETECT(has_type, typename T::type)
DETECT(has_int_call, decltype(declval<T>().call(1)))
DETECT(has_float_call, decltype(declval<T>().call(1.f)))
DETECT(has_static, decltype(T::make(1)))
DETECT(has_plus, decltype(declval<T>() + 1))
DETECT(has_new, decltype(new T))
DETECT(has_delete, decltype(delete declval<T *>()))

struct Open {
  int field;
  using type = int;
  __device__ int call(int), call(float), operator+(int), operator()();
  __device__ static int make(int);
  __device__ operator long();
};

class Closed {
  friend struct Insider;
  template <class T> friend __device__ constexpr auto peek(T t, int) -> decltype(t.field);
  int field;
  using type = int;
  __device__ int call(int), operator+(int), operator()();
  __device__ static int make(int);
  __device__ operator long();
  __device__ static void *operator new(decltype(sizeof 0));

public:
  __device__ int call(float);
  __device__ static int make(float);
};

struct Hidden : private Open {};
struct Shown : private Open {
  using Open::call;
  using Open::field;
};
struct NotStatic { __device__ int make(int); };

template <class T> constexpr int count = has_field<T> + has_address<T> + has_type<T> + has_int_call<T> + has_static<T> +
                                         has_plus<T> + std::is_invocable<T>::value + std::is_convertible<T, long>::value;
static_assert(count<Open> == 8 && count<Closed> == 0 && count<Hidden> == 0 && count<Shown> == 3);
static_assert(has_float_call<Closed> && has_new<Open> && !has_new<Closed> && !has_static<NotStatic>);

struct Insider {
  template <class T> __device__ static constexpr auto sees(int) -> decltype(declval<T>().field, typename T::type()) { return 1; }
  template <class T> __device__ static constexpr int sees(long) { return 2; }
  static_assert(!std::is_convertible<Closed, long>::value);
};
template <class T> __device__ constexpr auto peek(T t, int) -> decltype(t.field) { return 1; }
template <class T> __device__ constexpr int peek(T, long) { return 2; }
static_assert(Insider::sees<Closed>(0) == 1 && Insider::sees<Hidden>(0) == 2 && peek(Closed(), 0) == 1);

DETECT(casts_down, decltype(static_cast<T *>(declval<Open *>())))
DETECT(casts_reference, decltype(static_cast<Open &>(declval<T &>())))
DETECT(casts_as_in_c, decltype((Open *)declval<T *>()))
static_assert(std::is_base_of<Open, Hidden>::value && casts_as_in_c<Hidden>);
static_assert(!std::is_convertible<Hidden *, Open *>::value && !std::is_convertible<Hidden &, Open &>::value);
static_assert(!std::is_convertible<Hidden, Open>::value && !casts_down<Hidden> && !casts_reference<Hidden>);

class NoCopy {
  NoCopy(const NoCopy &) = default;
  NoCopy &operator=(const NoCopy &) = default;

public:
  NoCopy() = default;
};
class Mixin {
protected:
  Mixin() = default;
  Mixin(const Mixin &) = default;
  ~Mixin() = default;
};
class Key {
  friend struct Lock;
  Key() = default;
  __device__ Key(int);
};
struct Lock { Key key; };
struct Uses : Mixin {};
struct Holds { Mixin mixin; };
struct Inherits : NoCopy {};

static_assert(!std::is_copy_constructible<NoCopy>::value && !std::is_copy_assignable<NoCopy>::value);
static_assert(!std::is_move_constructible<Inherits>::value && !std::is_copy_assignable<Inherits>::value);
static_assert(!std::is_default_constructible<Mixin>::value && !std::is_destructible<Mixin>::value && !has_delete<Mixin>);
static_assert(std::is_trivially_copy_constructible<Uses>::value && std::is_default_constructible<Uses>::value);
static_assert(!std::is_destructible<Holds>::value && has_delete<Uses>);
static_assert(!std::is_default_constructible<Key>::value && !std::is_constructible<Key, int>::value);
static_assert(std::is_default_constructible<Lock>::value);

// A partial specialisation may name a private template.
class Outer {
  template <class> struct Inner {};

public:
  using Exposed = Inner<int>;
};
template <class, class> struct IsInner : std::false_type {};
template <class T, class U> struct IsInner<T, Outer::Inner<U>> : std::true_type {};
static_assert(IsInner<int, Outer::Exposed>::value);

__global__ void test() {}
