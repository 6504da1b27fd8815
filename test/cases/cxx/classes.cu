// Members, bases, unions, layout and virtual functions.
#include <cstddef>

struct Empty {};
struct Packed : Empty {
  int a;
  char b;
};
struct Tail : Packed {
  char c;
};
struct alignas(32) Wide {
  char c;
};
static_assert(sizeof(Empty) == 1 && sizeof(Packed) == 8 && sizeof(Tail) == 8 && alignof(Wide) == 32, "");

struct Left {
  int l = 1;
  __device__ virtual int who() const { return l; }
  __device__ virtual ~Left() {}
};
struct Right {
  int r = 2;
  __device__ virtual int side() const = 0;
  __device__ int twice() const { return 2 * side(); }
  __device__ virtual ~Right() {}
};
__device__ int destroyed;
struct Both final : Left, Right {
  int b = 3;
  __device__ int who() const override { return Left::who() + 10 * b; }
  __device__ int side() const override { return l + r + b; }
  __device__ ~Both() { destroyed++; }
};
static_assert(sizeof(Both) == 32, "");

class Counter {
  static constexpr int start = 5;
  mutable int reads = 0;
  int value = start;
  friend __device__ int peek(const Counter &);

public:
  enum Step { up = 1, down = -1 };
  struct Inner {
    int x;
    __device__ int get() const;
  };
  __device__ Counter &step(Step by);
  __device__ int get() const { return reads++, value; }
  static __device__ int initial() { return start; }
};
__device__ Counter &Counter::step(Step by) { return value += by, *this; }
__device__ int Counter::Inner::get() const { return x + start; }
__device__ int peek(const Counter &c) { return c.reads; }

struct Vec {
  union {
    struct {
      float x, y;
    };
    float at[2];
  };
  __device__ Vec(float x, float y) : x(x), y(y) {}
};
struct Options {
  int width = 4, height = width * 2;
  unsigned flag : 1;
  int rest[2];
};

__global__ void test() {
  Both both;
  Right *right = &both;
  Left &left = both;
  assert((char *)right - (char *)&both == 16 && static_cast<Both *>(right) == &both);
  assert(left.who() == 31 && right->twice() == 12 && right->r == 2);
  Both *volatile none = nullptr;
  assert(static_cast<Right *>(none) == nullptr);
  Right *heap = new Both;
  delete heap;
  assert(destroyed == 1);

  Counter counter;
  assert(counter.step(Counter::up).step(counter.up).get() == 7 && peek(counter) == 1 && counter.initial() == 5);
  assert(Counter::Inner{1}.get() == 6);

  Vec v(1, 2);
  assert(v.at[1] == 2);
  union {
    int word;
    char bytes[4];
  };
  word = 0x01020304;
  assert(bytes[0] == 4);

  Options defaults{}, narrow{1}, named{.height = 3, .flag = 1};
  assert(defaults.height == 8 && narrow.height == 2 && narrow.rest[1] == 0 && named.width == 4 && named.flag);
  assert(offsetof(Options, rest[1]) == 16);

  int Options::*field = &Options::height;
  int (Counter::*method)() const = &Counter::get;
  assert(narrow.*field == 2 && (counter.*method)() == 7 && field && method != nullptr);

  Tail tail{{{}, 1, 2}, 3};
  static_cast<Packed &>(tail) = Packed{{}, 4, 5};
  assert(tail.a == 4 && tail.b == 5 && tail.c == 3);
}
