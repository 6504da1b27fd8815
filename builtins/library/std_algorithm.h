// The searches, copies and sums of <algorithm> and <numeric> that make sense within one thread, and <bit>.

#include "macros.inc"

#define EACH for (; first != last; ++first)

namespace std {

template <class T> constexpr const T &clamp(const T &a, const T &low, const T &high) {
    return a < low ? low : high < a ? high : a;
}

template <class T> constexpr pair<const T &, const T &> minmax(const T &a, const T &b) {
    return {b < a ? b : a, b < a ? a : b};
}

template <class I, class F> constexpr F for_each(I first, I last, F f) {
    EACH f(*first);
    return f;
}

template <class I, class Test> constexpr I find_if(I first, I last, Test test) {
    EACH if (test(*first)) break;
    return first;
}

template <class I, class T> constexpr I find(I first, I last, const T &value) {
    return std::find_if(first, last, [&](auto &&a) { return a == value; });
}

template <class I, class Test> constexpr bool any_of(I first, I last, Test test) {
    return std::find_if(first, last, test) != last;
}
template <class I, class Test> constexpr bool none_of(I first, I last, Test test) {
    return !std::any_of(first, last, test);
}
template <class I, class Test> constexpr bool all_of(I first, I last, Test test) {
    return std::none_of(first, last, [&](auto &&a) { return !test(a); });
}

template <class I, class Test> constexpr long count_if(I first, I last, Test test) {
    long found = 0;
    EACH found += test(*first) ? 1 : 0;
    return found;
}

template <class I, class T> constexpr long count(I first, I last, const T &value) {
    return std::count_if(first, last, [&](auto &&a) { return a == value; });
}

template <class I, class J> constexpr bool equal(I first, I last, J other) {
    EACH if (!(*first == *other++)) return false;
    return true;
}

template <class I, class O, class F> constexpr O transform(I first, I last, O out, F f) {
    EACH *out++ = f(*first);
    return out;
}

template <class I, class J, class O, class F> constexpr O transform(I first, I last, J other, O out, F f) {
    EACH *out++ = f(*first, *other++);
    return out;
}

template <class I, class O> constexpr O copy(I first, I last, O out) {
    EACH *out++ = *first;
    return out;
}

template <class I, class T> constexpr void fill(I first, I last, const T &value) { EACH *first = value; }
template <class I, class N, class O> constexpr O copy_n(I first, N n, O out) {
    return std::copy(first, first + n, out);
}
template <class I, class N, class T> constexpr I fill_n(I first, N n, const T &value) {
    for (; n > 0; --n) *first++ = value;
    return first;
}

template <class I> constexpr void reverse(I first, I last) {
    for (; first != last && first != --last; ++first) swap(*first, *last);
}

// These take an order, which defaults to `<`.
struct __rcuda_less_than {
    template <class A, class B> constexpr bool operator()(const A &a, const B &b) const { return a < b; }
};

#define LESS class Less = __rcuda_less_than

#define EXTREME(name, better)                                                        \
    template <class I, LESS> constexpr I name(I first, I last, Less less = Less()) { \
        I best = first;                                                              \
        EACH if (better) best = first;                                               \
        return best;                                                                 \
    }

EXTREME(min_element, less(*first, *best))
EXTREME(max_element, less(*best, *first))

#define BOUND(name, is_before)                                                                                \
    template <class I, class T, LESS> constexpr I name(I first, I last, const T &value, Less less = Less()) { \
        while (first != last) {                                                                               \
            I middle = first + (last - first) / 2;                                                            \
            if (is_before) first = middle + 1;                                                                \
            else last = middle;                                                                               \
        }                                                                                                     \
        return first;                                                                                         \
    }

BOUND(lower_bound, less(*middle, value))
BOUND(upper_bound, !less(value, *middle))

module std_numeric {

template <class I, class T, class Combine> constexpr T accumulate(I first, I last, T total, Combine combine) {
    EACH total = combine(total, *first);
    return total;
}

template <class I, class T> constexpr T accumulate(I first, I last, T total) {
    EACH total = total + *first;
    return total;
}

template <class I, class J, class T> constexpr T inner_product(I first, I last, J other, T total) {
    EACH total = total + *first * *other++;
    return total;
}

template <class I, class T> constexpr void iota(I first, I last, T value) { EACH *first = value++; }

// A negative operand is widened before it is negated.
#define MAGNITUDE(a) (a < 0 ? -(common_type_t<A, B>)a : a)

template <class A, class B> constexpr common_type_t<A, B> gcd(A a, B b) {
    common_type_t<A, B> x = MAGNITUDE(a), y = MAGNITUDE(b);
    while (y != 0) x = std::exchange(y, x % y);
    return x;
}

template <class A, class B> constexpr common_type_t<A, B> lcm(A a, B b) {
    return a == 0 || b == 0 ? 0 : MAGNITUDE(a) / std::gcd(a, b) * MAGNITUDE(b);
}

}

module std_bit {

#define WIDTH (int)(sizeof(T) * 8)

template <class To, class From> constexpr To bit_cast(const From &a) noexcept { return BITS(To, a); }
template <class T> constexpr int popcount(T a) noexcept {
    return sizeof(T) > 4 ? __builtin_popcountll(a) : __builtin_popcount(a);
}
template <class T> constexpr int countl_zero(T a) noexcept { return __builtin_clzg(a, WIDTH); }
template <class T> constexpr int countr_zero(T a) noexcept { return __builtin_ctzg(a, WIDTH); }
template <class T> constexpr int countl_one(T a) noexcept { return std::countl_zero((T)~a); }
template <class T> constexpr int countr_one(T a) noexcept { return std::countr_zero((T)~a); }
template <class T> constexpr int bit_width(T a) noexcept { return WIDTH - std::countl_zero(a); }
template <class T> constexpr bool has_single_bit(T a) noexcept { return std::popcount(a) == 1; }
template <class T> constexpr T bit_floor(T a) noexcept { return a == 0 ? 0 : (T)1 << (std::bit_width(a) - 1); }
template <class T> constexpr T bit_ceil(T a) noexcept { return a <= 1 ? 1 : (T)1 << std::bit_width((T)(a - 1)); }
template <class T> constexpr T rotl(T a, int steps) noexcept {
    return a << (steps & (WIDTH - 1)) | a >> (-steps & (WIDTH - 1));
}
template <class T> constexpr T rotr(T a, int steps) noexcept { return std::rotl(a, -steps); }

}

}
