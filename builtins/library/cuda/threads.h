// Where a thread is in its launch, and how the threads of a block or a cluster wait for each other.

#include "../macros.inc"

#define EACH_AXIS(builtin) {builtin(0), builtin(1), builtin(2)}

module cuda_warp {
typedef uint3 __rcuda_index;
}

module hip {
struct __rcuda_index {
    U32 x, y, z;
    operator dim3() const { return {x, y, z}; }
    operator uint3() const { return {x, y, z}; }
};
}

extern const __rcuda_index threadIdx VALUE(EACH_AXIS(__builtin_thread_id));
extern const __rcuda_index blockIdx VALUE(EACH_AXIS(__builtin_block_id));
extern const dim3 blockDim VALUE(EACH_AXIS(__builtin_block_size));
extern const dim3 gridDim VALUE(EACH_AXIS(__builtin_grid_size));

U32 __rcuda_thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
U32 __rcuda_block_threads() { return blockDim.x * blockDim.y * blockDim.z; }

int __syncthreads_count(int predicate) {
    if (__rcuda_nvptx) {
        return __nvvm_bar0_popc(predicate);
    } else {
        SHARED int count;
        if (__rcuda_thread_rank() == 0) count = 0;
        __syncthreads();
        if (predicate) atomicAdd_block(&count, 1);
        __syncthreads();
        int result = count;
        // The next call must not clear the count before every thread has read it.
        __syncthreads();
        return result;
    }
}

int __syncthreads_and(int predicate) {
    if (__rcuda_nvptx) return __nvvm_bar0_and(predicate);
    else return __syncthreads_count(!predicate) == 0;
}

int __syncthreads_or(int predicate) {
    if (__rcuda_nvptx) return __nvvm_bar0_or(predicate);
    else return __syncthreads_count(predicate) != 0;
}

int syncthreads_count(bool predicate) { return __syncthreads_count(predicate); }
bool syncthreads_and(bool predicate) { return __syncthreads_and(predicate); }
bool syncthreads_or(bool predicate) { return __syncthreads_or(predicate); }

void __barrier_sync(U32 id) BUILTIN(__nvvm_barrier_sync);
void __barrier_sync_count(U32 id, U32 threads) BUILTIN(__nvvm_barrier_sync_cnt);

#define FENCE(name, membar, scope)                         \
    void name() {                                          \
        if (__rcuda_nvptx) membar();                       \
        else __scoped_atomic_thread_fence(SEQ_CST, scope); \
    }

FENCE(__threadfence_block, __nvvm_membar_cta, BLOCK_SCOPE)
FENCE(__threadfence, __nvvm_membar_gl, DEVICE_SCOPE)
FENCE(__threadfence_system, __nvvm_membar_sys, SYSTEM_SCOPE)

#define CLUSTER_REGISTER(name, sreg)                                                      \
    dim3 name() {                                                                         \
        return dim3(__nvvm_read_ptx_sreg_##sreg##_x(), __nvvm_read_ptx_sreg_##sreg##_y(), \
                    __nvvm_read_ptx_sreg_##sreg##_z());                                   \
    }

CLUSTER_REGISTER(__clusterDim, cluster_nctaid)
CLUSTER_REGISTER(__clusterRelativeBlockIdx, cluster_ctaid)
CLUSTER_REGISTER(__clusterGridDimInClusters, nclusterid)
CLUSTER_REGISTER(__clusterIdx, clusterid)

U32 __clusterDimIsSpecified() { return __nvvm_is_explicit_cluster(); }
U32 __clusterRelativeBlockRank() { return __nvvm_read_ptx_sreg_cluster_ctarank(); }
U32 __clusterSizeInBlocks() { return __nvvm_read_ptx_sreg_cluster_nctarank(); }
void __cluster_barrier_arrive() BUILTIN(__nvvm_barrier_cluster_arrive);
void __cluster_barrier_arrive_relaxed() BUILTIN(__nvvm_barrier_cluster_arrive_relaxed);
void __cluster_barrier_wait() BUILTIN(__nvvm_barrier_cluster_wait);
void __threadfence_cluster() BUILTIN(__nvvm_fence_sc_cluster);
void *__cluster_map_shared_rank(const void *address, U32 rank) { return __nvvm_mapa((void *)address, rank); }
U32 __cluster_query_shared_rank(const void *address) { return __nvvm_getctarank((void *)address); }

// Without programmatic launches a grid starts after the one before it has ended, so there is nothing to wait for.
void cudaGridDependencySynchronize() {
    if (__rcuda_nvptx && __rcuda_arch >= 900) asm volatile("griddepcontrol.wait;" ::: "memory");
}

void cudaTriggerProgrammaticLaunchCompletion() {
    if (__rcuda_nvptx && __rcuda_arch >= 900) asm volatile("griddepcontrol.launch_dependents;");
}

I64 clock64() { return clock(); }

void __nanosleep(U32 nanoseconds) {
    if (__rcuda_nvptx) {
        __nvvm_nanosleep(nanoseconds);
    } else if (__rcuda_amdgcn) {
        // One step is 64 cycles, and CUDA allows any delay up to twice the one asked for.
        for (U32 steps = nanoseconds / 64; steps != 0; steps--) __builtin_amdgcn_s_sleep(1);
    }
}

void __trap() BUILTIN(__builtin_trap);
void __brkpt() BUILTIN(__builtin_debugtrap);
