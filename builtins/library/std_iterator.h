// <iterator>: ranges' ends, and the traits and steps of random-access iterators.

#include "macros.inc"

namespace std {

#define RANGE(name, Result, of_array)                                                             \
    template <class C> constexpr auto name(C &c) -> decltype(c.name()) { return c.name(); }       \
    template <class C> constexpr auto name(const C &c) -> decltype(c.name()) { return c.name(); } \
    template <class T, SIZE count> constexpr Result name(T (&a)[count]) noexcept { return of_array; }

RANGE(begin, T *, a)
RANGE(end, T *, a + count)
RANGE(data, T *, a)
RANGE(size, SIZE, count)

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <class I> struct iterator_traits {
    typedef typename I::value_type value_type;
    typedef typename I::difference_type difference_type;
    typedef typename I::pointer pointer;
    typedef typename I::reference reference;
    typedef typename I::iterator_category iterator_category;
};

template <class T> struct iterator_traits<T *> {
    typedef remove_cv_t<T> value_type;
    typedef long difference_type;
    typedef T *pointer;
    typedef T &reference;
    typedef random_access_iterator_tag iterator_category;
};

template <class I> constexpr auto distance(I first, I last) { return last - first; }
template <class I> constexpr void advance(I &i, long steps) { i += steps; }
template <class I> constexpr I next(I i, long steps = 1) { return i + steps; }
template <class I> constexpr I prev(I i, long steps = 1) { return i - steps; }

}
