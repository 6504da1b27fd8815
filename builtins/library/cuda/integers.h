// The integer and type-casting intrinsics.

#include "../macros.inc"

int __float_as_int(float x) { return BITS(int, x); }
U32 __float_as_uint(float x) { return BITS(U32, x); }
float __int_as_float(int x) { return BITS(float, x); }
float __uint_as_float(U32 x) { return BITS(float, x); }
I64 __double_as_longlong(double x) { return BITS(I64, x); }
double __longlong_as_double(I64 x) { return BITS(double, x); }
int __double2hiint(double x) { return BITS(U64, x) >> 32; }
int __double2loint(double x) { return BITS(U64, x); }
double __hiloint2double(int high, int low) { return BITS(double, (U64)high << 32 | (U32)low); }

int __popc(U32 x) BUILTIN(__builtin_popcount);
int __popcll(U64 x) BUILTIN(__builtin_popcountll);
int __ffs(int x) BUILTIN(__builtin_ffs);
int __ffsll(I64 x) BUILTIN(__builtin_ffsll);
int __clz(int x) { return __builtin_clzg((U32)x, 32); }
int __clzll(I64 x) { return __builtin_clzg((U64)x, 64); }
U32 __brev(U32 x) BUILTIN(__builtin_bitreverse32);
U64 __brevll(U64 x) { return __builtin_bitreverse64(x); }
U16 __nv_bswap16(U16 x) BUILTIN(__builtin_bswap16);
U32 __nv_bswap32(U32 x) BUILTIN(__builtin_bswap32);
U64 __nv_bswap64(U64 x) { return __builtin_bswap64(x); }

U32 __byte_perm(U32 low, U32 high, U32 selector) {
    if (__rcuda_nvptx) {
        // A selector's fourth bit would make PTX repeat the byte's sign.
        return __nvvm_prmt(low, high, selector & 0x7777);
    } else {
        U64 bytes = (U64)high << 32 | low;
        U32 result = 0;
        UNROLL
        for (int i = 0; i < 4; i++) result |= (U32)(U8)(bytes >> (selector >> 4 * i & 7) * 8) << 8 * i;
        return result;
    }
}

template <class T> U32 __rcuda_find_set_bit(T mask, U32 base, int offset) {
    if (offset == 0) return mask >> base & 1 ? base : ~0u;
    int step = offset > 0 ? 1 : -1;
    for (U32 bit = base; bit < 8 * sizeof(T); bit += step)
        if ((mask >> bit & 1) && (offset -= step) == 0) return bit;
    return ~0u;
}

U32 __fns(U32 mask, U32 base, int offset) {
    if (__rcuda_nvptx) return __nvvm_fns(mask, base, offset);
    else return __rcuda_find_set_bit(mask, base, offset);
}

U32 __funnelshift_l(U32 low, U32 high, U32 shift) { return __builtin_elementwise_fshl(high, low, shift); }
U32 __funnelshift_r(U32 low, U32 high, U32 shift) { return __builtin_elementwise_fshr(high, low, shift); }
U32 __funnelshift_lc(U32 low, U32 high, U32 shift) { return shift < 32 ? __funnelshift_l(low, high, shift) : low; }
U32 __funnelshift_rc(U32 low, U32 high, U32 shift) { return shift < 32 ? __funnelshift_r(low, high, shift) : high; }

#define BINARY(T, name, builtin, portable)       \
    T name(T a, T b) {                           \
        if (__rcuda_nvptx) return builtin(a, b); \
        else return portable;                    \
    }

#define LOW_24(x) ((int)((U32)x << 8) >> 8)

BINARY(int, __mul24, __nvvm_mul24_i, (U32)LOW_24(a) * (U32)LOW_24(b))
BINARY(U32, __umul24, __nvvm_mul24_ui, (a & 0xffffff) * (b & 0xffffff))
BINARY(int, __mulhi, __nvvm_mulhi_i, (I64)a * b >> 32)
BINARY(U32, __umulhi, __nvvm_mulhi_ui, (U64)a * b >> 32)
U64 __umul64hi(U64 a, U64 b) { return __rcuda_high_product(a, b); }
BINARY(I64, __mul64hi, __nvvm_mulhi_ll, __rcuda_high_product(a, b) - (a < 0 ? b : 0) - (b < 0 ? a : 0))

int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
U32 __uhadd(U32 a, U32 b) { return (a & b) + ((a ^ b) >> 1); }
U32 __urhadd(U32 a, U32 b) { return (a | b) - ((a ^ b) >> 1); }

#define DIFFERENCE(T, name, builtin)                         \
    U32 name(T a, T b, U32 sum) {                            \
        if (__rcuda_nvptx) return builtin(a, b, sum);        \
        else return sum + (a > b ? (U32)a - b : (U32)b - a); \
    }

DIFFERENCE(int, __sad, __nvvm_sad_i)
DIFFERENCE(U32, __usad, __nvvm_sad_ui)

// `count` elements of `a`, each a `Lane`, meet the bytes of `b` from `first` on.
#define DOT(T, type, Byte, name, instruction, Lane, count, first, Left, Right)                       \
    T name(T a, T b, T sum) {                                                                        \
        if (__rcuda_nvptx && __rcuda_arch >= 610) {                                                  \
            T result;                                                                                \
            asm(instruction type type " %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(sum)); \
            return result;                                                                           \
        } else {                                                                                     \
            UNROLL                                                                                   \
            for (int i = 0; i < count; i++)                                                          \
                sum += (U32)((Lane)(a >> 32 / count * i) * (Byte)(b >> 8 * (first + i)));            \
            return sum;                                                                              \
        }                                                                                            \
    }                                                                                                \
    T name(Left a, Right b, T sum) { return name(BITS(T, a), BITS(T, b), sum); }

#define DOTS(T, type, Byte, Half, Bytes, Halves)                        \
    DOT(T, type, Byte, __dp4a, "dp4a", Byte, 4, 0, Bytes, Bytes)        \
    DOT(T, type, Byte, __dp2a_lo, "dp2a.lo", Half, 2, 0, Halves, Bytes) \
    DOT(T, type, Byte, __dp2a_hi, "dp2a.hi", Half, 2, 2, Halves, Bytes)

DOTS(int, ".s32", signed char, short, char4, short2)
DOTS(U32, ".u32", U8, U16, uchar4, ushort2)
