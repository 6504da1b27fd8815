// <limits>. The numbers come from a base class, which leaves `numeric_limits` itself for users to specialise.

#include "../macros.inc"

namespace std {

enum float_round_style {
    round_indeterminate = -1, round_toward_zero, round_to_nearest, round_toward_infinity, round_toward_neg_infinity
};
enum float_denorm_style { denorm_indeterminate = -1, denorm_absent, denorm_present };

template <class T> struct numeric_limits : __rcuda_limits<T> {};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <class T> struct numeric_limits<volatile T> : numeric_limits<T> {};
template <class T> struct numeric_limits<const volatile T> : numeric_limits<T> {};

}

#define NUMBER(name, ...) static constexpr T name() noexcept { return __VA_ARGS__; }

// `bits` counts the value's or the significand's digits, and `top` is the exponent of the first power of two too large.
template <bool integer, bool floating, bool has_sign, int bits, int top> struct __rcuda_number_kind {
    static constexpr bool is_specialized = integer || floating, is_bounded = is_specialized, is_signed = has_sign;
    static constexpr bool is_integer = integer, is_exact = integer, is_modulo = integer && !has_sign && bits > 1;
    static constexpr bool has_infinity = floating, has_quiet_NaN = floating, has_signaling_NaN = floating;
    static constexpr bool is_iec559 = floating, has_denorm_loss = false, traps = false, tinyness_before = false;
    static constexpr std::float_denorm_style has_denorm = floating ? std::denorm_present : std::denorm_absent;
    static constexpr std::float_round_style round_style = floating ? std::round_to_nearest : std::round_toward_zero;
    static constexpr int radix = is_specialized ? 2 : 0, digits = bits;
    // 643 / 2136 is close enough to log10(2).
    static constexpr int digits10 = (bits - floating) * 643 / 2136, max_digits10 = floating ? bits * 643 / 2136 + 2 : 0;
    static constexpr int max_exponent = top, max_exponent10 = top * 643 / 2136;
    static constexpr int min_exponent = floating ? 3 - top : 0, min_exponent10 = floating ? (2 - top) * 643 / 2136 : 0;
};

#define NO_FLOAT_NUMBERS       \
    NUMBER(epsilon, T())       \
    NUMBER(round_error, T())   \
    NUMBER(infinity, T())      \
    NUMBER(quiet_NaN, T())     \
    NUMBER(signaling_NaN, T()) \
    NUMBER(denorm_min, T())

template <class T, bool = __is_integral(T)> struct __rcuda_limits : __rcuda_number_kind<false, false, false, 0, 0> {
    NUMBER(min, T())
    NUMBER(max, T())
    NUMBER(lowest, T())
    NO_FLOAT_NUMBERS
};

#define VALUE_BITS (__is_same(T, bool) ? 1 : (int)sizeof(T) * 8 - __is_signed(T))

template <class T> struct __rcuda_limits<T, true> : __rcuda_number_kind<true, false, __is_signed(T), VALUE_BITS, 0> {
    NUMBER(max, (((T)1 << (VALUE_BITS - 1)) - 1) * 2 + 1)
    NUMBER(min, __is_signed(T) ? -max() - 1 : 0)
    NUMBER(lowest, min())
    NO_FLOAT_NUMBERS
};

// Every value follows from the layout of an IEEE number.
template <class T, class Word, int bits, int top>
struct __rcuda_float_limits : __rcuda_number_kind<false, true, true, bits, top> {
    static constexpr Word unit = (Word)1 << (bits - 1), infinite = unit * (2 * top - 1);
    NUMBER(min, BITS(T, unit))
    NUMBER(max, BITS(T, (Word)(infinite - 1)))
    NUMBER(lowest, BITS(T, (Word)(infinite - 1 + unit * 2 * top)))
    NUMBER(epsilon, BITS(T, (Word)(unit * (top - bits))))
    NUMBER(round_error, BITS(T, (Word)(unit * (top - 2))))
    NUMBER(infinity, BITS(T, infinite))
    NUMBER(quiet_NaN, BITS(T, (Word)(infinite + unit / 2)))
    NUMBER(signaling_NaN, BITS(T, (Word)(infinite + unit / 4)))
    NUMBER(denorm_min, BITS(T, (Word)1))
};

#define FLOAT(T, Word, bits, top) \
    template <> struct __rcuda_limits<T, false> : __rcuda_float_limits<T, Word, bits, top> {};

FLOAT(float, U32, 24, 128)
FLOAT(double, U64, 53, 1024)

// Device code computes `long double` as `double`.
template <> struct __rcuda_limits<long double, false> : __rcuda_limits<double> {};

module cuda_std {
FLOAT(struct __half, U16, 11, 16)
FLOAT(struct __nv_bfloat16, U16, 8, 128)
}
