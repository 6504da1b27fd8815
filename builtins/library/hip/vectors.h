// HIP's vectors, which unlike CUDA's are instances of one template, with constructors and operators.

#include "../macros.inc"

#define VECTOR_OF HIP_vector_type<T, N>
#define EACH(statement)                \
    statement(x);                      \
    if constexpr (N > 1) statement(y); \
    if constexpr (N > 2) statement(z); \
    if constexpr (N > 3) statement(w)

template <class T, U32 N> struct HIP_vector_type;

#define FROM_OTHER(i) i = (T)other.i
#define MEMBERS(count, ...)                                                               \
    typedef T value_type;                                                                 \
    HIP_vector_type() = default;                                                          \
    template <class U> explicit HIP_vector_type(const HIP_vector_type<U, count> &other) { \
        constexpr U32 N = count;                                                          \
        EACH(FROM_OTHER);                                                                 \
    }                                                                                     \
    constexpr explicit HIP_vector_type(T all) : __VA_ARGS__ {}                            \
    T &operator[](SIZE index) { return (&x)[index]; }                                     \
    const T &operator[](SIZE index) const { return (&x)[index]; }

// `data` holds the same elements as one of the compiler's own vectors, which AMD's builtins take.
#define ELEMENTS(count, ...)                                       \
    typedef T Native_vec_ __attribute__((ext_vector_type(count))); \
    union {                                                        \
        struct { T __VA_ARGS__; };                                 \
        Native_vec_ data;                                          \
    };

template <class T> struct HIP_vector_type<T, 1> {
    T x;
    MEMBERS(1, x(all))
};

template <class T> struct HIP_vector_type<T, 2> {
    ELEMENTS(2, x, y)
    MEMBERS(2, x(all), y(all))
    template <class X, class Y> constexpr HIP_vector_type(X x, Y y) : x((T)x), y((T)y) {}
};

template <class T> struct HIP_vector_type<T, 3> {
    T x, y, z;
    MEMBERS(3, x(all), y(all), z(all))
    template <class X, class Y, class Z> constexpr HIP_vector_type(X x, Y y, Z z) : x((T)x), y((T)y), z((T)z) {}
};

template <class T> struct HIP_vector_type<T, 4> {
    ELEMENTS(4, x, y, z, w)
    MEMBERS(4, x(all), y(all), z(all), w(all))
    template <class X, class Y, class Z, class W>
    constexpr HIP_vector_type(X x, Y y, Z z, W w) : x((T)x), y((T)y), z((T)z), w((T)w) {}
};

#define FAMILY(name, T)                    \
    typedef HIP_vector_type<T, 1> name##1; \
    typedef HIP_vector_type<T, 2> name##2; \
    typedef HIP_vector_type<T, 3> name##3; \
    typedef HIP_vector_type<T, 4> name##4;

FAMILY(char, char)
FAMILY(uchar, U8)
FAMILY(short, short)
FAMILY(ushort, U16)
FAMILY(int, int)
FAMILY(uint, U32)
FAMILY(long, long)
FAMILY(ulong, unsigned long)
FAMILY(longlong, I64)
FAMILY(ulonglong, U64)
FAMILY(float, float)
FAMILY(double, double)

// The operators work on each element. A scalar operand stands for a vector of itself.
#define TEMPLATE template <class T, U32 N>
#define SCALAR typename VECTOR_OF::value_type

#define COMBINE(i) a.i = f(a.i, b.i)
template <class T, U32 N, class F> VECTOR_OF __rcuda_combine(VECTOR_OF a, VECTOR_OF b, F f) {
    EACH(COMBINE);
    return a;
}

#define OPERATOR(op)                                                                           \
    TEMPLATE VECTOR_OF operator op(const VECTOR_OF &a, const VECTOR_OF &b) {                   \
        return __rcuda_combine(a, b, [](T x, T y) { return x op y; });                         \
    }                                                                                          \
    TEMPLATE VECTOR_OF operator op(const VECTOR_OF &a, SCALAR b) { return a op VECTOR_OF(b); } \
    TEMPLATE VECTOR_OF operator op(SCALAR a, const VECTOR_OF &b) { return VECTOR_OF(a) op b; } \
    template <class T, U32 N, class U> VECTOR_OF &operator op##=(VECTOR_OF &a, const U &b) { return a = a op b; }

OPERATOR(+) OPERATOR(-) OPERATOR(*) OPERATOR(/) OPERATOR(%)
OPERATOR(&) OPERATOR(|) OPERATOR(^) OPERATOR(<<) OPERATOR(>>)

TEMPLATE VECTOR_OF operator-(const VECTOR_OF &a) { return __rcuda_combine(a, a, [](T x, T) { return -x; }); }
TEMPLATE VECTOR_OF operator~(const VECTOR_OF &a) { return a ^ -1; }
TEMPLATE VECTOR_OF &operator++(VECTOR_OF &a) { return a += 1; }
TEMPLATE VECTOR_OF &operator--(VECTOR_OF &a) { return a -= 1; }

#define COMPARE(i) equal &= a.i == b.i
TEMPLATE bool operator==(const VECTOR_OF &a, const VECTOR_OF &b) {
    bool equal = true;
    EACH(COMPARE);
    return equal;
}

TEMPLATE bool operator!=(const VECTOR_OF &a, const VECTOR_OF &b) { return !(a == b); }
