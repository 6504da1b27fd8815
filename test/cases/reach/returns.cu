// The missing-return warning has no false alarms.
// RUN: -fsyntax-only
enum Side { Left, Right };
[[noreturn]] __device__ void fail();
constexpr bool forever = true;

__device__ int both(int n) { if (n) return 1; else return 2; }
__device__ int endless(int n) { while (forever) if (n--) return n; }
__device__ int once(int n) { do { return n; } while (0); }
__device__ int all_cases(Side side) { switch (side) { case Left: return 1; case Right: return 2; } }
__device__ int defaulted(int n) { switch (n) { case 1: for (;;) break; default: return 2; } }
__device__ int fails(int n) { if (n) return 1; fail(); }
__device__ int asserts(int n) { if (n) return 1; assert(false && "unreachable"); }
__device__ int traps(int n) { if (n) return 1; __builtin_unreachable(); }
__device__ int jumps(int n) { again: if (n--) return 1; goto again; }

__device__ int partly(int n) { if (n) return 1; }                        // expected-warning {{return}}
__device__ int leaves(int n) { for (;;) if (n--) break; }              // expected-warning {{return}}
__device__ int some_cases(int n) { switch (n) { case 1: return 1; } }  // expected-warning {{return}}
