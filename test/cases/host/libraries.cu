// CUB, Thrust and device-side cuRAND are harmless to include, and an error to use.
// RUN[UNUSED]:
// RUN[HOST]: -DHOST
// RUN[OWN]: -DHOST --own-kernels-only
// RUN[EXTENDED]: -DHOST -DEXTENDED
// RUN[DEVICE]: -DDEVICE --own-kernels-only
#include <cub/block/block_reduce.cuh>
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#ifdef EXTENDED
namespace thrust { struct mine {}; }
#endif

template <class T> __global__ void own(T *data) { data[threadIdx.x] = 1; }
template <class T> void never_used(T *data) { thrust::sort(data, data + 8); }
template <class T> void used(T *data) {
  cub::DeviceScan::InclusiveSum(nullptr, 0, data, data, 8); // HOST-error {{host code uses CUB}}
  // EXTENDED-error@-1 {{host code uses CUB}}
}

void run(float *data, curandGenerator_t generator) {
  curandGenerateUniform(generator, data, 8);
  own<<<1, 8>>>(data);
#ifdef HOST
  used(data);
  thrust::device_vector<int> keys(8);
  own<int><<<1, 8>>>(thrust::raw_pointer_cast(keys.data()));
#endif
}

#ifdef DEVICE
__global__ void reduce() {
  typedef cub::BlockReduce<int, 32> Reduce; // DEVICE-error {{'cub' belongs to CUB, which is not supported in device code}}
}
__global__ void draw(curandState *state) { curand(state); } // DEVICE-error {{'curand' belongs to cuRAND}}
__global__ void wait() { cudaDeviceSynchronize(); } // DEVICE-error {{belongs to the CUDA runtime}}
#endif

// UNUSED: .entry _Z3ownIfEvPT_(
// OWN: .entry _Z3ownIfEvPT_(
// OWN: .entry _Z3ownIiEvPT_(
