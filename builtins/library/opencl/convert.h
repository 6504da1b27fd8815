// Conversions that round or saturate, and the loads and stores of one lane.

#include "common.inc"

SPIRV(ocl_vload_half)
SPIRV(ocl_vstore_half_r)

namespace cl {

template <int mode, class T> T whole_number(T x) {
    if constexpr (mode == TO_EVEN) return rint(x);
    else if constexpr (mode == UPWARD) return ceil(x);
    else if constexpr (mode == DOWNWARD) return floor(x);
    else return x;
}

template <class To, class From> To saturated(From x) {
    if constexpr (__is_same(From, HALF)) {
        return saturated<To>((float)x);
    } else if constexpr (__is_floating_point(From)) {
        return x != x ? 0 : x >= (From)GREATEST(To) ? GREATEST(To) : x <= (From)LEAST(To) ? LEAST(To) : (To)x;
    } else {
        if constexpr (__is_signed(From) && (I64)LEAST(To) > (I64)LEAST(From)) x = max(x, (From)LEAST(To));
        if constexpr ((U64)GREATEST(To) < (U64)GREATEST(From)) x = min(x, (From)GREATEST(To));
        return x;
    }
}

// Rounds to nearest, and steps back if that went the wrong way.
template <class To, int mode, class From> To directed(From x) {
    To nearest = (To)x;
    bool is_above, is_below;
    if constexpr (__is_floating_point(From)) {
        is_above = nearest > x, is_below = nearest < x;
    } else {
        auto exact = nearest + 0.0f;
        decltype(exact) limit = 2.0f * (GREATEST(From) / 2 + 1);
        is_above = exact >= limit || saturated<From>(exact) > x;
        is_below = exact < -limit || saturated<From>(exact) < x;
    }
    bool is_negative = signbit(nearest);
    bool rounds_up = mode == UPWARD || (mode == TO_ZERO && is_negative);
    return (rounds_up ? is_below : is_above) ? neighbour(nearest, rounds_up != is_negative) : nearest;
}

template <class To, int mode, bool saturates, class From> To convert(From x) {
    if constexpr (__is_floating_point(To)) {
        if constexpr (mode == TO_EVEN || sizeof(To) > sizeof(From)) return (To)x;
        else return directed<To, mode>(x);
    } else {
        if constexpr (__is_floating_point(From)) x = whole_number<mode>(x);
        if constexpr (saturates) return saturated<To>(x);
        else return (To)x;
    }
}

template <int mode, class P> auto vload(SIZE index, P p) { return p[index]; }
template <int mode, class T, class P> void vstore(T x, SIZE index, P p) { p[index] = x; }

// A SPIR-V device may have no halves but in these two instructions.
template <int mode, class P> float vload_half(SIZE index, P p) {
    if (__rcuda_spirv) return __spirv_ocl_vload_half<float>(index, p);
    else return p[index];
}

template <int mode, class T, class P> void vstore_half(T x, SIZE index, P p) {
    if (__rcuda_spirv) __spirv_ocl_vstore_half_r<void>(x, index, p, mode);
    else p[index] = convert<HALF, mode, false>(x);
}

template <int mode, class P> float vloada_half(SIZE index, P p) { return vload_half<mode>(index, p); }
template <int mode, class T, class P> void vstorea_half(T x, SIZE index, P p) { vstore_half<mode>(x, index, p); }

}
