// No guard: each inclusion looks at NDEBUG again.
#pragma rcuda library libc
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#elif defined __SPIRV__
// OpenCL's printf takes only literal strings.
#define assert(...) \
    ((__VA_ARGS__) ? (void)0 \
                   : (__builtin_printf("%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #__VA_ARGS__), __builtin_trap()))
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
#ifndef __cplusplus
#define static_assert _Static_assert
#endif
