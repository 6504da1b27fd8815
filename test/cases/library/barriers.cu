// RUN: -arch=sm_75 -O3
// RUN: -arch=sm_80

#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>

__device__ int source[64 * 5];

__device__ void fill_source() {
    for (int i = 0; i < 5; i++) source[i * 64 + threadIdx.x] = i * 1000 + threadIdx.x;
    __syncthreads();
}

template <cuda::thread_scope scope> __device__ void phases() {
    __shared__ cuda::barrier<scope> barrier;
    __shared__ int staged[64];
    if (threadIdx.x == 0) init(&barrier, 64);
    fill_source();
    for (int round = 0; round < 3; round++) {
        cuda::memcpy_async(cooperative_groups::this_thread_block(), staged, source + round * 64, sizeof staged,
                           barrier);
        barrier.wait(barrier.arrive());
        assert(staged[63 - threadIdx.x] == round * 1000 + 63 - threadIdx.x);
        barrier.arrive_and_wait();
    }
    if (threadIdx.x >= 10) return barrier.arrive_and_drop();
    barrier.arrive_and_wait();
    barrier.arrive_and_wait();
}

// LAUNCH: block_barrier<<<1, 64>>>()
__global__ void block_barrier() { phases<cuda::thread_scope_block>(); }
// LAUNCH: device_barrier<<<1, 64>>>()
__global__ void device_barrier() { phases<cuda::thread_scope_device>(); }

// LAUNCH: own_pipeline<<<1, 64>>>()
__global__ void own_pipeline() {
    __shared__ int staged[2][64];
    fill_source();
    auto pipe = cuda::make_pipeline();
    for (int i = 0; i < 2; i++) {
        pipe.producer_acquire();
        cuda::memcpy_async(&staged[i][threadIdx.x], &source[i * 64 + threadIdx.x], cuda::aligned_size_t<4>(4), pipe);
        pipe.producer_commit();
    }
    pipe.consumer_wait();
    assert(staged[0][threadIdx.x] == threadIdx.x);
    cuda::pipeline_consumer_wait_prior<0>(pipe);
    assert(staged[1][threadIdx.x] == 1000 + threadIdx.x);
}

// LAUNCH: shared_pipeline<<<1, 64>>>()
__global__ void shared_pipeline() {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int staged[2][32];
    fill_source();
    int lane = threadIdx.x % 32;
    auto role = threadIdx.x < 32 ? cuda::pipeline_role::consumer : cuda::pipeline_role::producer;
    auto pipe = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state, role);
    for (int i = 0; i < 5; i++) {
        if (role == cuda::pipeline_role::producer) {
            pipe.producer_acquire();
            cuda::memcpy_async(&staged[i % 2][lane], &source[i * 64 + lane], sizeof(int), pipe);
            pipe.producer_commit();
        } else {
            pipe.consumer_wait();
            assert(staged[i % 2][31 - lane] == i * 1000 + 31 - lane);
            pipe.consumer_release();
        }
    }
}
