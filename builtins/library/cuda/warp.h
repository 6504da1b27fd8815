// Shuffles, votes, matches and reductions across a warp.

#include "../macros.inc"

#define MASK __rcuda_lane_mask

module cuda_warp {
typedef U32 MASK;
extern const int warpSize VALUE(32);
}

module hip {
typedef U64 MASK;
extern const int warpSize VALUE((int)(__rcuda_wave_size ? __rcuda_wave_size : __builtin_wave_size()));
}

U32 __rcuda_lane() {
    if (__rcuda_nvptx) return __nvvm_read_ptx_sreg_laneid();
    else return __rcuda_warp::lane();
}

MASK __activemask() {
    if (__rcuda_nvptx) return __nvvm_activemask();
    else return __rcuda_warp::ballot(true);
}

void __syncwarp(MASK mask = ~(MASK)0) {
    if (__rcuda_nvptx) __nvvm_bar_warp_sync(mask);
    else __builtin_wave_barrier();
}

MASK __ballot_sync(MASK mask, int predicate) {
    if (__rcuda_nvptx) return __nvvm_vote_ballot_sync(mask, predicate);
    else return __rcuda_warp::ballot(predicate) & mask;
}

int __any_sync(MASK mask, int predicate) {
    if (__rcuda_nvptx) return __nvvm_vote_any_sync(mask, predicate);
    else return __ballot_sync(mask, predicate) != 0;
}

int __all_sync(MASK mask, int predicate) {
    if (__rcuda_nvptx) return __nvvm_vote_all_sync(mask, predicate);
    else return __ballot_sync(mask, !predicate) == 0;
}

int __uni_sync(MASK mask, int predicate) {
    if (__rcuda_nvptx) return __nvvm_vote_uni_sync(mask, predicate);
    else return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}

// The forms without a mask act on the lanes that are running together.
MASK __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
int __any(int predicate) { return __any_sync(__activemask(), predicate); }
int __all(int predicate) { return __all_sync(__activemask(), predicate); }

#define UNMASKED_SHUFFLE(T, name, Lane) \
    T name(T value, Lane lane, int width = warpSize) { return name##_sync(__activemask(), value, lane, width); }

// PTX's last operand holds the mask of a lane's group above the lane at which a source is out of range.
#define WORD_SHUFFLE(T, kind, name, Lane, mode, limit)                                             \
    T name##_sync(MASK mask, T value, Lane lane, int width = warpSize) {                           \
        if (__rcuda_nvptx)                                                                         \
            return __nvvm_shfl_sync_##mode##_##kind(mask, value, lane, (32 - width) << 8 | limit); \
        else                                                                                       \
            return BITS(T, __rcuda_warp::mode(BITS(U32, value), lane, width));                     \
    }                                                                                              \
    UNMASKED_SHUFFLE(T, name, Lane)

#define WIDE_SHUFFLE(T, name, Lane)                                      \
    T name##_sync(MASK mask, T value, Lane lane, int width = warpSize) { \
        U64 bits = BITS(U64, value);                                     \
        U64 low = name##_sync(mask, (U32)bits, lane, width);             \
        U64 high = name##_sync(mask, (U32)(bits >> 32), lane, width);    \
        return BITS(T, high << 32 | low);                                \
    }                                                                    \
    UNMASKED_SHUFFLE(T, name, Lane)

#define SHUFFLE(name, Lane, mode, limit)              \
    WORD_SHUFFLE(int, i32, name, Lane, mode, limit)   \
    WORD_SHUFFLE(U32, i32, name, Lane, mode, limit)   \
    WORD_SHUFFLE(float, f32, name, Lane, mode, limit) \
    WIDE_SHUFFLE(long, name, Lane)                    \
    WIDE_SHUFFLE(unsigned long, name, Lane)           \
    WIDE_SHUFFLE(I64, name, Lane)                     \
    WIDE_SHUFFLE(U64, name, Lane)                     \
    WIDE_SHUFFLE(double, name, Lane)

SHUFFLE(__shfl, int, idx, 31)
SHUFFLE(__shfl_up, U32, up, 0)
SHUFFLE(__shfl_down, U32, down, 31)
SHUFFLE(__shfl_xor, int, bfly, 31)

MASK __rcuda_match(MASK mask, U32 bits) { return __rcuda_warp::match(__ballot_sync(mask, true), bits); }
MASK __rcuda_match(MASK mask, U64 bits) {
    return __rcuda_match(mask, (U32)bits) & __rcuda_match(mask, (U32)(bits >> 32));
}

#define MATCH(T, Word, kind)                                                             \
    MASK __match_any_sync(MASK mask, T value) {                                          \
        if (__rcuda_nvptx) return __nvvm_match_any_sync_##kind(mask, BITS(Word, value)); \
        else return __rcuda_match(mask, BITS(Word, value));                              \
    }                                                                                    \
    MASK __match_all_sync(MASK mask, T value, int *equal) {                              \
        if (__rcuda_nvptx) {                                                             \
            return __nvvm_match_all_sync_##kind##p(mask, BITS(Word, value), equal);      \
        } else {                                                                         \
            *equal = __match_any_sync(mask, value) == __ballot_sync(mask, true);         \
            return *equal ? mask : 0;                                                    \
        }                                                                                \
    }

MATCH(int, U32, i32)
MATCH(U32, U32, i32)
MATCH(float, U32, i32)
MATCH(long, U64, i64)
MATCH(unsigned long, U64, i64)
MATCH(I64, U64, i64)
MATCH(U64, U64, i64)
MATCH(double, U64, i64)

#define REDUCE(T, name, operation, combined)                                                                        \
    T __reduce_##name##_sync(MASK mask, T value) {                                                                  \
        if (__rcuda_nvptx) return __nvvm_redux_sync_##operation(value, mask);                                       \
        else return __rcuda_warp::reduce(__ballot_sync(mask, true), value, [](T a, T b) -> T { return combined; }); \
    }

REDUCE(int, add, add, (U32)a + b)
REDUCE(U32, add, add, a + b)
REDUCE(int, min, min, a < b ? a : b)
REDUCE(U32, min, umin, a < b ? a : b)
REDUCE(int, max, max, a > b ? a : b)
REDUCE(U32, max, umax, a > b ? a : b)
REDUCE(U32, and, and, a & b)
REDUCE(U32, or, or, a | b)
REDUCE(U32, xor, xor, a ^ b)
