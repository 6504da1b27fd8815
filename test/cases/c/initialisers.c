// Each initialiser gives the same value to a static and to an automatic variable.
#include <assert.h>

struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { int id; float weight; }; struct { short a, b; }; };
union word { char low; int whole; };

#define CHECK(storage) \
  storage int scalar = {7}, open[] = {1, 2, 3,}, sparse[] = {[4] = 1, 2, [1] = 3}; \
  assert(scalar == 7 && sizeof open == 12 && sizeof sparse == 24); \
  assert(sparse[0] == 0 && sparse[1] == 3 && sparse[2] == 0 && sparse[5] == 2); \
  storage int elided[][2] = {1, 2, 3}, mixed[2][2][2] = {{1}, 2, 3, {4}}; \
  assert(sizeof elided == 16 && elided[1][0] == 3 && elided[1][1] == 0); \
  assert(mixed[0][0][1] == 0 && mixed[1][0][1] == 3 && mixed[1][1][0] == 4); \
  storage char text[] = "ab", exact[2] = "ab", padded[5] = {"a"}, rows[][3] = {"a", {'b'}, "cd"}; \
  assert(sizeof text == 3 && exact[1] == 'b' && padded[4] == 0 && rows[1][0] == 'b' && rows[2][1] == 'd'); \
  storage unsigned short utf16[] = u"a\U0001F600"; \
  assert(sizeof utf16 == 8 && utf16[1] == 0xd83d); \
  storage struct shape flat = {"abc", 1, 2, 3, 4, 5, 6, 7}; \
  assert(flat.name[2] == 'c' && flat.corners[1].x == 3 && flat.id == 5 && flat.b == 7); \
  storage struct shape named = {.corners[0].y = 1, 2, .weight = 1.5, 8, .name[1] = 'x'}; \
  assert(named.corners[1].x == 2 && named.weight == 1.5f && named.a == 8 && named.name[1] == 'x' && !named.b); \
  storage struct shape again = {.corners[0] = {1, 2}, .corners[0].x = 3, .corners[1].y = 4, .corners[1] = {5}}; \
  assert(again.corners[0].x == 3 && again.corners[0].y == 2 && again.corners[1].x == 5 && again.corners[1].y == 0); \
  storage struct shape letters = {"abc", .name[0] = 'z'}; \
  assert(letters.name[0] == 'z' && letters.name[1] == 'b'); \
  storage union word first = {-1}, chosen = {.whole = 256}, last = {.whole = -1, .low = 2}; \
  assert(first.low == -1 && chosen.whole == 256 && last.low == 2); \
  storage int range[6] = {[1 ... 3] = 9, [2] = 1, 4}; \
  assert(range[0] == 0 && range[1] == 9 && range[2] == 1 && range[3] == 4 && range[4] == 0); \
  storage struct point points[] = {[2].y = 1, {2, 3}, 4}; \
  assert(sizeof points == 40 && points[3].y == 3 && points[4].x == 4); \
  storage struct { _Bool b; unsigned char c; float f; double d; void *p; } converted = {0.5, 257, 3, 1.0f / 4}; \
  assert(converted.b == 1 && converted.c == 1 && converted.f == 3 && converted.d == 0.25 && !converted.p);

static void statics(void) { CHECK(static) }
static void automatics(void) { CHECK(auto) }

static int sum(const int *values, int count) { return count ? *values + sum(values + 1, count - 1) : 0; }
static struct point make(int x) { return (struct point){.y = x}; }

static struct { int count; short items[]; } flexible = {2, {5, 6}};
static int *literal = (int[]){1, 2, 3};
static struct point *nested = &(struct point){.y = 4};

__attribute__((global)) void test(void) {
  statics();
  automatics();
  volatile int one = 1;
  struct point p = make(one), pair[] = {p, make(2), {one, one + 1}};
  assert(sizeof pair == 24 && pair[0].y == 1 && pair[1].y == 2 && pair[2].x == 1);
  struct shape s = {.corners = {p, p}, .corners[1].x = 9};
  assert(s.corners[0].y == 1 && s.corners[1].x == 9);
  p = (struct point){p.y, p.x};
  assert(p.x == 1 && p.y == 0);
  assert(sum((int[]){one, 2, 3}, 3) == 6 && sizeof (char[]){1, 2} == 2);
  for (int i = 0; i < 2; i++) {
    int fresh[40] = {i}, *cell = &(int){5};
    assert(fresh[39] == 0 && ++*cell == 6);
    fresh[39] = 1;
  }
  assert(flexible.items[one] == 6 && ++literal[one] == 3 && literal[1] == 3 && nested->y == 4);
}
