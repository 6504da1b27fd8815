// <array>

#include "macros.inc"
#include "std/order.inc"

namespace std {

#define ACCESSORS(qualifier)                                                               \
    constexpr qualifier T &operator[](SIZE i) qualifier noexcept { return __elements[i]; } \
    constexpr qualifier T &at(SIZE i) qualifier {                                          \
        if (i >= count) __builtin_trap();                                                  \
        return __elements[i];                                                              \
    }                                                                                      \
    constexpr qualifier T &front() qualifier noexcept { return __elements[0]; }            \
    constexpr qualifier T &back() qualifier noexcept { return __elements[count - 1]; }     \
    constexpr qualifier T *data() qualifier noexcept { return __elements; }                \
    constexpr qualifier T *begin() qualifier noexcept { return data(); }                   \
    constexpr qualifier T *end() qualifier noexcept { return data() + count; }

// An empty array takes one byte on the host, and the room of one element in NVIDIA's library.
template <class T, SIZE count> struct __rcuda_elements { typedef T type[count]; };
template <class T> struct __rcuda_elements<T, 0> {
    typedef conditional_t<__rcuda_is_hosts<>, char, T> Room;
    struct type {
        alignas(Room) char __bytes[sizeof(Room)];
        constexpr operator T *() const { return nullptr; }
    };
};

template <class T, SIZE count> struct array {
    typedef T value_type;
    typedef SIZE size_type;
    typedef long difference_type;
    typedef T &reference;
    typedef const T &const_reference;
    typedef T *pointer;
    typedef const T *const_pointer;
    typedef T *iterator;
    typedef const T *const_iterator;

    typename __rcuda_elements<T, count>::type __elements;

    ACCESSORS()
    ACCESSORS(const)
    constexpr const T *cbegin() const noexcept { return begin(); }
    constexpr const T *cend() const noexcept { return end(); }
    static constexpr SIZE size() noexcept { return count; }
    static constexpr SIZE max_size() noexcept { return count; }
    static constexpr bool empty() noexcept { return count == 0; }
    constexpr void swap(array &other) { std::swap(*this, other); }
    constexpr void fill(const T &value) {
        for (T &element : *this) element = value;
    }
};

template <class T, class... Rest> array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

template <class T, SIZE count> constexpr bool __rcuda_equal(const array<T, count> &a, const array<T, count> &b) {
    for (SIZE i = 0; i < count; i++)
        if (!(a[i] == b[i])) return false;
    return true;
}

template <class T, SIZE count> constexpr bool __rcuda_less(const array<T, count> &a, const array<T, count> &b) {
    for (SIZE i = 0; i < count; i++)
        if (a[i] < b[i] || b[i] < a[i]) return a[i] < b[i];
    return false;
}

ORDER((class T, SIZE count), (array<T, count>), (array<T, count>), std::__rcuda_equal(a, b), std::__rcuda_less(a, b))

template <class T, SIZE count> struct tuple_size<array<T, count>> : integral_constant<SIZE, count> {};
template <SIZE index, class T, SIZE count> struct tuple_element<index, array<T, count>> { typedef T type; };

#define GET(qualifier, reference)                                                         \
    template <SIZE index, class T, SIZE count>                                            \
    constexpr qualifier T reference get(qualifier array<T, count> reference a) noexcept { \
        static_assert(index < count, "the index is outside the array");                   \
        return static_cast<qualifier T reference>(a[index]);                              \
    }

EACH_REFERENCE(GET)

}
