// C's address constants.
#include <assert.h>

struct entry { int key; short values[4]; };
static struct entry entries[3] = {[2] = {7, {1, 2, 3, 4}}};
static int answer(void) { return 42; }

static short *member = &entries[2].values[1];
static short *decayed = (entries + 2)->values + 3;
static struct entry *end = &entries[3];
static char *bytes = (char *)entries + sizeof *entries * 2;
static const char *tail = "abc" + 1, *chosen = sizeof(int) == 4 ? &"yes"[2] : "no";
static short **indirect = &member;
static int (*function)(void) = *answer;
static unsigned long as_integer = (unsigned long)&entries[1] + 4;
static long apart = &entries[2] - entries, offset = (long)&((struct entry *)0)->values[2];
static int *absolute = (int *)16 + 1;
static _Bool exists = &entries;
static struct __attribute__((packed)) { char c; short *p; } unaligned = {1, entries[2].values};
char sized[(unsigned long)&((struct entry *)0)->values];

__attribute__((global)) void test(void) {
  assert(*member == 2 && *decayed == 4 && end[-1].key == 7 && *(int *)bytes == 7);
  assert(*tail == 'b' && *chosen == 's' && **indirect == 2 && function() == 42);
  assert(as_integer == (unsigned long)entries[1].values && apart == 2 && offset == 8 && sizeof sized == 4);
  assert((long)absolute == 20 && exists && unaligned.p[2] == 3);
}
