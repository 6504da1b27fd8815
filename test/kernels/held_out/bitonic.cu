// Sorts each block's keys in shared memory.
template <class Key, int count> __global__ void __launch_bounds__(count) sort_blocks(Key *keys) {
  __shared__ Key tile[count];
  Key *own = keys + blockIdx.x * count;
  for (int i = threadIdx.x; i < count; i += blockDim.x) tile[i] = own[i];
  for (int run = 2; run <= count; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      __syncthreads();
      int self = threadIdx.x, other = self ^ gap;
      if (other > self && (tile[self] > tile[other]) == !(self & run)) {
        Key kept = tile[self];
        tile[self] = tile[other];
        tile[other] = kept;
      }
    }
  }
  __syncthreads();
  own[threadIdx.x] = tile[threadIdx.x];
}

template __global__ void sort_blocks<unsigned, 128>(unsigned *);
