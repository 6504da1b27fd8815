// A 16-bit format's classes and their operators. Each part that a macro can switch off is a module.

typedef struct ALIGNED(2) { U16 x; } RAW;
typedef struct ALIGNED(4) { U16 x, y; } RAW2;

#define STORAGE                                                                            \
  protected:                                                                               \
    U16 __x;                                                                               \
                                                                                           \
  public:                                                                                  \
    H() = default;                                                                         \
    constexpr H(const RAW &raw) : __x(raw.x) {}                                            \
    H &operator=(const RAW &raw) { __x = raw.x; return *this; }                            \
    volatile H &operator=(const RAW &raw) volatile { __x = raw.x; return *this; }          \
    volatile H &operator=(const volatile RAW &raw) volatile { __x = raw.x; return *this; } \
    operator RAW() const { return {__x}; }                                                 \
    operator RAW() const volatile { return {__x}; }

#define CONSTRUCTED_FROM(T, convert) H(T a) : __x(convert(a).__x) {}
#define MADE_FROM(T, convert)    \
    CONSTRUCTED_FROM(T, convert) \
    H &operator=(T a) { __x = convert(a).__x; return *this; }
#define CONVERTS_TO(T, convert) operator T() const { return convert(*this); }

module JOIN(MODULE, _without_conversions) {
struct ALIGNED(2) H { STORAGE };
}

module JOIN(MODULE, _with_conversions) {
struct ALIGNED(2) H {
    STORAGE
    explicit H(const struct OTHER &other) : H(WIDEN_OTHER(other)) {}
    MADE_FROM(float, NARROW)
    MADE_FROM(double, FROM(double, ))
    MADE_FROM(short, FROM(int, _rn))
    MADE_FROM(U16, FROM(uint, _rn))
    MADE_FROM(int, FROM(int, _rn))
    MADE_FROM(U32, FROM(uint, _rn))
    CONSTRUCTED_FROM(long, FROM(ll, _rn))
    CONSTRUCTED_FROM(unsigned long, FROM(ull, _rn))
    MADE_FROM(I64, FROM(ll, _rn))
    MADE_FROM(U64, FROM(ull, _rn))
    CONVERTS_TO(float, WIDEN)
    CONVERTS_TO(char, TO(char, _rz))
    CONVERTS_TO(signed char, TO(char, _rz))
    CONVERTS_TO(U8, TO(uchar, _rz))
    CONVERTS_TO(short, TO(short, _rz))
    CONVERTS_TO(U16, TO(ushort, _rz))
    CONVERTS_TO(int, TO(int, _rz))
    CONVERTS_TO(U32, TO(uint, _rz))
    CONVERTS_TO(long, TO(ll, _rz))
    CONVERTS_TO(unsigned long, TO(ull, _rz))
    CONVERTS_TO(I64, TO(ll, _rz))
    CONVERTS_TO(U64, TO(ull, _rz))
    constexpr operator bool() const { return (__x & 0x7fff) != 0; }
};
}

struct ALIGNED(4) H2 {
    H x, y;
    H2() = default;
    constexpr H2(const H &x, const H &y) : x(x), y(y) {}
    constexpr H2(const RAW2 &raw) : x(RAW{raw.x}), y(RAW{raw.y}) {}
    H2 &operator=(const RAW2 &raw) { return *this = BITS(H2, raw); }
    operator RAW2() const { return BITS(RAW2, *this); }
};

#define ARITHMETIC_OPERATOR(T, op, function)                         \
    T operator op(const T &a, const T &b) { return function(a, b); } \
    T &operator op##=(T &a, const T &b) { return a = function(a, b); }

#define STEP_OPERATOR(T, op, function, one)               \
    T &operator op(T &a) { return a = function(a, one); } \
    T operator op(T &a, int) {                            \
        T before = a;                                     \
        a = function(a, one);                             \
        return before;                                    \
    }

#define COMPARISON_OPERATOR(T, op, function) \
    bool operator op(const T &a, const T &b) { return function(a, b); }

#define OPERATORS(T, n, divide, compare, one)        \
    ARITHMETIC_OPERATOR(T, +, __hadd##n)             \
    ARITHMETIC_OPERATOR(T, -, __hsub##n)             \
    ARITHMETIC_OPERATOR(T, *, __hmul##n)             \
    ARITHMETIC_OPERATOR(T, /, divide)                \
    STEP_OPERATOR(T, ++, __hadd##n, one)             \
    STEP_OPERATOR(T, --, __hsub##n, one)             \
    T operator+(const T &a) { return a; }            \
    T operator-(const T &a) { return __hneg##n(a); } \
    COMPARISON_OPERATOR(T, ==, compare##eq##n)       \
    COMPARISON_OPERATOR(T, !=, compare##neu##n)      \
    COMPARISON_OPERATOR(T, <, compare##lt##n)        \
    COMPARISON_OPERATOR(T, <=, compare##le##n)       \
    COMPARISON_OPERATOR(T, >, compare##gt##n)        \
    COMPARISON_OPERATOR(T, >=, compare##ge##n)

module JOIN(MODULE, _operators) {
OPERATORS(H, , __hdiv, __h, CONSTANT(ONE_BITS))
}

module JOIN(MODULE, _pair_operators) {
OPERATORS(H2, 2, __h2div, __hb, CONSTANT2(ONE_BITS))
}
