// Folding gives the bits that the device computes.
template <class T> __device__ T hidden(T value) { volatile T copy = value; return copy; }

#define CONVERTS(T, value) { constexpr T folded = (T)(value); assert(folded == (T)hidden(value)); }
#define COMPUTES(left, op, right) { constexpr auto folded = (left) op (right); assert(folded == (hidden(left) op hidden(right))); }
#define CALLS(function, value) { constexpr auto folded = function(value); assert(folded == function(hidden(value))); }

constexpr bool overflows(long a, long b) { unsigned result = 0; return __builtin_mul_overflow(a, b, &result); }
static_assert(overflows(-1, 1) && !overflows(-65535, -65537) && overflows(65536, 65536));
static_assert(__builtin_bit_cast(unsigned, 1.0f) == 0x3f800000 && __builtin_bit_cast(unsigned, -0.0f) == 1u << 31);
static_assert(__builtin_bit_cast(unsigned, __builtin_nanf("0x12")) == 0x7fc00012);
static_assert(__builtin_bit_cast(unsigned, __builtin_nansf("")) == 0x7fa00000);
static_assert(__builtin_isinf(__builtin_huge_val()) && __builtin_nan("") != __builtin_nan(""));
static_assert((1 << 31) < 0 && -7 / 2 == -3 && -7 % 2 == -1 && (-8 >> 1) == -4 && -1 > 0u && -1l < 0u);
static_assert(~(unsigned __int128)0 / 3 >> 64 == 0x5555555555555555 && ~(unsigned __int128)0 > 1);

constexpr int when() { return __builtin_is_constant_evaluated() ? 1 : 2; }
static_assert(when() == 1);

__global__ void test() {
  CONVERTS(float, 16777217)
  CONVERTS(float, 0x8000008000000001ul)
  CONVERTS(double, 0x7fffffffffffffffl)
  CONVERTS(float, 1e-45)
  CONVERTS(float, 1.0000000596046448)
  CONVERTS(int, -2.9f)
  CONVERTS(unsigned long, 1.8e19)
  CONVERTS(bool, 0.25)
  CONVERTS(signed char, 200)
  CONVERTS(_Float16, 2049)
  CONVERTS(_Float16, 1.00048828125000001)
  CONVERTS(_Float16, 65520.0f)
  CONVERTS(__bf16, 1.00390625f)
  COMPUTES(0.1f, +, 0.2f)
  COMPUTES(1.0f, /, 3.0f)
  COMPUTES(1e-30f, *, 1e-10f)
  COMPUTES(0.1, *, 3)
  COMPUTES((_Float16)0.1f, *, (_Float16)3)
  COMPUTES(0xffffffffu, *, 0xffffffffu)
  COMPUTES((short)-1, >>, 3l)
  COMPUTES((__int128)-5 << 70, /, 7)
  CALLS(__builtin_clz, 0x00f00000u)
  CALLS(__builtin_ctzll, 1ull << 40)
  CALLS(__builtin_popcountl, -2ul)
  CALLS(__builtin_ffs, 12)
  CALLS(__builtin_clrsb, -3)
  CALLS(__builtin_bswap16, (unsigned short)0x1234)
  CALLS(__builtin_bitreverse32, 6u)
  CALLS(__builtin_sqrtf, 2.0f)
  CALLS(__builtin_round, -2.5)
  CALLS(__builtin_rintf, 2.5f)
  int at_run_time = when();
  assert(at_run_time == 2);
}
