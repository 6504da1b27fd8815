// <utility> and <initializer_list>, and the few other things that nvcc gives without an include.

#include "../macros.inc"
#include "order.inc"

namespace std {

template <class T> class initializer_list {
    const T *first;
    SIZE count;

  public:
    typedef T value_type;
    typedef const T &reference;
    typedef const T &const_reference;
    typedef SIZE size_type;
    typedef const T *iterator;
    typedef const T *const_iterator;

    constexpr initializer_list() noexcept : first(nullptr), count(0) {}
    constexpr SIZE size() const noexcept { return count; }
    constexpr const T *begin() const noexcept { return first; }
    constexpr const T *end() const noexcept { return first + count; }
};

template <class T> constexpr remove_reference_t<T> &&move(T &&a) noexcept {
    return static_cast<remove_reference_t<T> &&>(a);
}
template <class T> constexpr T &&forward(remove_reference_t<T> &a) noexcept { return static_cast<T &&>(a); }
template <class T> constexpr T &&forward(remove_reference_t<T> &&a) noexcept { return static_cast<T &&>(a); }
template <class T> constexpr const T &as_const(T &a) noexcept { return a; }
template <class T> constexpr T *addressof(T &a) noexcept { return __builtin_addressof(a); }

template <class T, class U = T> constexpr T exchange(T &place, U &&value) {
    T before = static_cast<T &&>(place);
    place = static_cast<U &&>(value);
    return before;
}

template <class T> constexpr void swap(T &a, T &b) { b = std::exchange(a, static_cast<T &&>(b)); }
template <class T, SIZE count> constexpr void swap(T (&a)[count], T (&b)[count]) {
    for (SIZE i = 0; i < count; i++) swap(a[i], b[i]);
}

template <class T, T... values> struct integer_sequence {
    typedef T value_type;
    static constexpr SIZE size() noexcept { return sizeof...(values); }
};

template <class T, T count> struct __rcuda_counting { typedef integer_sequence<T, __integer_pack(count)...> type; };
template <class T, T count> using make_integer_sequence = typename __rcuda_counting<T, count>::type;
template <SIZE... values> using index_sequence = integer_sequence<SIZE, values...>;
template <SIZE count> using make_index_sequence = make_integer_sequence<SIZE, count>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;

template <class T> struct tuple_size;
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <class T> constexpr SIZE tuple_size_v = tuple_size<T>::value;
template <SIZE index, class T> struct tuple_element;
template <SIZE index, class T> using tuple_element_t = typename tuple_element<index, T>::type;
template <SIZE index, class T> struct tuple_element<index, const T> { typedef const tuple_element_t<index, T> type; };

template <class A, class B> struct pair {
    typedef A first_type;
    typedef B second_type;
    A first;
    B second;

    constexpr pair() : first(), second() {}
    constexpr pair(const A &a, const B &b) : first(a), second(b) {}
    template <class C, class D, class = enable_if_t<__is_constructible(A, C &&) && __is_constructible(B, D &&)>>
    constexpr pair(C &&a, D &&b) : first(static_cast<C &&>(a)), second(static_cast<D &&>(b)) {}
    template <class C, class D> constexpr pair(const pair<C, D> &other) : first(other.first), second(other.second) {}
    constexpr void swap(pair &other) { std::swap(*this, other); }
};

template <class A, class B> pair(A, B) -> pair<A, B>;

template <class A, class B> constexpr pair<decay_t<A>, decay_t<B>> make_pair(A &&a, B &&b) {
    return pair<decay_t<A>, decay_t<B>>(static_cast<A &&>(a), static_cast<B &&>(b));
}

ORDER((class A, class B), (pair<A, B>), (pair<A, B>), a.first == b.first && a.second == b.second,
      a.first < b.first || (!(b.first < a.first) && a.second < b.second))

template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<SIZE, 2> {};
template <SIZE index, class A, class B> struct tuple_element<index, pair<A, B>> : conditional<index == 0, A, B> {};

#define GET(qualifier, reference)                                                                                  \
    template <SIZE index, class A, class B>                                                                        \
    constexpr qualifier conditional_t<index == 0, A, B> reference get(qualifier pair<A, B> reference p) noexcept { \
        if constexpr (index == 0) return static_cast<qualifier A reference>(p.first);                              \
        else return static_cast<qualifier B reference>(p.second);                                                  \
    }

EACH_REFERENCE(GET)

#define EXTREME(name, second_wins, second_wins_by)                                                     \
    template <class T> constexpr const T &name(const T &a, const T &b) { return second_wins ? b : a; } \
    template <class T, class Less> constexpr const T &name(const T &a, const T &b, Less less) {        \
        return second_wins_by ? b : a;                                                                 \
    }                                                                                                  \
    template <class T> constexpr T name(initializer_list<T> values) {                                  \
        T best = *values.begin();                                                                      \
        for (const T &value : values) best = std::name(best, value);                                   \
        return best;                                                                                   \
    }

EXTREME(min, b < a, less(b, a))
EXTREME(max, a < b, less(a, b))

}

// All of `std` is also declared in `cuda::std`. This tells the two apart, where NVIDIA lays a class out differently.
namespace std {
template <class = void> constexpr bool __rcuda_is_hosts = true;
}

module cuda_std {
namespace cuda::std {
template <> constexpr bool __rcuda_is_hosts<void> = false;
}
}

module std_byte {
namespace std {
enum class byte : U8 {};

template <class T> constexpr T to_integer(byte a) noexcept { return (T)a; }
constexpr byte operator~(byte a) noexcept { return (byte)(U8)~(U32)a; }

#define BYTE_OPERATOR(op, Right)                                                                  \
    constexpr byte operator op(byte a, Right b) noexcept { return (byte)(U8)((U32)a op (U32)b); } \
    constexpr byte &operator op##=(byte &a, Right b) noexcept { return a = a op b; }

BYTE_OPERATOR(&, byte)
BYTE_OPERATOR(|, byte)
BYTE_OPERATOR(^, byte)
BYTE_OPERATOR(<<, int)
BYTE_OPERATOR(>>, int)
}
}
