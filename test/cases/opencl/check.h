// OpenCL C has no `assert`, so a check that fails prints its line and traps.
#define CHECK_THAT(...) ((__VA_ARGS__) ? (void)0 : (printf("line %d fails\n", __LINE__), __builtin_trap()))
#define SAME(a, b) CHECK_THAT(all((a) == (b)))
#define NEAR(a, b) CHECK_THAT(fabs((a) - (b)) <= 1e-6f * fabs(b))
#define HAS_TYPE(type, ...) _Static_assert(__builtin_types_compatible_p(type, __typeof__(__VA_ARGS__)), "")

// A value that the compiler cannot fold.
#define HIDE(...) ({ volatile __typeof__(__VA_ARGS__) hidden = __VA_ARGS__; hidden; })
