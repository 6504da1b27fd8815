// <complex>. NVIDIA's class is aligned to its size, and the host's to that of a part.

#include "macros.inc"

namespace std {

#define ASSIGNMENT(op)                                                           \
    constexpr complex &operator op##=(const T &b) { return *this = *this op b; } \
    template <class U> constexpr complex &operator op##=(const complex<U> &b) { return *this = *this op complex(b); }

template <class T> class alignas(__rcuda_is_hosts<> ? alignof(T) : 2 * sizeof(T)) complex {
    T re, im;

  public:
    typedef T value_type;

    constexpr complex(const T &re = T(), const T &im = T()) : re(re), im(im) {}
    template <class U> constexpr complex(const complex<U> &other) : re(other.real()), im(other.imag()) {}
    constexpr T real() const { return re; }
    constexpr T imag() const { return im; }
    constexpr void real(T value) { re = value; }
    constexpr void imag(T value) { im = value; }
    ASSIGNMENT(+)
    ASSIGNMENT(-)
    ASSIGNMENT(*)
    ASSIGNMENT(/)
};

#define C complex<T>
#define AR a.real()
#define AI a.imag()
#define BR b.real()
#define BI b.imag()

#define OPERATOR(Result, op, both, with_real, from_real)                                                 \
    template <class T> constexpr Result operator op(const C &a, const C &b) { return UNWRAP both; }      \
    template <class T> constexpr Result operator op(const C &a, const T &b) { return UNWRAP with_real; } \
    template <class T> constexpr Result operator op(const T &a, const C &b) { return UNWRAP from_real; }

template <class T> constexpr C __rcuda_plain_product(const C &a, const C &b) {
    return {AR * BR - AI * BI, AR * BI + AI * BR};
}

template <class T> constexpr T __rcuda_larger_part(const C &a) {
    T across = AR < T() ? -AR : AR, up = AI < T() ? -AI : AI;
    return across < up ? up : across;
}

// As in Annex G of the C standard, a number with an infinite part is an infinity, even if its other part is NaN.
#define IS_INFINITE(z) (__builtin_isinf(z.real()) || __builtin_isinf(z.imag()))
#define IS_LOST(z) (z.real() != z.real() && z.imag() != z.imag())
#define INFINITE T(__builtin_inff())

// The 16-bit formats recover their infinities in float.
#define HAS_INFINITIES (!is_integral<T>::value && is_convertible<T, float>::value)
#define REAL conditional_t<is_floating_point<T>::value, T, float>

// A finite number in the direction of `a`. A NaN part counts as zero.
template <class T> constexpr C __rcuda_direction(const C &a) {
    if (!IS_INFINITE(a)) return {AR == AR ? AR : 0, AI == AI ? AI : 0};
    return {::copysign(T(__builtin_isinf(AR) != 0), AR), ::copysign(T(__builtin_isinf(AI) != 0), AI)};
}

// For operands whose plain product is NaN in both parts.
template <class T> constexpr C __rcuda_recover_product(const C &a, const C &b) {
    C by_real = a * BR, by_imaginary = a * BI;
    bool is_infinite = IS_INFINITE(a) || IS_INFINITE(b) || IS_INFINITE(by_real) || IS_INFINITE(by_imaginary);
    T size = is_infinite ? INFINITE : T(__builtin_nanf(""));
    return std::__rcuda_plain_product(std::__rcuda_direction(a), std::__rcuda_direction(b)) * size;
}

template <class T> constexpr C __rcuda_product(const C &a, const C &b) {
    C product = std::__rcuda_plain_product(a, b);
    if constexpr (HAS_INFINITIES) {
        if (IS_LOST(product)) return std::__rcuda_recover_product<REAL>(a, b);
    }
    return product;
}

// For operands whose plain quotient is not finite. Scaling comes last here, since it may be what overflowed.
template <class T> constexpr C __rcuda_recover_quotient(const C &a, const C &b) {
    if (b == T()) return a * ::copysign(INFINITE, BR);
    if (IS_INFINITE(b)) return std::__rcuda_plain_product(a / T(2), std::conj(std::__rcuda_direction(b))) * T();
    T scale = std::__rcuda_larger_part(b);
    C unit = std::conj(b / scale), quotient = std::__rcuda_plain_product(a / T(2), unit) / std::norm(unit);
    quotient = quotient / scale * T(2);
    if (!IS_LOST(quotient) || !IS_INFINITE(a)) return quotient;
    return std::__rcuda_plain_product(std::__rcuda_direction(a), unit) * INFINITE;
}

// The divisor is scaled first, so that its square neither overflows nor vanishes. Scaling would truncate integers.
template <class T> constexpr C __rcuda_quotient(const C &a, const C &b) {
    T scale = is_integral<T>::value ? T(1) : std::__rcuda_larger_part(b);
    C unit = std::conj(b / scale), quotient = std::__rcuda_plain_product(a / scale, unit) / std::norm(unit);
    if constexpr (HAS_INFINITIES) {
        if (quotient * T() != T()) return std::__rcuda_recover_quotient<REAL>(a, b);
    }
    return quotient;
}

OPERATOR(C, +, ({AR + BR, AI + BI}), ({AR + b, AI}), (b + a))
OPERATOR(C, -, ({AR - BR, AI - BI}), ({AR - b, AI}), ({a - BR, -BI}))
OPERATOR(C, *, (std::__rcuda_product(a, b)), ({AR * b, AI * b}), (b * a))
OPERATOR(C, /, (std::__rcuda_quotient(a, b)), ({AR / b, AI / b}), (C(a) / b))
OPERATOR(bool, ==, (AR == BR && AI == BI), (a == C(b)), (b == a))
OPERATOR(bool, !=, (!(a == b)), (!(a == b)), (!(a == b)))

#define FUNCTION(Result, name, ...) \
    template <class T> constexpr Result name(const C &a) { return __VA_ARGS__; }
#define TIMES_I(z) C(-(z).imag(), (z).real())

FUNCTION(C, operator+, a)
FUNCTION(C, operator-, {-AR, -AI})
FUNCTION(T, real, AR)
FUNCTION(T, imag, AI)
FUNCTION(T, norm, AR * AR + AI * AI)
FUNCTION(C, conj, {AR, -AI})
FUNCTION(T, abs, ::hypot(AR, AI))
FUNCTION(T, arg, ::atan2(AI, AR))
FUNCTION(C, log10, std::log(a) / T(2.302585092994045684))
FUNCTION(C, sin, -TIMES_I(std::sinh(TIMES_I(a))))
FUNCTION(C, cos, std::cosh(TIMES_I(a)))
FUNCTION(C, tan, -TIMES_I(std::tanh(TIMES_I(a))))

template <class T> C polar(const T &length, const T &angle = T()) {
    return {length * ::cos(angle), length * ::sin(angle)};
}

// factor exp(x + iy), where exp(x) overflows and its products with the sine and cosine may not.
template <class T> C __rcuda_huge_exp(T factor, T x, T y) {
    T root = ::exp(x / 2);
    return std::polar(factor * root, y) * root;
}

// An infinite real part outweighs an angle that is unknown. The zeros on each axis stay zeros, whatever scales them.
#define HAS_NO_ANGLE !::isfinite(AI)
#define UNKNOWN (AI - AI)
#define SIGN ::copysign(T(1), AR)

template <class T> C exp(const C &a) {
    T length = ::exp(AR);
    if (AI == 0) return {length, AI};
    if (::isinf(AR) && HAS_NO_ANGLE) return AR < 0 ? C() : C(AR, UNKNOWN);
    return ::isinf(length) ? std::__rcuda_huge_exp(T(1), AR, AI) : std::polar(length, AI);
}

template <class T> C sinh(const C &a) {
    if (AI == 0) return {::sinh(AR), AI};
    if ((AR == 0 || ::isinf(AR)) && HAS_NO_ANGLE) return {AR, UNKNOWN};
    if (::isinf(::cosh(AR))) return std::__rcuda_huge_exp(SIGN / 2, SIGN * AR, SIGN * AI);
    return {::sinh(AR) * ::cos(AI), ::cosh(AR) * ::sin(AI)};
}

template <class T> C cosh(const C &a) {
    if (AI == 0) return {::cosh(AR), SIGN * AI};
    if (::isinf(AR) && HAS_NO_ANGLE) return {::fabs(AR), UNKNOWN};
    if (AR == 0 && HAS_NO_ANGLE) return {UNKNOWN, AR};
    if (::isinf(::cosh(AR))) return std::__rcuda_huge_exp(T(0.5), SIGN * AR, SIGN * AI);
    return {::cosh(AR) * ::cos(AI), ::sinh(AR) * ::sin(AI)};
}

// (h + it) / (1 + iht), with 1 - h^2 taken from cosh so that it does not cancel.
template <class T> C tanh(const C &a) {
    T h = ::tanh(AR), t = ::tan(AI), c = ::cosh(AR);
    if (AR == 0 || AI == 0) return {h, t};
    if (::isinf(AR) && HAS_NO_ANGLE) return {h, T()};
    return C(h * (1 + t * t), t / c / c) / (1 + h * t * h * t);
}

// Near the unit circle, the length would round away what its logarithm is made of.
template <class T> C log(const C &a) {
    T larger = ::fmax(::fabs(AR), ::fabs(AI)), smaller = larger == ::fabs(AR) ? AI : AR;
    if (!(larger > T(0.5) && larger < 2)) return {::log(std::abs(a)), std::arg(a)};
    return {::log1p(::fma(smaller, smaller, ::fma(larger, larger, T(-1)))) / 2, std::arg(a)};
}

template <class T> C sqrt(const C &a) {
    if (::isinf(AI)) return {::fabs(AI), AI};
    T larger = ::sqrt(std::abs(a) / 2 + ::fabs(AR) / 2), smaller = larger == 0 ? 0 : ::fabs(AI) / (2 * larger);
    return AR < 0 ? C(smaller, ::copysign(larger, AI)) : C(larger, ::copysign(smaller, AI));
}

template <class T> C pow(const C &a, const C &b) { return a == T() ? C(b == T()) : std::exp(b * std::log(a)); }
template <class T, class U, class = enable_if_t<__is_arithmetic(U)>> C pow(const C &a, const U &b) {
    return std::pow(a, C(b));
}
template <class T, class U, class = enable_if_t<__is_arithmetic(U)>> C pow(const U &a, const C &b) {
    return std::pow(C(a), b);
}

}
