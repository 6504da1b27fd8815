// As in nvcc and Clang, although the standard calls these ambiguous.
#include <cuda_fp16.h>

struct Raw { int x; };
struct Value { int x; };
__device__ int pick(const Raw &) { return 1; }
__device__ int pick(Value &&) { return 2; }

__global__ void test() {
  assert(pick({}) == 2 && pick({7}) == 2);
  __half2 pair;
  pair = {1, 2};
  assert(__low2float(pair) == 1 && __high2float(pair) == 2);
  pair = {};
  assert(__low2float(pair) == 0 && __high2float(pair) == 0);
}
