/* Valid C11 for the grammar test to mutate. Each paragraph is a unit of its own, with no comments or directives. */

typedef int T, *P, A[3], F(int);
T a, *b = &a, c[2][3];
static const volatile P d;
extern F f;
int (*table[4])(int, char *);
int (*(*nested)(void))[3];
unsigned long long int e;
long double g;
signed char h = 'x';

typedef int T;
int shadow(T x) { T T = x; { enum { x = 2 }; T = x; } return T * 2; }
int sizes(void) { return sizeof(T) + sizeof(T *[3]) + sizeof(T (*)(void)) + _Alignof(T) + sizeof 1; }
void parameters(int, T *, int (*)(T), int[], const T a[static 2], T b[const], ...);

struct point { int x, y; };
struct node { struct node *next; unsigned flag : 1, : 2, kind : 3; union { int i; float f; }; char tail[]; };
union word { int whole; char bytes[4]; };
enum colour { RED, GREEN = 4, BLUE, };
struct point origin = { 0, 0 }, corner = { .y = 2, .x = 1 };
union word word = { .bytes = { 1, 2 } };
enum colour paint = BLUE;

struct pair { int a[2]; struct { char c; } inner; };
struct pair pairs[] = { { { 1, 2 }, { 3 } }, [2].a[1] = 4, 5, [3] = { .inner.c = 6 } };
char text[] = "ab" "cd", fixed[4] = { "abc" };
int *literal = (int[]){ 1, 2, 3 };
int grid[2][2] = { 1, 2, 3, }, scalar = { 7 };

int loops(int n) {
  int sum = 0;
  for (int i = 0, j = 1; i < n; i++, j--) { if (i & 1) continue; else sum += j; }
  while (n--) ;
  do sum++; while (sum < 3);
  for (;;) break;
  return sum;
}

int jumps(int n) {
  switch (n) { case 1: case 2 + 1: n++; break; default: goto end; case 7: { return 1; } }
again:
  if (n > 9) goto end; else if (n) n *= 2; else n = 1;
  goto again;
end:
  return n;
}

int arithmetic(int a, unsigned b, double c) {
  a = b << 2 | a >> 1 & ~a ^ 5 % b;
  a += a < 1 || b >= 2u && c != 1.5e3 ? -a : +a;
  a <<= !b, b /= 0x1f;
  return (int)c + a++ - --b * (a == 010);
}

struct s { int m, v[2]; struct s *p; };
int call(int, long);
int postfix(struct s *p, struct s q, int (*f)(int, long)) {
  p->p = &q;
  *p = (struct s){ .m = 1 };
  q.v[1] = 0[p->v] + (*p).m;
  return f(q.m, 2L) + (*f)(1, 2) + call(p->p->m, p - &q);
}

_Static_assert(sizeof(int) == 4, "int");
_Alignas(8) char aligned[8];
_Alignas(long) short also;
_Noreturn void stop(void);
static inline _Bool truth(register int x) { auto int y = x; return y; }
int pick(float f) { return _Generic(f, int: 1, float: 2, char *: 3, default: 4); }
void copy(char *restrict to, const char *const from) { while ((*to++ = *from)) break; }

struct __attribute__((packed)) tight { char c; int i __attribute__((aligned(2))); };
__attribute__((noinline)) static int gnu(int x) {
  __typeof__(x) y = ({ int z = x; z + 1; });
  switch (y) { case 1 ... 3: return __builtin_offsetof(struct tight, i); }
  return __extension__ y;
}
int ranges[4] = { [0 ... 2] = 1 };
