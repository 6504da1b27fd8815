/* All that a Csmith program needs, with no library, for the device and for GCC on the host. */

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long uint64_t;

#undef NULL
#define NULL 0
#define memcpy __builtin_memcpy

#ifdef __cplusplus
#define PURE static constexpr
#else
#define PURE static
#endif

/* Each operation gives its first operand where C leaves the result undefined. */
#define BINARY(op, T, signs, U, is_undefined, result) \
  PURE T safe_##op##_func_##T##_##signs(T a, U b) { return is_undefined ? a : (T)(result); }
#define WIDTH(T) (8 * (int)sizeof(T))

#define SIGNED(T, MAX) \
  PURE T safe_unary_minus_func_##T##_s(T a) { return a == -MAX - 1 ? a : (T)-a; } \
  BINARY(add, T, s_s, T, (b > 0 ? a > MAX - b : a < -MAX - 1 - b), a + b) \
  BINARY(sub, T, s_s, T, (b < 0 ? a > MAX + b : a < -MAX - 1 + b), a - b) \
  BINARY(mul, T, s_s, T, 0, (uint64_t)a * (uint64_t)b) \
  BINARY(div, T, s_s, T, (b == 0 || (a == -MAX - 1 && b == -1)), a / b) \
  BINARY(mod, T, s_s, T, (b == 0 || (a == -MAX - 1 && b == -1)), a % b) \
  BINARY(lshift, T, s_s, int, (a < 0 || b < 0 || b >= WIDTH(T) || a > MAX >> b), a << b) \
  BINARY(lshift, T, s_u, unsigned, (a < 0 || b >= WIDTH(T) || a > MAX >> b), a << b) \
  BINARY(rshift, T, s_s, int, (b < 0 || b >= WIDTH(T)), a >> b) \
  BINARY(rshift, T, s_u, unsigned, (b >= WIDTH(T)), a >> b)

#define UNSIGNED(T) \
  PURE T safe_unary_minus_func_##T##_u(T a) { return (T)-a; } \
  BINARY(add, T, u_u, T, 0, a + b) \
  BINARY(sub, T, u_u, T, 0, a - b) \
  BINARY(mul, T, u_u, T, 0, 1u * a * b) \
  BINARY(div, T, u_u, T, (b == 0), a / b) \
  BINARY(mod, T, u_u, T, (b == 0), a % b) \
  BINARY(lshift, T, u_s, int, (b < 0 || b >= WIDTH(T)), a << b) \
  BINARY(lshift, T, u_u, unsigned, (b >= WIDTH(T)), a << b) \
  BINARY(rshift, T, u_s, int, (b < 0 || b >= WIDTH(T)), a >> b) \
  BINARY(rshift, T, u_u, unsigned, (b >= WIDTH(T)), a >> b)

SIGNED(int8_t, 0x7f)
SIGNED(int16_t, 0x7fff)
SIGNED(int32_t, 0x7fffffff)
SIGNED(int64_t, 0x7fffffffffffffff)
UNSIGNED(uint8_t)
UNSIGNED(uint16_t)
UNSIGNED(uint32_t)
UNSIGNED(uint64_t)

PURE uint64_t mixed(uint64_t sum, uint64_t value) {
  sum = (sum ^ value) * 0x9e3779b97f4a7c15;
  return sum ^ sum >> 29;
}

static uint64_t checksum;
static int program(void);

#ifdef __cplusplus
#define C_LINKAGE extern "C"
#else
#define C_LINKAGE
#endif

#ifdef REFERENCE

/* GCC calls this in each basic block, so a program is too long by a count and not by the clock. */
C_LINKAGE __attribute__((no_sanitize_coverage)) void __sanitizer_cov_trace_pc(void) {
  static long blocks;
  if (++blocks > 300000) __builtin_exit(1);
}

int main(void) {
  program();
  __builtin_printf("%lu", checksum);
}

#else

C_LINKAGE __attribute__((global)) void run(uint64_t *result) {
  program();
  *result = checksum;
}

#endif

#define main program
#define mix(value) (checksum = mixed(checksum, value))
#define transparent_crc(value, name, is_verbose) mix(value)
#define printf(...) (void)0
#define platform_main_begin()
#define crc32_gentab()
#define platform_main_end(crc, is_verbose)
