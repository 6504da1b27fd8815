#include "tables.h"

// Calls that run at the same time have a table each.
__device__ bool is_own(const int *outer, int n) {
  const int squares[] = {T1024(SQUARE, 0), 1, 2, 3};
  if (!outer) return is_own(squares, n);
  return outer != squares && outer[n] == n * n && squares[n] == n * n && outer[1026] == 3;
}

__device__ bool is_local() {
  const int squares[] = {T1024(SQUARE, 0)};
  return __isLocal(squares);
}

__device__ __noinline__ bool differ(const int *a, const int *b) { return a != b; }
__device__ bool are_apart() {
  const int first[300] = {1}, second[300] = {1};
  return differ(first, second);
}

struct Counted { mutable int uses; int rest[300]; };
struct Linked {
  const Linked *self = this;
  int rest[300] = {};
};
struct Cleared {
  int rest[300];
  __device__ ~Cleared() { rest[0] = 0; }
};
struct Block { int values[1024]; };
__device__ __noinline__ int spoil(Block block, int n) { return block.values[n]++; }
__device__ int counter;
constexpr __device__ int phase() { return __builtin_is_constant_evaluated(); }
#define NAME(i) (i) % 2 ? "odd" : "even"

__global__ void test() {
  volatile int n = 700;
  assert(is_own(nullptr, n) && is_local() && are_apart());
  for (int round = 0; round < 2; round++) {
    const Counted counted = {5, {1}};
    assert(counted.uses++ == 5);
    const Linked linked;
    assert(linked.self == &linked);
    const Cleared cleared = {{7}};
    assert(cleared.rest[n - 700] == 7);
    const Block block = {{T1024(SQUARE, 0)}};
    assert(spoil(block, n) == 490000 && [=] { return block.values[n]; }() == 490000);
    const int varying[] = {T1024(SQUARE, 0), round, counter++};
    assert(varying[1024] == round && varying[1025] == round);
  }
  const int phases[300] = {phase(), 1};
  assert(phases[n - 700] == 0);
  const char *const names[] = {T256(NAME, 0)};
  assert(names[n - 699][0] == 'o' && names[n - 698][0] == 'e');
  int *const addresses[200] = {&counter};
  assert(*addresses[n - 700] == 2 && !addresses[n - 699]);
}
