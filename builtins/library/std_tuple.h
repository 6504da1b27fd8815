// <tuple>. A tuple can be a kernel's argument, so as on the host a `std::tuple` has its last element first.

#include "macros.inc"
#include "std/order.inc"

namespace std {

// An empty class takes no room, unless it is a tuple, whose own slots would then be ambiguous.
template <class T> constexpr bool __rcuda_takes_no_room = __is_empty(T) && !__is_final(T);
template <class T, class... Rest> constexpr bool __rcuda_takes_no_room<tuple<T, Rest...>> = false;

// The leading `int` keeps these constructors from being taken for copy constructors.
template <SIZE index, class T, bool = __rcuda_takes_no_room<T>> struct __rcuda_slot {
    T __value;
    constexpr __rcuda_slot() : __value() {}
    template <class U> constexpr __rcuda_slot(int, U &&a) : __value(FORWARD(U, a)) {}
    constexpr T &__get() { return __value; }
    constexpr const T &__get() const { return __value; }
};

template <SIZE index, class T> struct __rcuda_slot<index, T, true> : private remove_cv_t<T> {
    constexpr __rcuda_slot() {}
    template <class U> constexpr __rcuda_slot(int, U &&a) : remove_cv_t<T>(FORWARD(U, a)) {}
    constexpr T &__get() { return *this; }
    constexpr const T &__get() const { return *this; }
};

// The host's layout: the other elements, as a class of their own, and then the first.
template <SIZE index, class... T> struct __rcuda_nested_slots {
    constexpr __rcuda_nested_slots(int = 0) {}
};

// An empty base below the last element would displace a nested tuple, which has the same base.
template <SIZE index, class T> struct __rcuda_nested_slots<index, T> : __rcuda_slot<index, T> {
    constexpr __rcuda_nested_slots() {}
    template <class U> constexpr __rcuda_nested_slots(int, U &&last) : __rcuda_slot<index, T>(0, FORWARD(U, last)) {}
};

#define REST __rcuda_nested_slots<index + 1, Next, Rest...>

template <SIZE index, class T, class Next, class... Rest>
struct __rcuda_nested_slots<index, T, Next, Rest...> : REST, __rcuda_slot<index, T> {
    constexpr __rcuda_nested_slots() {}
    template <class U, class... More>
    constexpr __rcuda_nested_slots(int, U &&first, More &&...rest)
        : REST(0, FORWARD(More, rest)...), __rcuda_slot<index, T>(0, FORWARD(U, first)) {}
};

// NVIDIA's layout: each element in turn.
template <class Indices, class... T> struct __rcuda_flat_slots;
template <SIZE... i, class... T> struct __rcuda_flat_slots<index_sequence<i...>, T...> : __rcuda_slot<i, T>... {
    constexpr __rcuda_flat_slots() {}
    template <class... U>
    constexpr __rcuda_flat_slots(int, U &&...values) : __rcuda_slot<i, T>(0, FORWARD(U, values))... {}
};

#define SLOTS \
    conditional_t<__rcuda_is_hosts<>, __rcuda_nested_slots<0, T...>, __rcuda_flat_slots<index_sequence_for<T...>, T...>>

template <class... T> struct tuple : SLOTS {
    typedef SLOTS __slots;

    constexpr tuple() {}
    template <class = void> constexpr tuple(const T &...values) : __slots(0, values...) {}
    template <class... U, class = enable_if_t<sizeof...(U) == sizeof...(T) && (__is_constructible(T, U &&) && ...)>>
    constexpr tuple(U &&...values) : __slots(0, FORWARD(U, values)...) {}
    template <class... U, class = enable_if_t<sizeof...(U) == sizeof...(T)>>
    constexpr tuple(const tuple<U...> &other) : tuple(index_sequence_for<T...>(), other, nullptr) {}
    template <class A, class B> constexpr tuple(const pair<A, B> &other) : __slots(0, other.first, other.second) {}

    template <class Other>
    constexpr auto operator=(Other &&other) -> enable_if_t<tuple_size<decay_t<Other>>::value == sizeof...(T), tuple &> {
        __assign(index_sequence_for<T...>(), FORWARD(Other, other));
        return *this;
    }

  private:
    template <SIZE... i, class Other>
    constexpr tuple(index_sequence<i...>, const Other &other, decltype(nullptr)) : __slots(0, std::get<i>(other)...) {}
    template <SIZE... i, class Other> constexpr void __assign(index_sequence<i...>, Other &&other) {
        ((std::get<i>(*this) = std::get<i>(FORWARD(Other, other))), ...);
    }
};

template <class... T> tuple(T...) -> tuple<T...>;

template <class... T> struct tuple_size<tuple<T...>> : integral_constant<SIZE, sizeof...(T)> {};
template <class T, class... Rest> struct tuple_element<0, tuple<T, Rest...>> { typedef T type; };
template <SIZE index, class T, class... Rest>
struct tuple_element<index, tuple<T, Rest...>> : tuple_element<index - 1, tuple<Rest...>> {};

#define GET_BY(first, second, qualifier, reference)                                                        \
    template <first, second, bool is_empty>                                                                \
    constexpr qualifier T reference get(qualifier __rcuda_slot<index, T, is_empty> reference a) noexcept { \
        return static_cast<qualifier T reference>(a.__get());                                              \
    }
#define GET(...) GET_BY(SIZE index, class T, __VA_ARGS__) GET_BY(class T, SIZE index, __VA_ARGS__)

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
