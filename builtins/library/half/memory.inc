// Shuffles, hinted accesses and atomics on a 16-bit format, as those on integers of its size.

#define SHUFFLE(T, Word, name, Lane)                                                  \
    T name##_sync(__rcuda_lane_mask mask, T value, Lane lane, int width = warpSize) { \
        return BITS(T, (Word)name##_sync(mask, (U32)BITS(Word, value), lane, width)); \
    }                                                                                 \
    T name(T value, Lane lane, int width = warpSize) { return name##_sync(__activemask(), value, lane, width); }

#define LOAD(T, Word, name) T name(const T *address) { return BITS(T, name((const Word *)address)); }
#define STORE(T, Word, name) void name(T *address, T value) { name((Word *)address, BITS(Word, value)); }

#define ACCESSES(T, Word)              \
    SHUFFLE(T, Word, __shfl, int)      \
    SHUFFLE(T, Word, __shfl_up, U32)   \
    SHUFFLE(T, Word, __shfl_down, U32) \
    SHUFFLE(T, Word, __shfl_xor, int)  \
    LOAD(T, Word, __ldg)               \
    LOAD(T, Word, __ldca)              \
    LOAD(T, Word, __ldcg)              \
    LOAD(T, Word, __ldcs)              \
    LOAD(T, Word, __ldlu)              \
    LOAD(T, Word, __ldcv)              \
    STORE(T, Word, __stwb)             \
    STORE(T, Word, __stcg)             \
    STORE(T, Word, __stcs)             \
    STORE(T, Word, __stwt)

ACCESSES(H, U16)
ACCESSES(H2, U32)

// Replaces the word at `address` with `updated`, an expression in the word `seen` that it held.
#define UPDATE_WORD(address, updated)                                            \
    U32 seen = __scoped_atomic_load_n(address, RELAXED, DEVICE_SCOPE), expected; \
    do {                                                                         \
        expected = seen;                                                         \
        seen = atomicCAS(address, expected, updated);                            \
    } while (seen != expected)

H2 atomicAdd(H2 *address, H2 value) {
    if (HAS_PTX_ARITHMETIC) {
        U32 before;
        asm volatile("atom.add.noftz." PTX_TYPE "x2 %0, [%1], %2;"
                     : "=r"(before) : "l"(address), "r"(BITS(U32, value)) : "memory");
        return BITS(H2, before);
    } else {
        UPDATE_WORD((U32 *)address, BITS(U32, __hadd2(BITS(H2, seen), value)));
        return BITS(H2, seen);
    }
}

H atomicAdd(H *address, H value) {
    if (HAS_PTX_ARITHMETIC) {
        return BITS(H, __scoped_atomic_fetch_add((NATIVE *)address, BITS(NATIVE, value), RELAXED, DEVICE_SCOPE));
    } else {
        U32 offset = (SIZE)address & 2, shift = offset * 8, *word = (U32 *)((char *)address - offset);
        U32 others = ~(0xffffu << shift);
        UPDATE_WORD(word, (seen & others) | (U32)BITS(U16, __hadd(CONSTANT(seen >> shift), value)) << shift);
        return CONSTANT(seen >> shift);
    }
}

module JOIN(hip_, MODULE) {
H unsafeAtomicAdd(H *address, H value) { return atomicAdd(address, value); }
H2 unsafeAtomicAdd(H2 *address, H2 value) { return atomicAdd(address, value); }
}
