// Function pointers and virtual calls run on the OpenCL runtime.
// RUN: -target spirv64
__device__ int twice(int x) { return 2 * x; }
__device__ int negated(int x) { return -x; }
__device__ int (*table[])(int) = {twice, negated};

struct Shape { __device__ virtual int sides() const = 0; };
struct Triangle : Shape { __device__ int sides() const override { return 3; } };
struct Square : Shape { __device__ int sides() const override { return 4; } };

__global__ void test() {
  volatile int one = 1;
  Triangle triangle;
  Square square;
  const Shape *shapes[] = {&triangle, &square};
  assert(table[one](shapes[one]->sides()) == -4 && table[one - 1](shapes[one - 1]->sides()) == 6);
}
