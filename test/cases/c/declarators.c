// Declarators, type names, scopes and linkage in C11.
#include <assert.h>
#define IS(value, ...) _Generic(value, __VA_ARGS__: 1, default: 0)

typedef int T, *Pointer, Row[3], Function(int);
static Function twice, negate;
static int twice(int x) { return 2 * x; }
static int negate(T T) { return -T; }
static int (*const table[])(int) = {twice, &negate};
static int (*choose(int which))(int) { return table[which]; }
static Row grid[2] = {{1, 2, 3}, {4, 5, 6}};
static int (*row(int i))[3] { return grid + i; }
static int (*(*rows)(int))[3] = row;
static int apply(int f(int), const int values[static const 2], int matrix[][3]) { return f(values[1]) + matrix[1][2]; }

long unsigned const int long static odd_order = 5;
int tentative;
int tentative = 3;
int tentative;
int completed[];
int completed[4];
extern int later[];
int later[] = {7, 8};
static int unprototyped();
static int unprototyped(int a, double b) { return a + b; }

struct tag;
static struct tag *forward;
struct tag { int tag; };
enum { A, B = 5, C, D = -1, E };
enum flags { HIGH = 0x7fffffff } typedef Flags;

static int counter(void) {
  static int calls = 10;
  return calls++;
}

static inline int inlined(register int x) { auto int y = x; return y; }
inline int external_inline(int x) { return x + 1; }
extern int external_inline(int);

static int scopes(void) {
  T T = 1;
  { typedef char T; _Static_assert(sizeof(T) == 1, ""); }
  { struct tag { char c[3]; }; T += sizeof(struct tag); }
  { int tentative = 0; { extern int tentative; T += tentative; } }
  { enum { A = A + 10 }; T += A; }
  struct outer { struct inner { int v; } in; };
  struct inner escaped = {100};
  return T + escaped.v;
}

_Static_assert(sizeof(int (*[4])(void)) == 32 && sizeof(char (*)[9]) == 8 && sizeof(Row[2]) == 24, "");
_Static_assert(sizeof 'a' == sizeof(int) && sizeof(1 < 2) == sizeof(int) && sizeof(A) == sizeof(int), "");
_Static_assert(IS((const Pointer)0, int *) && IS("s", char *) && IS(twice, int (*)(int)) && IS(&grid, int (*)[2][3]), "");
_Static_assert(IS((char)1 + (char)1, int) && IS(1u + 1l, long) && IS(1ul + 1ll, unsigned long long), "");
_Static_assert(IS(0x80000000, unsigned) && IS(2147483648, long) && IS(1 ? 1 : 1.f, float) && IS((Flags)0, unsigned), "");
_Static_assert(IS(1 ? (void *)0 : (int *)0, int *) && IS(1 ? (void *)1 : (const int *)0, const void *), "");
_Static_assert(sizeof completed == 16 && sizeof later == 8 && C == 6 && E == 0, "");

_Alignas(64) static char aligned[3];
struct holder { char c; _Alignas(double) char d; };
_Static_assert(_Alignof(struct holder) == 8 && sizeof(struct holder) == 16, "");

__attribute__((global)) void test(void) {
  volatile int one = 1;
  assert(choose(one)(4) == -4 && (**choose(one - 1))(4) == 8);
  assert((*rows(one))[1] == 5 && one[grid][2] == 6);
  assert(apply(twice, later, grid) == 22);
  assert(odd_order == 5 && tentative == 3 && completed[3] == 0 && !forward);
  assert(unprototyped(one, 2.5) == 3);
  assert(counter() == 10 && counter() == 11);
  assert(inlined(one) + external_inline(one) == 3);
  assert(scopes() == 117);
  _Alignas(32) char local[2];
  volatile unsigned long addresses = (unsigned long)aligned % 64 + (unsigned long)local % 32;
  assert(addresses == 0);
  __typeof__(*grid) copy = {sizeof copy};
  __auto_type inferred = copy;
  assert(inferred[0] == 12 && __func__[3] == 't');
}
