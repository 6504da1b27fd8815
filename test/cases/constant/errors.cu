// What is not a constant, and the evaluator's limits. The reason is in the error or in a note under it.
// RUN: -fsyntax-only
constexpr int divide(int a, int b) { return a / b; }
__device__ constexpr int by_zero = divide(1, 0); // expected-error {{constant}}
// CHECK: divides by zero

constexpr int values[2] = {1, 2};
__device__ constexpr int past_the_end = values[2]; // expected-error {{constant}}
// CHECK: offset 8 of an object of 8 bytes

constexpr const int *escape(int n) { return &n; }
__device__ constexpr int dangling = *escape(1); // expected-error {{constant}}
// CHECK: lifetime has ended

__device__ constexpr int null = *(const int *)nullptr; // expected-error {{constant}}
// CHECK: null

__device__ int variable = 1;
static_assert(variable == 1); // expected-error {{constant}}
// CHECK: the value of 'variable' is not a constant

__device__ int plain() { return 1; }
static_assert(plain() == 1); // expected-error {{constant}}
// CHECK: 'plain' is not a constexpr function

constexpr int deep(int n) { return deep(n + 1); }
static_assert(deep(0)); // expected-error {{constant}}
// CHECK: nested deeper than the limit of 2048

struct Huge { char bytes[1l << 32]; };
constexpr int huge() { Huge h{}; h.bytes[(1l << 32) - 1] = 1; return 1; }
static_assert(huge()); // expected-error {{constant}}
// CHECK: more than the limit of 256 MiB

constexpr int endless() { struct { char bytes[1 << 20]; } a{}, b{}; a.bytes[1000000] = 1; for (;;) b = a; }
static_assert(endless()); // expected-error {{constant}}
// CHECK: more than the limit of {{[0-9]+}} steps

__shared__ int tile[4];
__device__ constexpr int *in_shared = tile; // expected-error {{constant}}
// CHECK: shared variable 'tile'

struct Busy { int value; __device__ Busy() : value(1) {} };
__shared__ Busy busy; // expected-error {{__shared__}}

__global__ void kernel(int n) {
  static_assert(n == 1); // expected-error {{constant}}
  // CHECK: a variable whose value is not a constant
}
