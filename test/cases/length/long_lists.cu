// RUN: -fsyntax-only
// Each of these takes minutes if one use costs as much as the whole list.
#define TEN(x) x x x x x x x x x x
#define MANY(x) TEN(TEN(TEN(TEN(x x x x x))))

#define LEVEL(inner, outer) typedef struct { inner a, b; } outer;
#define FOUR(x, y) LEVEL(x, x##1) LEVEL(x##1, x##2) LEVEL(x##2, x##3) LEVEL(x##3, y)
typedef struct { char c; } A;
FOUR(A, B) FOUR(B, C) FOUR(C, D) FOUR(D, E) FOUR(E, F) FOUR(F, G) FOUR(G, H) FOUR(H, I) FOUR(I, J)
static_assert(__is_standard_layout(J) && sizeof(J) == 1ul << 36);

constexpr int two = 2;
constexpr bool any = MANY(two < 1 ||) false;
static_assert(!any);

MANY(_Pragma("pack(push, 1)") _Pragma("pack(pop)"))
#pragma pack(1)
__device__ void packed() { MANY({ struct P { char c; int x; }; static_assert(sizeof(P) == 5); }) }
#pragma pack()

template <class T> __global__ void kernel(T) {}
void host() {
  MANY([](auto x) { return x; };)
  unknown(TEN(TEN(unknown < 1 +)) 1);
}
