// Counts keys in a hash table with linear probing. The number of slots is a power of two.
typedef unsigned long long Key;

__device__ unsigned scatter(Key key) {
  key = (key ^ key >> 31) * 0x9e3779b97f4a7c15;
  return key >> 32;
}

extern "C" __global__ void count_keys(Key *slots, unsigned *counts, unsigned slot_count, const Key *keys, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  Key key = keys[i];
  for (unsigned probe = 0, at = scatter(key); probe < slot_count; probe++, at++) {
    Key found = atomicCAS(&slots[at & (slot_count - 1)], 0, key);
    if (found == 0 || found == key) {
      atomicAdd(&counts[at & (slot_count - 1)], 1);
      return;
    }
  }
}
