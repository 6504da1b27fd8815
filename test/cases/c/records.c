// Structs and unions as values.
#include <assert.h>
#include <stddef.h>

union pun { float f; unsigned u; unsigned char bytes[4]; struct { unsigned fraction : 23, exponent : 8, sign : 1; }; };
struct big { int values[9]; char last; };
struct variant { char kind; union { long integer; struct { short x, y; }; struct big *big; }; };
struct empty {};
#pragma pack(push, 2)
struct wire { char tag; int length; double value; };
#pragma pack(pop)

_Static_assert(offsetof(struct variant, y) == 10 && offsetof(struct big, values[2]) == 8, "");
_Static_assert(sizeof(struct empty) == 0 && sizeof(struct wire) == 14 && _Alignof(struct wire) == 2, "");

static union pun negate(union pun p) { p.sign ^= 1; return p; }
static struct big shifted(struct big b) {
  for (int i = 0; i < 9; i++) b.values[i] += b.last;
  return b;
}
static struct big reversed(const struct big *b) {
  struct big r = {.last = b->last};
  for (int i = 0; i < 9; i++) r.values[i] = b->values[8 - i];
  return r;
}
static struct empty pass(struct empty e) { return e; }

static struct wire wires[3] = {[1] = {1, 2, 3}};

__attribute__((global)) void test(void) {
  volatile int one = 1;
  union pun p = {one};
  assert(p.u == 0x3f800000 && p.bytes[3] == 0x3f && p.exponent == 127);
  assert(negate(p).f == -1 && p.f == 1);

  struct big a = {{0, 1, 2, 3, 4, 5, 6, 7, 8}, 10}, b, c;
  c = b = shifted(a);
  assert(a.values[8] == 8 && b.values[8] == 18 && c.values[0] == 10);
  a = reversed(&a);
  assert(a.values[0] == 8 && a.values[8] == 0);
  assert(shifted(a).values[one] == 17 && (one ? a : b).values[0] == 8 && (one, b).last == 10 && (c = a).values[1] == 7);

  struct variant v = {.x = one, 2};
  assert((v.integer & 0xffffffff) == 0x20001);
  v.big = &b;
  assert(v.big->values[one] == 11);

  wires[one + 1] = wires[one];
  wires[one + 1].value += wires[one].length++;
  assert(wires[2].value == 5 && wires[1].length == 3);
  pass((struct empty){});
}
