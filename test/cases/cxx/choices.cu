// Calls in which a function that merely looks viable must not be chosen.
struct Second;
struct First {
  int v;
  __device__ First(int a, int b) : v(a + b) {}
  __device__ First(const Second &) : v(0) {}
};
struct Second {
  __device__ Second(const First &) {}
};

struct Befriended {
  friend __device__ int answer(Befriended) { return 42; }
};
__device__ int answer(Befriended);

struct Base {
  __device__ virtual int f(int) { return 1; }
  template <class> __device__ int f(int) { return 2; }
};

namespace relations {
enum Colour { red, green };
__device__ bool operator==(Colour, int) { return false; }
template <class T> __device__ bool operator!=(const T &, const T &) { return true; }
__device__ bool operator<(Colour, Colour) { return true; }
} // namespace relations

template <class> constexpr int arity = -1;
template <class... A> constexpr int arity<void(A...)> = sizeof...(A);
template <class... A> constexpr int arity<void(A...) noexcept> = sizeof...(A);

class Mixed {
  int a;

public:
  int b;
};
static_assert(arity<void(int)> == 1 && arity<void(int, int) noexcept> == 2 && !__is_standard_layout(Mixed));

__global__ void test() {
  assert((First{1, 2}.v == 3));
  assert(answer(Befriended()) + ::answer(Befriended()) == 84);
  Base base;
  assert(base.f(0) == 1 && base.f<char>(0) == 2);
  using relations::red;
  assert(red == red && !(red == 0) && !(red != red) && red < red);
}
