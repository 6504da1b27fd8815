// The part of the C library that device code can use. This module is plain C, and its names are also in `std`.

#include "macros.inc"

#define IN_STD(name) module libc_std { namespace std { using ::name; } }
#define TYPE(T, name) \
    typedef T name;   \
    IN_STD(name)

TYPE(SIZE, size_t)
TYPE(long, ptrdiff_t)
TYPE(long, intptr_t)
TYPE(unsigned long, uintptr_t)
TYPE(long, intmax_t)
TYPE(unsigned long, uintmax_t)
TYPE(long, clock_t)
TYPE(long, time_t)
TYPE(struct _IO_FILE, FILE)
TYPE(struct ALIGNED(16) { I64 words[4]; }, max_align_t)

// As on 64-bit Linux, since host code passes these types to kernels and names kernels by them.
#define WIDTH(bits, T, Fast)                 \
    TYPE(signed T, int##bits##_t)            \
    TYPE(unsigned T, uint##bits##_t)         \
    TYPE(signed T, int_least##bits##_t)      \
    TYPE(unsigned T, uint_least##bits##_t)   \
    TYPE(signed Fast, int_fast##bits##_t)    \
    TYPE(unsigned Fast, uint_fast##bits##_t) \
    module posix_types {                     \
    typedef signed T __int##bits##_t;        \
    typedef unsigned T __uint##bits##_t;     \
    typedef unsigned T u_int##bits##_t;      \
    }

WIDTH(8, char, char)
WIDTH(16, short, long)
WIDTH(32, int, long)
WIDTH(64, long, long)

module posix_types {
typedef long ssize_t;
typedef long off_t;
typedef U16 ushort;
typedef U32 uint;
typedef unsigned long ulong;
typedef U8 u_char;
typedef U16 u_short;
typedef U32 u_int;
typedef unsigned long u_long;
}

module libc_c {
typedef int wchar_t;
}

int printf(const char *format, ...) BUILTIN(__builtin_printf);
int rand(void) UNAVAILABLE("only the host has it; give each thread a generator of its own");
void *malloc(SIZE size) BUILTIN(__builtin_malloc);
void free(void *address) BUILTIN(__builtin_free);
void *memcpy(void *to, const void *from, SIZE size) BUILTIN(__builtin_memcpy);
void *memmove(void *to, const void *from, SIZE size) BUILTIN(__builtin_memmove);
void *memset(void *to, int byte, SIZE size) BUILTIN(__builtin_memset);
void abort(void) __attribute__((noreturn)) BUILTIN(__builtin_trap);

int memcmp(const void *left, const void *right, SIZE size) {
    const U8 *a = (const U8 *)left, *b = (const U8 *)right;
    for (; size != 0; size--, a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}

SIZE strlen(const char *text) {
    SIZE length = 0;
    while (text[length] != 0) length++;
    return length;
}

int strncmp(const char *a, const char *b, SIZE limit) {
    for (; limit != 0; limit--, a++, b++)
        if (*a != *b || *a == 0) return (U8)*a - (U8)*b;
    return 0;
}

int strcmp(const char *a, const char *b) { return strncmp(a, b, (SIZE)-1); }
char *strcpy(char *to, const char *from) { return (char *)memcpy(to, from, strlen(from) + 1); }

long clock(void) {
    if (__rcuda_nvptx) return __nvvm_read_ptx_sreg_clock64();
    else return __builtin_readcyclecounter();
}

IN_STD(printf)
IN_STD(malloc)
IN_STD(free)
IN_STD(memcpy)
IN_STD(memmove)
IN_STD(memset)
IN_STD(abort)
IN_STD(memcmp)
IN_STD(strlen)
IN_STD(strncmp)
IN_STD(strcmp)
IN_STD(strcpy)
IN_STD(clock)

// NVIDIA's driver supplies this function, which prints the message and ends the launch.
void __rcuda_report_assertion(const char *condition, const char *file, U32 line, const char *function,
                              SIZE character_size) __asm__("__assertfail");

__attribute__((noreturn)) void __assert_fail(const char *condition, const char *file, U32 line, const char *function) {
    if (__rcuda_nvptx) __rcuda_report_assertion(condition, file, line, function, 1);
    __builtin_trap();
}

module libc_std {
namespace std {
typedef decltype(nullptr) nullptr_t;
}
using std::nullptr_t;
}
