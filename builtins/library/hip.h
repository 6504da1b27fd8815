// What HIP adds to CUDA, apart from its warps and atomics, which stand beside CUDA's.

#include "macros.inc"

typedef cudaError_t hipError_t;
typedef cudaStream_t hipStream_t;
typedef cudaEvent_t hipEvent_t;
typedef cudaTextureObject_t hipTextureObject_t;
typedef cudaSurfaceObject_t hipSurfaceObject_t;
typedef cudaPitchedPtr hipPitchedPtr;
typedef cudaExtent hipExtent;

U32 __lane_id() { return __rcuda_lane(); }
U32 __fns32(U32 mask, U32 base, int offset) { return __fns(mask, base, offset); }
U64 __lanemask_lt() { return (1ull << __lane_id()) - 1; }
U64 __lanemask_eq() { return 1ull << __lane_id(); }
U64 __lanemask_gt() { return -2ull << __lane_id(); }
U64 __ballot64(int predicate) { return __ballot(predicate); }

template <class T> T __ldg(const T *address) { return *address; }

// HIP's vectors have operators, which work on each element. A scalar operand stands for a vector of itself.
template <class V> struct __rcuda_hip_vector {};

#define FAMILY(name) VECTOR_TYPE(name, 1) VECTOR_TYPE(name, 2) VECTOR_TYPE(name, 3) VECTOR_TYPE(name, 4)
#define VECTOR_TYPE(name, n)                         \
    template <> struct __rcuda_hip_vector<name##n> { \
        typedef name##n type;                        \
        typedef decltype(name##n::x) element;        \
    };

FAMILY(char) FAMILY(uchar) FAMILY(short) FAMILY(ushort) FAMILY(int) FAMILY(uint)
FAMILY(long) FAMILY(ulong) FAMILY(longlong) FAMILY(ulonglong) FAMILY(float) FAMILY(double)

#define SAME typename __rcuda_hip_vector<V>::type
#define ELEMENT typename __rcuda_hip_vector<V>::element
#define EACH(statement)                                      \
    statement(x);                                            \
    if constexpr (sizeof(V) > sizeof(a.x)) statement(y);     \
    if constexpr (sizeof(V) > 2 * sizeof(a.x)) statement(z); \
    if constexpr (sizeof(V) > 3 * sizeof(a.x)) statement(w)

#define COMBINE(i) a.i = f(a.i, b.i)
template <class V, class F> V __rcuda_combine(V a, V b, F f) {
    EACH(COMBINE);
    return a;
}

#define FILL(i) a.i = value
template <class V> V __rcuda_splat(ELEMENT value) {
    V a;
    EACH(FILL);
    return a;
}

#define OPERATOR(op)                                                                                \
    template <class V> SAME operator op(const V &a, const V &b) {                                   \
        return __rcuda_combine(a, b, [](ELEMENT x, ELEMENT y) { return x op y; });                  \
    }                                                                                               \
    template <class V> SAME operator op(const V &a, ELEMENT b) { return a op __rcuda_splat<V>(b); } \
    template <class V> SAME operator op(ELEMENT a, const V &b) { return __rcuda_splat<V>(a) op b; } \
    template <class V, class U> SAME &operator op##=(V &a, const U &b) { return a = a op b; }

OPERATOR(+) OPERATOR(-) OPERATOR(*) OPERATOR(/) OPERATOR(%)
OPERATOR(&) OPERATOR(|) OPERATOR(^) OPERATOR(<<) OPERATOR(>>)

template <class V> SAME operator-(const V &a) { return __rcuda_combine(a, a, [](ELEMENT x, ELEMENT) { return -x; }); }
template <class V> SAME operator~(const V &a) { return a ^ -1; }

#define COMPARE(i) equal &= a.i == b.i
template <class V, class = SAME> bool operator==(const V &a, const V &b) {
    bool equal = true;
    EACH(COMPARE);
    return equal;
}

template <class V, class = SAME> bool operator!=(const V &a, const V &b) { return !(a == b); }
