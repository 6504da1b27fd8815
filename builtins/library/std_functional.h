// <functional>: the operators as objects.

#include "macros.inc"

namespace std {

#define BINARY(name, Result, op)                                                                               \
    template <class T = void> struct name {                                                                    \
        constexpr Result operator()(const T &a, const T &b) const { return a op b; }                           \
    };                                                                                                         \
    template <> struct name<void> {                                                                            \
        template <class A, class B> constexpr auto operator()(const A &a, const B &b) const { return a op b; } \
    };

#define UNARY(name, Result, op)                                                         \
    template <class T = void> struct name {                                             \
        constexpr Result operator()(const T &a) const { return op a; }                  \
    };                                                                                  \
    template <> struct name<void> {                                                     \
        template <class A> constexpr auto operator()(const A &a) const { return op a; } \
    };

BINARY(plus, T, +)
BINARY(minus, T, -)
BINARY(multiplies, T, *)
BINARY(divides, T, /)
BINARY(modulus, T, %)
BINARY(bit_and, T, &)
BINARY(bit_or, T, |)
BINARY(bit_xor, T, ^)
BINARY(equal_to, bool, ==)
BINARY(not_equal_to, bool, !=)
BINARY(less, bool, <)
BINARY(less_equal, bool, <=)
BINARY(greater, bool, >)
BINARY(greater_equal, bool, >=)
BINARY(logical_and, bool, &&)
BINARY(logical_or, bool, ||)
UNARY(negate, T, -)
UNARY(bit_not, T, ~)
UNARY(logical_not, bool, !)

struct identity {
    template <class T> constexpr T &&operator()(T &&a) const noexcept { return static_cast<T &&>(a); }
};

template <class F, class... A> constexpr __rcuda_call<F, A...> invoke(F &&f, A &&...arguments) {
    return std::__rcuda_invoke(static_cast<F &&>(f), static_cast<A &&>(arguments)...);
}

}

module cuda_functional {
namespace cuda {

#define EXTREME(name, second_wins)                                                            \
    template <class T = void> struct name {                                                   \
        constexpr T operator()(const T &a, const T &b) const { return second_wins ? b : a; }  \
    };                                                                                        \
    template <> struct name<void> {                                                           \
        template <class A, class B> constexpr auto operator()(const A &a, const B &b) const { \
            return second_wins ? b : a;                                                       \
        }                                                                                     \
    };

EXTREME(minimum, b < a)
EXTREME(maximum, a < b)

template <class A, class B> constexpr auto ceil_div(A a, B b) { return a / b + (a % b != 0); }
template <class A, class B> constexpr auto round_up(A a, B b) { return cuda::ceil_div(a, b) * b; }
template <class A, class B> constexpr auto round_down(A a, B b) { return a / b * b; }

}
}
