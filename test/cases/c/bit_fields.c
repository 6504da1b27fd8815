// Bit-fields: width, sign, promotion, neighbours and layout.
#include <assert.h>

enum level { LOW, HIGH = 3 };
struct mixed {
  int negative : 3;
  unsigned small : 5;
  _Bool flag : 1;
  enum level level : 2;
  int : 0;
  unsigned long long wide : 40;
  signed char tiny : 1;
  unsigned full : 32;
};
struct __attribute__((packed)) tight { unsigned char lead : 3; unsigned long long body : 64; unsigned tail : 13; };
struct beside { char before; int bits : 9; char after; };
struct padded { unsigned a : 4, : 4, b : 4; };

_Static_assert(sizeof(struct mixed) == 24 && sizeof(struct tight) == 10 && sizeof(struct beside) == 4, "");

static struct mixed global = {-4, 33, 2, HIGH, 0x123456789a, -1, 0xffffffff};
static const struct tight packed = {5, 0xfedcba9876543210, 0x1abc};
static volatile struct beside neighbours = {1, -2, 3};

__attribute__((global)) void test(void) {
  volatile int one = 1;
  assert(global.negative == -4 && global.small == 1 && global.flag == 1 && global.level == HIGH);
  assert(global.wide == 0x123456789a && global.tiny == -1 && global.full == 0xffffffff);

  struct mixed m = {0};
  assert((m.negative = 4 + one) == -3 && (m.small = -one) == 31);
  assert(m.small++ == 31 && m.small == 0 && --m.small == 31 && (m.small += 3) == 2);
  assert((m.negative /= 2u) == -2 && (m.small <<= 4) == 0);
  assert((m.flag = 4 * one) == 1 && m.flag++ == 1 && m.flag == 1 && (m.flag -= 1) == 0);
  assert(m.small - 1 < 0 && ~m.small < 0 && m.full - 1 > 0);
  assert((one ? m.small : m.small) - 1 < 0 && (m.small = 0) - 1 < 0);
  assert(m.wide == 0 && m.tiny == 0 && m.level == LOW);
  assert((m.small = 17.9 * one) == 17 && (m.small *= 0.5) == 8);

  struct tight t = packed;
  t.body += one;
  assert(t.lead == 5 && t.body == 0xfedcba9876543211 && t.tail == 0x1abc);

  neighbours.bits = 255 + one;
  assert(neighbours.before == 1 && neighbours.bits == -256 && neighbours.after == 3);

  union { struct padded fields; unsigned word; } view = {.word = 0xffffffff};
  view.fields.a = one, view.fields.b = 2;
  assert(view.word == 0xfffff2f1);
  struct padded skipped = {one, 2};
  assert(skipped.a == 1 && skipped.b == 2);
}
