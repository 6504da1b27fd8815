// Loads and stores with cache hints, address spaces, and allocation.

#include "../macros.inc"

// A hint is only advice, except that __ldcv must read memory again, so other targets make plain accesses.
//
// `shape` is ONE, TWO or FOUR: the prefix of the macros below that spell a value of that many elements. Bytes travel in
// 16-bit registers, so `Wide` holds a T's elements in types that registers have.
#define HINTED_LOAD(T, Wide, hint, qualifier, type, constraint, shape)                                           \
    T __ld##hint(const T *address) {                                                                             \
        if (__rcuda_nvptx) {                                                                                     \
            Wide v;                                                                                              \
            asm volatile("ld.global." #hint shape##_TYPE type " " shape##_REGISTERS ", " shape##_ADDRESS ";"     \
                         : shape##_EACH("=" constraint, v) : "l"(__cvta_generic_to_global(address)) : "memory"); \
            return shape##_MAKE(T, v);                                                                           \
        } else {                                                                                                 \
            const qualifier T &v = *address;                                                                     \
            return shape##_MAKE(T, v);                                                                           \
        }                                                                                                        \
    }

#define HINTED_STORE(T, Wide, hint, type, constraint, shape)                                                 \
    void __st##hint(T *address, T value) {                                                                   \
        if (__rcuda_nvptx) {                                                                                 \
            Wide v = shape##_MAKE(Wide, value);                                                              \
            asm volatile("st.global." #hint shape##_TYPE type " " shape##_ADDRESS ", " shape##_REGISTERS ";" \
                         :: shape##_EACH(constraint, v), "l"(__cvta_generic_to_global(address)) : "memory"); \
        } else {                                                                                             \
            *address = value;                                                                                \
        }                                                                                                    \
    }

#define ONE_TYPE "."
#define ONE_REGISTERS "%0"
#define ONE_ADDRESS "[%1]"
#define ONE_EACH(f, v) f(v)
#define ONE_MAKE(T, v) (T)v

#define TWO_TYPE ".v2."
#define TWO_REGISTERS "{%0, %1}"
#define TWO_ADDRESS "[%2]"
#define TWO_EACH(f, v) f(v.x), f(v.y)
#define TWO_MAKE(T, v) make_##T(v.x, v.y)

#define FOUR_TYPE ".v4."
#define FOUR_REGISTERS "{%0, %1, %2, %3}"
#define FOUR_ADDRESS "[%4]"
#define FOUR_EACH(f, v) f(v.x), f(v.y), f(v.z), f(v.w)
#define FOUR_MAKE(T, v) make_##T(v.x, v.y, v.z, v.w)

#define HINTED(T, Wide, type, constraint, shape)                \
    HINTED_LOAD(T, Wide, ca, , type, constraint, shape)         \
    HINTED_LOAD(T, Wide, cg, , type, constraint, shape)         \
    HINTED_LOAD(T, Wide, cs, , type, constraint, shape)         \
    HINTED_LOAD(T, Wide, lu, , type, constraint, shape)         \
    HINTED_LOAD(T, Wide, cv, volatile, type, constraint, shape) \
    HINTED_STORE(T, Wide, wb, type, constraint, shape)          \
    HINTED_STORE(T, Wide, cg, type, constraint, shape)          \
    HINTED_STORE(T, Wide, cs, type, constraint, shape)          \
    HINTED_STORE(T, Wide, wt, type, constraint, shape)

#define SCALAR(T, Wide, type, constraint)                                  \
    T __ldg(const T *address) { return __builtin_load_readonly(address); } \
    HINTED(T, Wide, type, constraint, ONE)

#define RECORD(T, Element, count, Wide, type, constraint, shape)          \
    T __ldg(const T *address) {                                           \
        typedef VECTOR(Element, count) Vector;                            \
        return BITS(T, __builtin_load_readonly((const Vector *)address)); \
    }                                                                     \
    HINTED(T, Wide, type, constraint, shape)

#define PAIR(name, Element, type, constraint)  \
    SCALAR(Element, Element, type, constraint) \
    RECORD(name##2, Element, 2, name##2, type, constraint, TWO)

#define FAMILY(name, Element, type, constraint) \
    PAIR(name, Element, type, constraint)       \
    RECORD(name##4, Element, 4, name##4, type, constraint, FOUR)

#define BYTES(name, Element, type)                      \
    SCALAR(Element, short, type, "h")                   \
    RECORD(name##2, Element, 2, short2, type, "h", TWO) \
    RECORD(name##4, Element, 4, short4, type, "h", FOUR)

SCALAR(char, short, "s8", "h")
SCALAR(long, long, "s64", "l")
SCALAR(unsigned long, unsigned long, "u64", "l")
BYTES(char, signed char, "s8")
BYTES(uchar, U8, "u8")
FAMILY(short, short, "s16", "h")
FAMILY(ushort, U16, "u16", "h")
FAMILY(int, int, "s32", "r")
FAMILY(uint, U32, "u32", "r")
FAMILY(float, float, "f32", "f")
PAIR(longlong, I64, "s64", "l")
PAIR(ulonglong, U64, "u64", "l")
PAIR(double, double, "f64", "d")

#define FLAT(address) (const void IN_SPACE(0) *)address

U32 __isShared(const void *address) {
    if (__rcuda_amdgcn) return __builtin_amdgcn_is_shared(FLAT(address));
    else return __nvvm_isspacep_shared(address);
}

U32 __isLocal(const void *address) {
    if (__rcuda_amdgcn) return __builtin_amdgcn_is_private(FLAT(address));
    else return __nvvm_isspacep_local(address);
}

U32 __isGlobal(const void *address) {
    if (__rcuda_amdgcn) return !__isShared(address) && !__isLocal(address);
    else return __nvvm_isspacep_global(address);
}

U32 __isConstant(const void *address) { return __nvvm_isspacep_const(address); }
U32 __isCtaShared(const void *address) { return __isShared(address); }
U32 __isClusterShared(const void *address) { return __nvvm_isspacep_shared_cluster(address); }

// The three targets number these spaces alike, as far as they have them.
#define CONVERSIONS(space, number)                                                                               \
    SIZE __cvta_generic_to_##space(const void *address) { return (SIZE)(const void IN_SPACE(number) *)address; } \
    void *__cvta_##space##_to_generic(SIZE offset) { return (void *)(void IN_SPACE(number) *)offset; }

CONVERSIONS(global, PTX_GLOBAL)
CONVERSIONS(shared, PTX_SHARED)
CONVERSIONS(constant, PTX_CONSTANT)
CONVERSIONS(local, PTX_LOCAL)

U32 __nvvm_get_smem_pointer(void *address) { return __cvta_generic_to_shared(address); }

#define ALLOCATION(brackets)                                                                         \
    void *operator new brackets(SIZE size) { return malloc(size); }                                  \
    void *operator new brackets(SIZE, void *place) noexcept { return place; }                        \
    void *operator new brackets(SIZE size, const std::nothrow_t &) noexcept { return malloc(size); } \
    void operator delete brackets(void *address) noexcept { free(address); }                         \
    void operator delete brackets(void *, void *) noexcept {}

ALLOCATION()
ALLOCATION([])

namespace std {
struct nothrow_t {};
constexpr nothrow_t nothrow{};
template <class T> constexpr T *launder(T *address) noexcept { return address; }
}
