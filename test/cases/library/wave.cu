// The logic that puts 32-lane warps on AMD's 64-lane waves, run on a wave made of one block's shared memory.
// RUN: -arch=sm_80 -O3

template <unsigned size> struct BlockWave {
    __device__ static unsigned warp_size() { return size; }
    __device__ static unsigned lane() { return threadIdx.x; }

    __device__ static unsigned read(unsigned value, unsigned lane) {
        __shared__ unsigned values[64];
        values[threadIdx.x] = value;
        __syncthreads();
        value = values[lane];
        __syncthreads();
        return value;
    }

    __device__ static unsigned long long ballot(bool predicate) {
        unsigned half = __ballot_sync(~0u, predicate), low = read(half, 0);
        return (unsigned long long)read(half, 32) << 32 | low;
    }
};

// NVIDIA's own instructions are the reference.
// LAUNCH: cuda_warps<<<1, 64>>>()
__global__ void cuda_warps() {
    typedef __rcuda_warp_on<BlockWave<32>> Warp;
    unsigned value = threadIdx.x * threadIdx.x + 7;
    for (unsigned width = 1; width <= 32; width *= 2) {
        for (unsigned lane = threadIdx.x % 3; lane < 39; lane += 3) {
            assert(Warp::idx(value, lane, width) == __shfl_sync(~0u, value, lane, width));
            assert(Warp::up(value, lane, width) == __shfl_up_sync(~0u, value, lane, width));
            assert(Warp::down(value, lane, width) == __shfl_down_sync(~0u, value, lane, width));
            assert(Warp::bfly(value, lane, width) == __shfl_xor_sync(~0u, value, lane, width));
        }
    }
    assert(Warp::lane() == threadIdx.x % 32);
    assert(Warp::ballot(value % 5 < 2) == __ballot_sync(~0u, value % 5 < 2));
    assert(Warp::match(~0u, value % 7) == __match_any_sync(~0u, value % 7));
    auto add = [](unsigned a, unsigned b) { return a + b; };
    assert(Warp::reduce(~0u, value, add) == __reduce_add_sync(~0u, value));
    unsigned some = Warp::reduce(0x00f0f00fu, value, add);
    if (0x00f0f00fu >> Warp::lane() & 1) assert(some == __reduce_add_sync(0x00f0f00fu, value));
}

// LAUNCH: hip_warps<<<1, 64>>>()
__global__ void hip_warps() {
    typedef __rcuda_warp_on<BlockWave<64>> Warp;
    unsigned self = threadIdx.x;
    assert(Warp::idx(self, 40, 64) == 40 && Warp::bfly(self, 33, 64) == (self ^ 33));
    assert(Warp::down(self, 32, 64) == (self | 32) && Warp::up(self, 32, 64) == self % 32);
    assert(Warp::ballot(self % 32 == 31) == 0x8000000080000000);
    assert(Warp::reduce(~0ull, self, [](unsigned a, unsigned b) { return a + b; }) == 2016);
}
