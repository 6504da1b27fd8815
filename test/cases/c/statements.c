// Every statement of C11, with GNU case ranges and statement expressions.
#include <assert.h>

static int classify(int n) {
  int r = 0;
  switch (n) {
    int skipped;
  case 0:
    r += 1;
  case 1:
    r += 10;
    break;
  default:
    r += 100;
  case 2 + 3:
    skipped = 1000;
    r += skipped;
    break;
  case 10 ... 12:
    if (n == 10) {
    case -1:
      r += 5;
    } else
      r += 6;
  }
  return r;
}

static int duff(int count) {
  int sum = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { sum++;
  case 3: sum++;
  case 2: sum++;
  case 1: sum++;
    } while (--rounds > 0);
  }
  return sum;
}

static int wide(unsigned long long n, unsigned char c) {
  switch (n) {
  case 1ull << 40: return 1;
  case -1: return 2;
  case 0: switch (c) { case 255: return 3; case -1: return 4; }
  }
  switch (n) {}
  switch (n) default: n = 5;
  return n;
}

static int jumps(int n) {
  int steps = 0;
  goto middle;
  while (n > 1) {
    n = n % 2 ? 3 * n + 1 : n / 2;
    steps++;
  middle:;
  }
  for (int i = 0;; i++)
    for (int j = 0; j < 3; j++)
      if (i * j == 4) goto steps;
steps:
  return steps;
}

static int loops(int n) {
  int sum = 0, i = 100;
  for (int i = 0, j = n; i < j; i++, j--) {
    int i = 1;
    sum += i;
  }
  do {
    if (n-- % 2) continue;
    sum += 10;
  } while (n > 0);
  for (; n < 5; n++) switch (n) { case 1: continue; case 2: break; default: sum += 100; }
  while (0) sum = -1;
  return sum + i;
}

static int dangling(int a, int b) {
  if (a)
    if (b) return 1;
    else return 2;
  return 3;
}

static int early(int n) {
  for (int i = 0;; i++) n += ({ if (i == 3) break; if (i == 1) continue; int twice = 2 * i; twice + 1; });
  return n + ({ if (n > 100) return -1; 0; });
}

static void nothing(int *p) {
  if (!p) return;
  ++*p;
}

__attribute__((global)) void test(void) {
  volatile int zero = 0;
  assert(classify(zero) == 11 && classify(zero + 1) == 10 && classify(zero + 2) == 1100 && classify(zero + 5) == 1000);
  assert(classify(zero + 10) == 5 && classify(zero + 12) == 6 && classify(zero - 1) == 5);
  for (int n = 1; n < 10; n++) assert(duff(zero + n) == n);
  assert(wide(zero + (1ull << 40), 0) == 1 && wide(zero - 1, 0) == 2 && wide(zero, 255) == 3 && wide(zero, 1) == 5);
  assert(jumps(zero + 27) == 111);
  assert(loops(zero + 6) == 433);
  assert(dangling(1, zero) == 2 && dangling(zero, zero) == 3);
  assert(early(zero) == 6 && early(zero + 100) == -1);
  int count = 0;
  nothing(0), nothing(&count);
  assert(count == 1);
}
