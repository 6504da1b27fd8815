// RUN: -fsyntax-only
// A struct is searched for a `bool` once, however often it occurs in another.
#define LEVEL(inner, outer) typedef struct { inner a, b; } outer;
#define FOUR(x, y) LEVEL(x, x##1) LEVEL(x##1, x##2) LEVEL(x##2, x##3) LEVEL(x##3, y)
typedef struct { char c; } A;
FOUR(A, B) FOUR(B, C) FOUR(C, D) FOUR(D, E) FOUR(E, F) FOUR(F, G) FOUR(G, H) FOUR(H, I) FOUR(I, J)
typedef struct { J big; bool flag; } Flagged;
kernel void k(Flagged f); // expected-error {{be or hold a 'bool'}}
