// Work-items, barriers, address spaces and asynchronous copies.

#include "common.inc"

// SPIR-V's numbers for three storage classes.
#define WORKGROUP_STORAGE 4
#define GLOBAL_STORAGE 5
#define FUNCTION_STORAGE 7

// Where AMD's hidden kernel arguments hold the offsets, and the number of dimensions.
#define HIDDEN_OFFSETS 40
#define HIDDEN_DIMENSIONS 64

SPIRV(GenericCastToPtrExplicit)
U32 __spirv_BuiltInWorkDim();

#define SPIRV_EXTENT(name) SIZE __spirv_BuiltIn##name(int dimension);

SPIRV_EXTENT(GlobalInvocationId) SPIRV_EXTENT(GlobalSize) SPIRV_EXTENT(GlobalOffset) SPIRV_EXTENT(LocalInvocationId)
SPIRV_EXTENT(WorkgroupSize) SPIRV_EXTENT(EnqueuedWorkgroupSize) SPIRV_EXTENT(WorkgroupId) SPIRV_EXTENT(NumWorkgroups)

namespace cl {

GENERIC T hidden_argument(int offset) {
    return *(const IN_SPACE(4) T *)((const IN_SPACE(4) char *)__builtin_amdgcn_implicitarg_ptr() + offset);
}

// NVIDIA's OpenCL driver fills %envreg3 to %envreg5 with the offsets. A CUDA launch has none.
template <int d> SIZE offset() {
    if (__rcuda_amdgcn) {
        return hidden_argument<SIZE>(HIDDEN_OFFSETS + 8 * d);
    } else if (__rcuda_nvcl) {
        U32 offset;
        asm("mov.b32 %0, %%envreg%1;" : "=r"(offset) : "n"(3 + d));
        return offset;
    } else {
        return 0;
    }
}

#define EXTENT(name, variable, outside, ...)                                                               \
    template <int d> SIZE name##_in() {                                                                    \
        if (__rcuda_spirv) return __spirv_BuiltIn##variable(d);                                            \
        else return __VA_ARGS__;                                                                           \
    }                                                                                                      \
    SIZE get_##name(U32 d) {                                                                               \
        return d == 0 ? name##_in<0>() : d == 1 ? name##_in<1>() : d == 2 ? name##_in<2>() : (SIZE)outside; \
    }

EXTENT(local_id, LocalInvocationId, 0, __builtin_thread_id(d))
EXTENT(local_size, WorkgroupSize, 1, __builtin_block_size(d))
EXTENT(enqueued_local_size, EnqueuedWorkgroupSize, 1, __builtin_block_size(d))
EXTENT(group_id, WorkgroupId, 0, __builtin_block_id(d))
EXTENT(num_groups, NumWorkgroups, 1, __builtin_grid_size(d))
EXTENT(global_offset, GlobalOffset, 0, offset<d>())
EXTENT(global_size, GlobalSize, 1, (SIZE)__builtin_grid_size(d) * __builtin_block_size(d))

// An AMD launch has fewer than 2^32 work-items in each dimension.
template <int d> SIZE position_in_launch() {
    if (__rcuda_amdgcn) return (U32)__builtin_block_id(d) * __builtin_block_size(d) + __builtin_thread_id(d);
    else return (SIZE)__builtin_block_id(d) * __builtin_block_size(d) + __builtin_thread_id(d);
}

EXTENT(global_id, GlobalInvocationId, 0, position_in_launch<d>() + offset<d>())

// A CUDA launch has as many dimensions as it uses.
U32 get_work_dim() {
    if (__rcuda_spirv) {
        return __spirv_BuiltInWorkDim();
    } else if (__rcuda_amdgcn) {
        return hidden_argument<U16>(HIDDEN_DIMENSIONS);
    } else if (__rcuda_nvcl) {
        U32 count;
        asm("mov.b32 %0, %%envreg9;" : "=r"(count));
        return count;
    } else {
        return global_size_in<2>() > 1 ? 3 : global_size_in<1>() > 1 ? 2 : 1;
    }
}

