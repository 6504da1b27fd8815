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

// The divisor is scaled first, so that its square neither overflows nor vanishes.
template <class T> constexpr C __rcuda_quotient(const C &a, const C &b) {
    T scale = (BR < T() ? -BR : BR) + (BI < T() ? -BI : BI);
    C unit = b / scale;
    return a / scale * std::conj(unit) / std::norm(unit);
}

OPERATOR(C, +, ({AR + BR, AI + BI}), ({AR + b, AI}), (b + a))
OPERATOR(C, -, ({AR - BR, AI - BI}), ({AR - b, AI}), ({a - BR, -BI}))
OPERATOR(C, *, ({AR * BR - AI * BI, AR * BI + AI * BR}), ({AR * b, AI * b}), (b * a))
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
FUNCTION(C, exp, AI == 0 ? C(::exp(AR), AI) : std::polar(::exp(AR), AI))
FUNCTION(C, log, {::log(std::abs(a)), std::arg(a)})
FUNCTION(C, log10, std::log(a) / T(2.302585092994045684))
FUNCTION(C, sinh, {::sinh(AR) * ::cos(AI), ::cosh(AR) * ::sin(AI)})
FUNCTION(C, cosh, {::cosh(AR) * ::cos(AI), ::sinh(AR) * ::sin(AI)})
FUNCTION(C, tanh, C(::tanh(AR), ::tan(AI)) / C(1, ::tanh(AR) * ::tan(AI)))
FUNCTION(C, sin, -TIMES_I(std::sinh(TIMES_I(a))))
FUNCTION(C, cos, std::cosh(TIMES_I(a)))
FUNCTION(C, tan, -TIMES_I(std::tanh(TIMES_I(a))))

template <class T> C polar(const T &length, const T &angle = T()) {
    return {length * ::cos(angle), length * ::sin(angle)};
}

template <class T> C sqrt(const C &a) {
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
