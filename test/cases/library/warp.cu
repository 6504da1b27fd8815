// RUN: -arch=sm_80

#define ALL 0xffffffffu

// LAUNCH: shuffles<<<1, 64>>>()
__global__ void shuffles() {
    int lane = threadIdx.x % warpSize, self = threadIdx.x;
    assert(__shfl_sync(ALL, self, 35) == self - lane + 3);
    assert(__shfl_sync(ALL, (float)self, 9, 8) == self / 8 * 8 + 1);
    assert(__shfl_up_sync(ALL, self, 3, 16) == (self % 16 < 3 ? self : self - 3));
    assert(__shfl_down_sync(ALL, self * 0x100000001LL, 5) == (lane < 27 ? self + 5 : self) * 0x100000001LL);
    assert(__shfl_xor_sync(ALL, self + 0.1, 6) == (self ^ 6) + 0.1);
    assert(__shfl_xor_sync(ALL, (short)self, 8, 8) == (self & ~8));
}

// LAUNCH: votes<<<1, 64>>>()
__global__ void votes() {
    int lane = threadIdx.x % 32;
    assert(__ballot_sync(ALL, lane % 4 == 1) == 0x22222222 && __activemask() != 0);
    assert(__any_sync(ALL, threadIdx.x == 40) == (threadIdx.x >= 32));
    assert(__all_sync(ALL, threadIdx.x != 40) == (threadIdx.x < 32));
    assert(__uni_sync(ALL, threadIdx.x == 40) == (threadIdx.x < 32));
    assert(__match_any_sync(ALL, (long long)(lane / 8) << 40) == 0xffu << lane / 8 * 8);
    int equal;
    assert(__match_all_sync(ALL, 1.5f, &equal) == ALL && equal);
    assert(__match_all_sync(ALL, lane, &equal) == 0 && !equal);
    assert(__syncthreads_count(lane < 5) == 10 && __syncthreads_or(threadIdx.x == 63) && !__syncthreads_and(lane));
}

// LAUNCH: reductions<<<1, 64>>>()
__global__ void reductions() {
    int lane = threadIdx.x % 32;
    assert(__reduce_add_sync(ALL, lane) == 496);
    assert(__reduce_min_sync(ALL, lane - 5) == -5 && __reduce_min_sync(ALL, lane - 5u) == 0);
    assert(__reduce_max_sync(ALL, lane - 5) == 26 && __reduce_max_sync(ALL, lane - 5u) == ~0u);
    if (lane < 4) assert(__reduce_or_sync(0xf, 2u << lane) == 30 && __reduce_xor_sync(0xf, lane * lane + 0u) == 12);
}
