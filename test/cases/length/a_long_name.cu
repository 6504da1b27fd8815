// RUN: -fsyntax-only
// Names of a million letters are not compared in search of a misspelling.
#define JOIN(a, b) a##b
#define PASTE(a, b) JOIN(a, b)
#define TWICE(x) PASTE(x, x)
#define TIMES_16(x) TWICE(TWICE(TWICE(TWICE(x))))
#define LONG TIMES_16(TIMES_16(TIMES_16(TIMES_16(abcdefghijklmnop))))

__device__ int f(int LONG) { return PASTE(LONG, x); } // expected-error {{use of undeclared identifier}}
