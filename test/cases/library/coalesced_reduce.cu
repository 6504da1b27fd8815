// The members of a coalesced group reduce and broadcast among themselves, with or without the hardware's help.
// RUN: -arch=sm_75
// RUN: -arch=sm_80
// LAUNCH: test<<<1, 32>>>()
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__global__ void test() {
  int lane = threadIdx.x;
  auto group = cg::binary_partition(cg::tiled_partition<32>(cg::this_thread_block()), lane % 3 == 2);
  if (lane % 3 != 2) return;
  assert(group.shfl(lane, 0) == 2 && group.shfl(lane, 3) == 11);
  assert(cg::reduce(group, lane, cg::plus<int>()) == 155);
  assert(cg::reduce(group, 9 - lane, cg::less<int>()) == -20);
  assert(cg::reduce(group, unsigned(9 - lane), cg::greater<unsigned>()) == 0xfffffffe);
}
