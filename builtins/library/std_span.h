// <span>

#include "macros.inc"

namespace std {

constexpr SIZE dynamic_extent = ~(SIZE)0;

// Only a dynamic span stores its length.
template <class T, SIZE extent> struct __rcuda_view {
    T *__first;
    constexpr __rcuda_view(T *first, SIZE) : __first(first) {}
    constexpr SIZE size() const noexcept { return extent; }
};

template <class T> struct __rcuda_view<T, dynamic_extent> {
    T *__first;
    SIZE __count;
    constexpr __rcuda_view(T *first, SIZE count) : __first(first), __count(count) {}
    constexpr SIZE size() const noexcept { return __count; }
};

template <class T, SIZE length = dynamic_extent> struct span : __rcuda_view<T, length> {
    typedef T element_type;
    typedef remove_cv_t<T> value_type;
    typedef SIZE size_type;
    typedef long difference_type;
    typedef T *pointer;
    typedef T &reference;
    typedef T *iterator;
    static constexpr SIZE extent = length;

    constexpr span() noexcept : span(nullptr, SIZE()) {}
    constexpr span(T *first, SIZE count) : __rcuda_view<T, length>(first, count) {}
    template <class End> constexpr span(T *first, End *last) : span(first, last - first) {}
    template <SIZE count> constexpr span(T (&all)[count]) noexcept : span(all, count) {}
    template <class Range, class = enable_if_t<__is_convertible(decltype(std::declval<Range &>().data()), T *)>>
    constexpr span(Range &&all) : span(all.data(), all.size()) {}

    constexpr T *data() const noexcept { return this->__first; }
    constexpr T *begin() const noexcept { return data(); }
    constexpr T *end() const noexcept { return data() + this->size(); }
    constexpr T &operator[](SIZE i) const { return data()[i]; }
    constexpr T &front() const { return *begin(); }
    constexpr T &back() const { return end()[-1]; }
    constexpr SIZE size_bytes() const noexcept { return this->size() * sizeof(T); }
    constexpr bool empty() const noexcept { return this->size() == 0; }
    constexpr span<T> first(SIZE count) const { return {data(), count}; }
    constexpr span<T> last(SIZE count) const { return {end() - count, count}; }
    constexpr span<T> subspan(SIZE start, SIZE count = dynamic_extent) const {
        return {data() + start, count == dynamic_extent ? this->size() - start : count};
    }
    template <SIZE count> constexpr span<T, count> first() const { return first(count); }
    template <SIZE count> constexpr span<T, count> last() const { return last(count); }
};

template <class T, class End> span(T *, End) -> span<T>;
template <class T, SIZE count> span(T (&)[count]) -> span<T, count>;
template <class T, SIZE count> span(array<T, count> &) -> span<T, count>;
template <class T, SIZE count> span(const array<T, count> &) -> span<const T, count>;

}
