// RUN: -fsyntax-only

#include <assert.h>
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IS(T, value) _Generic(value, T: true, default: false)

struct pair {
    int8_t a;
    uint_fast16_t b;
};

static_assert(offsetof(struct pair, b) == 8 and alignof(max_align_t) == 16 and sizeof(wchar_t) == 4, "layout");
static_assert(IS(uint64_t, UINT64_C(1)) && IS(size_t, SIZE_MAX) && IS(int, INT_MIN) && IS(float, FLT_MAX), "types");
static_assert(INT32_MIN == INT_MIN && UINT16_MAX == USHRT_MAX && INTPTR_MAX == LLONG_MAX, "values");

bool describe(const char *name, uint64_t size) {
    char *copy = malloc(strlen(name) + 1);
    assert(copy != NULL);
    printf("%s: %" PRIu64 "\n", strcpy(copy, name), size);
    return strcmp(copy, name) == 0 && abs(memcmp(copy, name, 1)) == 0;
}
