// <tuple>. A tuple can be a kernel's argument, so as on the host a `std::tuple` has its last element first.

#include "macros.inc"
#include "std/order.inc"

namespace std {

template <SIZE index, class T> struct __rcuda_slot {
    T value;
    constexpr __rcuda_slot() : value() {}
    template <class U> constexpr __rcuda_slot(int, U &&a) : value(FORWARD(U, a)) {}
};

// The leading `int` keeps these constructors from being taken for copy constructors.
template <bool is_reversed, SIZE index, class... T> struct __rcuda_slots {
    constexpr __rcuda_slots(int = 0) {}
};

#define FIRST __rcuda_slot<index, T>
#define REST(is_reversed) __rcuda_slots<is_reversed, index + 1, Rest...>
#define SLOTS(is_reversed, ...)                                                            \
    template <SIZE index, class T, class... Rest>                                          \
    struct __rcuda_slots<is_reversed, index, T, Rest...> : __VA_ARGS__ {                   \
        constexpr __rcuda_slots() {}                                                       \
        template <class U, class... More>                                                  \
        constexpr __rcuda_slots(int, U &&first, More &&...rest)                            \
            : FIRST(0, FORWARD(U, first)), REST(is_reversed)(0, FORWARD(More, rest)...) {} \
    };

SLOTS(false, FIRST, REST(false))
SLOTS(true, REST(true), FIRST)

template <class... T> struct tuple : __rcuda_slots<__rcuda_is_hosts<>, 0, T...> {
    typedef __rcuda_slots<__rcuda_is_hosts<>, 0, T...> __slots;

    constexpr tuple() {}
    template <class = void> constexpr tuple(const T &...values) : __slots(0, values...) {}
    template <class... U, class = enable_if_t<sizeof...(U) == sizeof...(T) && (__is_constructible(T, U &&) && ...)>>
    constexpr tuple(U &&...values) : __slots(0, FORWARD(U, values)...) {}
    template <class... U, class = enable_if_t<sizeof...(U) == sizeof...(T)>>
    constexpr tuple(const tuple<U...> &other) : tuple(index_sequence_for<T...>(), other, nullptr) {}
    template <class A, class B> constexpr tuple(const pair<A, B> &other) : __slots(0, other.first, other.second) {}

    template <class Other>
    constexpr auto operator=(const Other &other) -> enable_if_t<tuple_size<Other>::value == sizeof...(T), tuple &> {
        __assign(index_sequence_for<T...>(), other);
        return *this;
    }

  private:
    template <SIZE... i, class Other>
    constexpr tuple(index_sequence<i...>, const Other &other, decltype(nullptr)) : __slots(0, std::get<i>(other)...) {}
    template <SIZE... i, class Other> constexpr void __assign(index_sequence<i...>, const Other &other) {
        ((std::get<i>(*this) = std::get<i>(other)), ...);
    }
};

template <class... T> tuple(T...) -> tuple<T...>;

template <class... T> struct tuple_size<tuple<T...>> : integral_constant<SIZE, sizeof...(T)> {};
template <class T, class... Rest> struct tuple_element<0, tuple<T, Rest...>> { typedef T type; };
template <SIZE index, class T, class... Rest>
struct tuple_element<index, tuple<T, Rest...>> : tuple_element<index - 1, tuple<Rest...>> {};

#define GET(qualifier, reference)                                                                \
    template <SIZE index, class T>                                                               \
    constexpr qualifier T reference get(qualifier __rcuda_slot<index, T> reference a) noexcept { \
        return static_cast<qualifier T reference>(a.value);                                      \
    }                                                                                            \
    template <class T, SIZE index>                                                               \
    constexpr qualifier T reference get(qualifier __rcuda_slot<index, T> reference a) noexcept { \
        return static_cast<qualifier T reference>(a.value);                                      \
    }

EACH_REFERENCE(GET)

template <class... T> constexpr tuple<decay_t<T>...> make_tuple(T &&...values) { return {FORWARD(T, values)...}; }
template <class... T> constexpr tuple<T &...> tie(T &...places) noexcept { return {places...}; }
template <class... T> constexpr tuple<T &&...> forward_as_tuple(T &&...values) noexcept {
    return {FORWARD(T, values)...};
}

struct __rcuda_ignore {
    template <class T> constexpr const __rcuda_ignore &operator=(const T &) const { return *this; }
};
constexpr __rcuda_ignore ignore{};

template <class F, class Tuple, SIZE... i>
constexpr decltype(auto) __rcuda_apply(F &&f, Tuple &&t, index_sequence<i...>) {
    return FORWARD(F, f)(std::get<i>(FORWARD(Tuple, t))...);
}

template <class F, class Tuple> constexpr decltype(auto) apply(F &&f, Tuple &&t) {
    return std::__rcuda_apply(FORWARD(F, f), FORWARD(Tuple, t),
                              make_index_sequence<tuple_size<remove_cvref_t<Tuple>>::value>());
}

template <class A, class B, SIZE... i, SIZE... j>
constexpr tuple<tuple_element_t<i, A>..., tuple_element_t<j, B>...> __rcuda_join(const A &a, const B &b,
                                                                                 index_sequence<i...>,
                                                                                 index_sequence<j...>) {
    return {std::get<i>(a)..., std::get<j>(b)...};
}

template <class A = tuple<>, class B = tuple<>, class... Rest>
constexpr auto tuple_cat(const A &a = {}, const B &b = {}, const Rest &...rest) {
    auto both = std::__rcuda_join(a, b, make_index_sequence<tuple_size_v<A>>(), make_index_sequence<tuple_size_v<B>>());
    if constexpr (sizeof...(Rest) == 0) return both;
    else return std::tuple_cat(both, rest...);
}

template <class A, class B, SIZE... i> constexpr bool __rcuda_equal(const A &a, const B &b, index_sequence<i...>) {
    return ((std::get<i>(a) == std::get<i>(b)) && ...);
}

// The first elements that differ decide.
template <class A, class B, SIZE... i> constexpr bool __rcuda_less(const A &a, const B &b, index_sequence<i...>) {
    bool less = false;
    (void)(((less = std::get<i>(a) < std::get<i>(b)) || std::get<i>(b) < std::get<i>(a)) || ...);
    return less;
}

ORDER((class... T, class... U), (tuple<T...>), (tuple<U...>), std::__rcuda_equal(a, b, index_sequence_for<T...>()),
      std::__rcuda_less(a, b, index_sequence_for<T...>()))

}