U32 local_index(U32 x, U32 y, U32 z) { return (z * (U32)local_size_in<1>() + y) * (U32)local_size_in<0>() + x; }
U32 local_count() { return local_size_in<0>() * local_size_in<1>() * local_size_in<2>(); }
SIZE get_local_linear_id() { return local_index(local_id_in<0>(), local_id_in<1>(), local_id_in<2>()); }

template <int d> SIZE position() { return global_id_in<d>() - global_offset_in<d>(); }

SIZE get_global_linear_id() {
    return (position<2>() * global_size_in<1>() + position<1>()) * global_size_in<0>() + position<0>();
}

void barrier(U32 flags) { __syncthreads(); }

// Only the work-group can see local memory.
void atomic_work_item_fence(U32 flags, int order, int scope) {
    bool is_wider = scope == DEVICE_SCOPE || scope == SYSTEM_SCOPE;
    __scoped_atomic_thread_fence(order, flags == LOCAL_FENCE && is_wider ? BLOCK_SCOPE : scope);
}

void mem_fence(U32 flags) { atomic_work_item_fence(flags, ACQUIRE_RELEASE, DEVICE_SCOPE); }
void read_mem_fence(U32 flags) { atomic_work_item_fence(flags, ACQUIRE, DEVICE_SCOPE); }
void write_mem_fence(U32 flags) { atomic_work_item_fence(flags, RELEASE, DEVICE_SCOPE); }

// A barrier orders memory within the work-group. A wider scope takes a fence on each side.
void fence_beyond_group(U32 flags, int order, int scope) {
    if (scope == DEVICE_SCOPE || scope == SYSTEM_SCOPE) atomic_work_item_fence(flags, order, scope);
}

void work_group_barrier(U32 flags, int scope = BLOCK_SCOPE) {
    fence_beyond_group(flags, RELEASE, scope);
    __syncthreads();
    fence_beyond_group(flags, ACQUIRE, scope);
}

#define TO_SPACE(name, storage, nvptx, ...)                                                    \
    template <class R> R name(const volatile void *given) {                                    \
        void *p = (void *)given;                                                               \
        if (__rcuda_spirv) return __spirv_GenericCastToPtrExplicit<R>(p, storage);             \
        else if (__rcuda_nvptx) return __nvvm_isspacep_##nvptx(p) ? (R)p : (R)0;               \
        else return __VA_ARGS__ ? (R)p : (R)0;                                                 \
    }

TO_SPACE(to_global, GLOBAL_STORAGE, global, !__builtin_amdgcn_is_shared(p) && !__builtin_amdgcn_is_private(p))
TO_SPACE(to_local, WORKGROUP_STORAGE, shared, __builtin_amdgcn_is_shared(p))
TO_SPACE(to_private, FUNCTION_STORAGE, local, __builtin_amdgcn_is_private(p))

U32 get_fence(const volatile void *p) {
    if (__rcuda_nvptx) return __nvvm_isspacep_shared((void *)p) ? LOCAL_FENCE : GLOBAL_FENCE;
    else return to_local<IN_SPACE(3) char *>(p) ? LOCAL_FENCE : GLOBAL_FENCE;
}

bool is_local(const volatile IN_SPACE(1) void *) { return false; }
bool is_local(const volatile IN_SPACE(3) void *) { return true; }

// The work-items share the copying out, and `wait_group_events` is where they meet. The stride is the global side's.
template <class To, class From, class Event>
Event async_work_group_strided_copy(To to, From from, SIZE count, SIZE stride, Event event) {
    for (SIZE i = get_local_linear_id(); i < count; i += local_count()) {
        if (is_local(to)) to[i] = from[i * stride];
        else to[i * stride] = from[i];
    }
    return event;
}

template <class To, class From, class Event> Event async_work_group_copy(To to, From from, SIZE count, Event event) {
    return async_work_group_strided_copy(to, from, count, 1, event);
}

template <class P> void wait_group_events(int count, P events) { __syncthreads(); }
template <class P> void prefetch(P p, SIZE count) {}

}
