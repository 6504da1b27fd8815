// RUN: -arch=sm_75 -O3
// RUN: -arch=sm_80

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;

__device__ int rank_in(cg::thread_group group) {
    group.sync();
    return group.size() * 100 + group.thread_rank();
}

// LAUNCH: tiles<<<1, 64>>>()
__global__ void tiles() {
    int self = threadIdx.x, rank = self % 8;
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto tile = cg::tiled_partition<8>(warp);
    assert(block.size() == 64 && block.thread_rank() == self && cg::this_grid().thread_rank() == self);
    assert(warp.meta_group_rank() == self / 32 && tile.meta_group_rank() == self % 32 / 8 &&
           tile.meta_group_size() == 4);
    assert(rank_in(block) == 6400 + self && rank_in(tile) == 800 + rank);
    assert(rank_in(cg::tiled_partition(block, 4)) == 400 + self % 4);
    assert(tile.shfl(self, 2) == self - rank + 2 && tile.shfl_xor(make_float3(1, 2, self), 1).z == (self ^ 1));
    assert(tile.ballot(rank > 5) == 0xc0 && tile.any(self == 9) == (self / 8 == 1) &&
           tile.match_any(rank / 4) == 0xf << (rank & 4));
    assert(cg::reduce(warp, self % 32, cg::plus<int>()) == 496 &&
           cg::reduce(tile, rank - 0.5f, cg::greater<float>()) == 6.5f);
    assert(cg::inclusive_scan(tile, 2) == 2 * rank + 2 &&
           cg::exclusive_scan(warp, 1.0, cg::plus<double>()) == self % 32);
}

// LAUNCH: partitions<<<1, 64>>>()
__global__ void partitions() {
    int lane = threadIdx.x % 32;
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::coalesced_group thirds = cg::labeled_partition(warp, lane % 3);
    assert(thirds.size() == (lane % 3 == 2 ? 10 : 11) && thirds.thread_rank() == lane / 3);
    assert(thirds.meta_group_size() == 3 && thirds.meta_group_rank() == lane % 3);
    assert(thirds.shfl(lane, 1) == lane % 3 + 3 && thirds.shfl_down(lane, 1) == (lane < 29 ? lane + 3 : lane));
    assert(thirds.ballot(lane < 6) == 3 && cg::reduce(thirds, lane, cg::less<int>()) == lane % 3);
    assert(cg::inclusive_scan(thirds, 1) == lane / 3 + 1 &&
           cg::tiled_partition(thirds, 4).thread_rank() == lane / 3 % 4);
    assert(cg::binary_partition(warp, lane < 5).size() == (lane < 5 ? 5 : 27));
}

__device__ int4 source[3] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};

// LAUNCH: copies<<<1, 64>>>()
__global__ void copies() {
    __shared__ int4 staged[64];
    __pipeline_memcpy_async(staged + threadIdx.x, source + 1, 16, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    assert(staged[threadIdx.x].z == 7 && staged[threadIdx.x].w == 0);
    cg::thread_block block = cg::this_thread_block();
    cg::sync(block);
    cg::memcpy_async(block, staged, source, sizeof source);
    cg::wait(block);
    assert(staged[2].w == 12 && staged[3].x == 5);
}

// LAUNCH: wide_tiles<<<1, 256>>>()
__global__ void wide_tiles() {
    __shared__ cg::block_tile_memory<256> memory;
    auto tile = cg::tiled_partition<128>(cg::this_thread_block(memory));
    int self = threadIdx.x, rank = self % 128, first = self - rank;
    assert(tile.thread_rank() == rank && tile.meta_group_rank() == self / 128 && tile.meta_group_size() == 2);
    assert(cg::reduce(tile, self, cg::greater<int>()) == first + 127 && tile.shfl(0.5 * self, 70) == 0.5 * (first + 70));
    assert(cg::inclusive_scan(tile, 2) == 2 * rank + 2 && cg::exclusive_scan(tile, 2) == 2 * rank);
    assert(tile.any(self == 200) == (first == 128) && tile.all(self < 130) == (first == 0));
    assert(cg::tiled_partition<32>(tile).meta_group_rank() == rank / 32);
}

__device__ int last_of(cg::thread_block_tile<64> tile, int value) { return tile.shfl(value, 63); }

// A tile that has forgotten its parent's type still meets at the counter that its partition cleared.
// LAUNCH: converted_wide_tiles<<<1, 128>>>()
__global__ void converted_wide_tiles() {
    assert(last_of(cg::tiled_partition<64>(cg::this_thread_block()), threadIdx.x) == (threadIdx.x | 63));
}
