// Sub-groups, and the functions that a whole work-group or sub-group runs together.
//
// Away from SPIR-V, a sub-group is a warp or a wave: the work-items in the order of their linear local ids.

#include "common.inc"

// SPIR-V's numbers for two scopes and for the kinds of group operation.
#define WORK_GROUP 2
#define SUB_GROUP 3
#define REDUCE 0
#define INCLUSIVE 1
#define EXCLUSIVE 2

#define MOST_SUB_GROUPS 32

SPIRV(GroupAll) SPIRV(GroupAny) SPIRV(GroupBroadcast) SPIRV(GroupNonUniformShuffle)
SPIRV(GroupIAdd) SPIRV(GroupFAdd) SPIRV(GroupSMin) SPIRV(GroupUMin) SPIRV(GroupFMin)
SPIRV(GroupSMax) SPIRV(GroupUMax) SPIRV(GroupFMax)

#define PROPERTY(name, variable, ...)                          \
    U32 __spirv_BuiltIn##variable();                           \
    namespace cl {                                             \
    U32 name() {                                               \
        if (__rcuda_spirv) return __spirv_BuiltIn##variable(); \
        else return __VA_ARGS__;                               \
    }                                                          \
    }

PROPERTY(get_max_sub_group_size, SubgroupMaxSize, __rcuda_wave_size)
PROPERTY(get_sub_group_id, SubgroupId, get_local_linear_id() / __rcuda_wave_size)
PROPERTY(get_sub_group_local_id, SubgroupLocalInvocationId, get_local_linear_id() % __rcuda_wave_size)
PROPERTY(get_num_sub_groups, NumSubgroups, (local_count() + __rcuda_wave_size - 1) / __rcuda_wave_size)
PROPERTY(get_enqueued_num_sub_groups, NumEnqueuedSubgroups, get_num_sub_groups())
PROPERTY(get_sub_group_size, SubgroupSize, min<U32>(local_count() - get_sub_group_id() * __rcuda_wave_size, __rcuda_wave_size))

namespace cl {

U32 warp_members() { return ~0u >> (32 - get_sub_group_size()); }

void sub_group_barrier(U32 flags, int scope = BLOCK_SCOPE) {
    fence_beyond_group(flags, RELEASE, scope);
    if (__rcuda_nvptx) __nvvm_bar_warp_sync(warp_members());
    else __builtin_wave_barrier();
    fence_beyond_group(flags, ACQUIRE, scope);
}

U32 read_lane(U32 x, U32 lane) {
    if (__rcuda_nvptx) return __nvvm_shfl_sync_idx_i32(warp_members(), x, lane, 31);
    else return __builtin_wave_read(x, lane);
}

GENERIC T sub_group_shuffle(T x, U32 lane) {
    if (__rcuda_spirv) {
        return __spirv_GroupNonUniformShuffle<T>(SUB_GROUP, x, lane);
    } else {
        U64 bits = BITS(UNSIGNED(T), x), moved = read_lane(bits, lane);
        if constexpr (sizeof(T) == 8) moved |= (U64)read_lane(bits >> 32, lane) << 32;
        return BITS(T, (UNSIGNED(T))moved);
    }
}

GENERIC T sub_group_shuffle_xor(T x, U32 flip) { return sub_group_shuffle(x, get_sub_group_local_id() ^ flip); }

GENERIC T sub_group_broadcast(T x, U32 lane) {
    if (__rcuda_spirv) return __spirv_GroupBroadcast<T>(SUB_GROUP, x, lane);
    else return sub_group_shuffle(x, lane);
}

GENERIC T shared_value(T x, bool is_source) {
    SHARED T slot;
    if (is_source) slot = x;
    __syncthreads();
    x = slot;
    __syncthreads();
    return x;
}

template <class T, class... Id> T work_group_broadcast(T x, Id... id) {
    if (!__rcuda_spirv) return shared_value(x, get_local_linear_id() == linear_id(id...));
    else if constexpr (sizeof...(Id) == 1) return __spirv_GroupBroadcast<T>(WORK_GROUP, x, id...);
    else return __spirv_GroupBroadcast<T>(WORK_GROUP, x, (EXTENDED(SIZE, sizeof...(Id))){id...});
}

U32 linear_id(SIZE x, SIZE y = 0, SIZE z = 0) { return local_index(x, y, z); }

template <int kind, class Op, class T> T across_sub_group(T x) {
    U32 lane = get_sub_group_local_id();
    UNROLL
    for (U32 distance = 1; distance < __rcuda_wave_size; distance *= 2) {
        T earlier = sub_group_shuffle(x, lane >= distance ? lane - distance : lane);
        if (lane >= distance) x = Op::combine(earlier, x);
    }
    if constexpr (kind == REDUCE) x = sub_group_shuffle(x, get_sub_group_size() - 1);
    if constexpr (kind == EXCLUSIVE) x = sub_group_shuffle(x, lane - (lane > 0));
    return kind == EXCLUSIVE && lane == 0 ? Op::identity() : x;
}

// Each sub-group leaves its total in local memory, and each work-item adds those that count for it.
template <int kind, class Op, class T> T across_work_group(T x) {
    SHARED T totals[MOST_SUB_GROUPS];
    T own = across_sub_group<kind == EXCLUSIVE ? EXCLUSIVE : INCLUSIVE, Op>(x), before = Op::identity();
    if (get_sub_group_local_id() == get_sub_group_size() - 1) {
        totals[get_sub_group_id()] = kind == EXCLUSIVE ? Op::combine(own, x) : own;
    }
    __syncthreads();
    U32 count = kind == REDUCE ? get_num_sub_groups() : get_sub_group_id();
    for (U32 i = 0; i < count; i++) before = Op::combine(before, totals[i]);
    __syncthreads();
    return kind == REDUCE ? before : Op::combine(before, own);
}

#define COLLECTIVE(group, scope, verb, kind, name)                                   \
    GENERIC T group##_##verb##_##name(T x) {                                         \
        if (__rcuda_spirv) return name##_operation<T>::template in_spirv<scope, kind>(x); \
        else return across_##group<kind, name##_operation<T>>(x);                    \
    }

