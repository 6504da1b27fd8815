// std::invoke and its traits take pointers to members.
#include <cuda/std/type_traits>
#include <functional>
#include <type_traits>

struct Base {
  int field;
  __device__ int add(int n) { return field += n; }
  __device__ long read() const { return field; }
  __device__ void consume() && {}
};
struct Derived : Base {};
struct Handle {
  Base *base;
  __device__ Base &operator*() const { return *base; }
};
using Add = decltype(&Base::add);
using Field = decltype(&Base::field);

static_assert(std::is_invocable_v<Add, Base &, int> && std::is_invocable_v<const Add &, Derived *, short>);
static_assert(cuda::std::is_invocable_v<Add, Handle, int> && std::is_invocable_v<decltype(&Base::consume), Base>);
static_assert(!std::is_invocable_v<Add, const Base &, int> && !std::is_invocable_v<Add, Base &>);
static_assert(!std::is_invocable_v<Add, int, int> && !std::is_invocable_v<decltype(&Base::consume), Base &>);
static_assert(!std::is_invocable_v<Field> && !std::is_invocable_v<Field, Base, int> && !std::is_invocable_v<Field, int *>);
static_assert(std::is_same_v<std::invoke_result_t<Field, Base>, int &&>);
static_assert(std::is_same_v<std::invoke_result_t<Field, const Derived *>, const int &>);
static_assert(std::is_same_v<std::result_of_t<decltype (&Base::read)(Base)>, long>);

__global__ void test() {
  Derived object = {{1}};
  std::invoke(&Base::field, object) = 2;
  assert(std::invoke(&Base::add, &object, 3) == 5 && std::invoke(&Base::read, Handle{&object}) == 5);
  assert(std::invoke([](int n) { return n + 1; }, 1) == 2);
}
