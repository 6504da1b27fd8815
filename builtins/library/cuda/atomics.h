// The atomic functions. Each is relaxed, and comes in the scopes of the device, the block and the system.

#include "../macros.inc"

#define UPDATE(T, name, builtin, scope) \
    T name(T *address, T value) { return builtin(address, value, RELAXED, scope); }

#define COMPARE_AND_SWAP(T, name, scope)                                                               \
    T name(T *address, T expected, T value) {                                                          \
        __scoped_atomic_compare_exchange_n(address, &expected, value, false, RELAXED, RELAXED, scope); \
        return expected;                                                                               \
    }

#define INTEGERS(name, builtin, scope) \
    UPDATE(int, name, builtin, scope)  \
    UPDATE(U32, name, builtin, scope)  \
    UPDATE(U64, name, builtin, scope)

#define ALL_INTEGERS(name, builtin, scope) \
    INTEGERS(name, builtin, scope)         \
    UPDATE(I64, name, builtin, scope)

// Each element is updated atomically, but not the vector as a whole.
#define VECTOR_ADD(name, ptx_scope)                                                               \
    float2 name(float2 *address, float2 v) {                                                      \
        if (__rcuda_nvptx && __rcuda_arch >= 900) {                                               \
            asm volatile("atom" ptx_scope ".add.v2.f32 {%0, %1}, [%2], {%0, %1};"                 \
                         : "+f"(v.x), "+f"(v.y) : "l"(address) : "memory");                       \
            return v;                                                                             \
        } else {                                                                                  \
            return {name(&address->x, v.x), name(&address->y, v.y)};                              \
        }                                                                                         \
    }                                                                                             \
    float4 name(float4 *address, float4 v) {                                                      \
        if (__rcuda_nvptx && __rcuda_arch >= 900) {                                               \
            asm volatile("atom" ptx_scope ".add.v4.f32 {%0, %1, %2, %3}, [%4], {%0, %1, %2, %3};" \
                         : "+f"(v.x), "+f"(v.y), "+f"(v.z), "+f"(v.w) : "l"(address) : "memory"); \
            return v;                                                                             \
        } else {                                                                                  \
            return {name(&address->x, v.x), name(&address->y, v.y), name(&address->z, v.z),       \
                    name(&address->w, v.w)};                                                      \
        }                                                                                         \
    }

// HIP has more overloads than CUDA. CUDA programs often define these for themselves, as templates too.
#define HIP_OVERLOADS(suffix, scope)                                               \
    UPDATE(unsigned long, atomicAdd##suffix, __scoped_atomic_fetch_add, scope)     \
    UPDATE(unsigned long, atomicMin##suffix, __scoped_atomic_fetch_min, scope)     \
    UPDATE(unsigned long, atomicMax##suffix, __scoped_atomic_fetch_max, scope)     \
    UPDATE(unsigned long, atomicAnd##suffix, __scoped_atomic_fetch_and, scope)     \
    UPDATE(unsigned long, atomicOr##suffix, __scoped_atomic_fetch_or, scope)       \
    UPDATE(unsigned long, atomicXor##suffix, __scoped_atomic_fetch_xor, scope)     \
    UPDATE(unsigned long, atomicExch##suffix, __scoped_atomic_exchange_n, scope)   \
    UPDATE(unsigned long, atomicSub##suffix, __scoped_atomic_fetch_sub, scope)     \
    UPDATE(U64, atomicSub##suffix, __scoped_atomic_fetch_sub, scope)               \
    COMPARE_AND_SWAP(unsigned long, atomicCAS##suffix, scope)                      \
    HIP_FLOAT(float, U32, suffix)                                                  \
    HIP_FLOAT(double, U64, suffix)                                                 \
    double atomicExch##suffix(double *address, double value) {                     \
        return BITS(double, atomicExch##suffix((U64 *)address, BITS(U64, value))); \
    }

#define HIP_FLOAT(T, Word, suffix)                                                                   \
    T atomicSub##suffix(T *address, T value) { return atomicAdd##suffix(address, -value); }          \
    T atomicCAS##suffix(T *address, T expected, T value) {                                           \
        return BITS(T, atomicCAS##suffix((Word *)address, BITS(Word, expected), BITS(Word, value))); \
    }                                                                                                \
    HIP_EXTREME(T, Word, atomicMin##suffix, <, suffix)                                               \
    HIP_EXTREME(T, Word, atomicMax##suffix, >, suffix)

#define HIP_EXTREME(T, Word, name, beats, suffix)                                     \
    T name(T *address, T value) {                                                     \
        Word seen = __scoped_atomic_load_n((Word *)address, RELAXED, SYSTEM_SCOPE);   \
        while (value beats BITS(T, seen)) {                                           \
            Word found = atomicCAS##suffix((Word *)address, seen, BITS(Word, value)); \
            if (found == seen) break;                                                 \
            seen = found;                                                             \
        }                                                                             \
        return BITS(T, seen);                                                         \
    }

#define SCOPE(suffix, scope, ptx_scope)                                  \
    INTEGERS(atomicAdd##suffix, __scoped_atomic_fetch_add, scope)        \
    UPDATE(float, atomicAdd##suffix, __scoped_atomic_fetch_add, scope)   \
    UPDATE(double, atomicAdd##suffix, __scoped_atomic_fetch_add, scope)  \
    VECTOR_ADD(atomicAdd##suffix, ptx_scope)                             \
    UPDATE(int, atomicSub##suffix, __scoped_atomic_fetch_sub, scope)     \
    UPDATE(U32, atomicSub##suffix, __scoped_atomic_fetch_sub, scope)     \
    INTEGERS(atomicExch##suffix, __scoped_atomic_exchange_n, scope)      \
    UPDATE(float, atomicExch##suffix, __scoped_atomic_exchange_n, scope) \
    ALL_INTEGERS(atomicMin##suffix, __scoped_atomic_fetch_min, scope)    \
    ALL_INTEGERS(atomicMax##suffix, __scoped_atomic_fetch_max, scope)    \
    ALL_INTEGERS(atomicAnd##suffix, __scoped_atomic_fetch_and, scope)    \
    ALL_INTEGERS(atomicOr##suffix, __scoped_atomic_fetch_or, scope)      \
    ALL_INTEGERS(atomicXor##suffix, __scoped_atomic_fetch_xor, scope)    \
    UPDATE(U32, atomicInc##suffix, __scoped_atomic_uinc_wrap, scope)     \
    UPDATE(U32, atomicDec##suffix, __scoped_atomic_udec_wrap, scope)     \
    COMPARE_AND_SWAP(U16, atomicCAS##suffix, scope)                      \
    COMPARE_AND_SWAP(int, atomicCAS##suffix, scope)                      \
    COMPARE_AND_SWAP(U32, atomicCAS##suffix, scope)                      \
    COMPARE_AND_SWAP(U64, atomicCAS##suffix, scope)                      \
    module hip { HIP_OVERLOADS(suffix, scope) }

SCOPE(, DEVICE_SCOPE, "")
SCOPE(_block, BLOCK_SCOPE, ".cta")
SCOPE(_system, SYSTEM_SCOPE, ".sys")

module hip {
float unsafeAtomicAdd(float *address, float value) { return atomicAdd(address, value); }
double unsafeAtomicAdd(double *address, double value) { return atomicAdd(address, value); }
float safeAtomicAdd(float *address, float value) { return atomicAdd(address, value); }
double safeAtomicAdd(double *address, double value) { return atomicAdd(address, value); }
}