#define EACH_KIND(group, scope, name)                           \
    COLLECTIVE(group, scope, reduce, REDUCE, name)              \
    COLLECTIVE(group, scope, scan_inclusive, INCLUSIVE, name)   \
    COLLECTIVE(group, scope, scan_exclusive, EXCLUSIVE, name)

#define OPERATION(name, combined, integer_identity, float_identity, Signed, Unsigned, Floating)             \
    GENERIC struct name##_operation {                                                                       \
        static T combine(T a, T b) { return combined; }                                                     \
        static T identity() {                                                                               \
            if constexpr (__is_floating_point(T)) return float_identity;                                    \
            else return integer_identity;                                                                   \
        }                                                                                                   \
        template <int scope, int kind> static T in_spirv(T x) {                                             \
            if constexpr (__is_floating_point(T)) return __spirv_Group##Floating<T>(scope, kind, x);        \
            else if constexpr (__is_signed(T)) return __spirv_Group##Signed<T>(scope, kind, x);             \
            else return __spirv_Group##Unsigned<T>(scope, kind, x);                                         \
        }                                                                                                   \
    };                                                                                                      \
    EACH_KIND(work_group, WORK_GROUP, name)                                                                 \
    EACH_KIND(sub_group, SUB_GROUP, name)

OPERATION(add, a + b, 0, 0, IAdd, IAdd, FAdd)
OPERATION(min, min(a, b), GREATEST(T), __builtin_inff(), SMin, UMin, FMin)
OPERATION(max, max(a, b), LEAST(T), -__builtin_inff(), SMax, UMax, FMax)

#define VOTE(group, scope, name, instruction, reduction)                          \
    int group##_##name(int x) {                                                   \
        if (__rcuda_spirv) return __spirv_##instruction<bool>(scope, x != 0);     \
        else return group##_reduce_##reduction<int>(x != 0);                      \
    }

VOTE(work_group, WORK_GROUP, all, GroupAll, min) VOTE(work_group, WORK_GROUP, any, GroupAny, max)
VOTE(sub_group, SUB_GROUP, all, GroupAll, min) VOTE(sub_group, SUB_GROUP, any, GroupAny, max)

}
