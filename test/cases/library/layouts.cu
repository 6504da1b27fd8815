// Host code shares these types with kernels, so they have the sizes that nvcc gives them.

#include <array>
#include <cuda/atomic>
#include <cuda/std/array>

static_assert(sizeof(std::array<double, 0>) == 1 && sizeof(cuda::std::array<float3, 0>) == 12);
static_assert(sizeof(cuda::atomic<bool>) == 4 && alignof(cuda::std::atomic<short>) == 4);

struct Flags {
    cuda::atomic<bool> is_ready;
    cuda::atomic<short> count;
};

__global__ void raise_flags(Flags *flags) {
    flags->is_ready = true;
    flags->count += 2;
}
// BUFFER: flags = i32[0, 5]
// LAUNCH: raise_flags<<<1, 1>>>(flags)
// EXPECT: flags = [1, 7]
