// Included before every HIP file. In a CUDA file it adds nothing, and warps stay 32 lanes wide.
#if !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_H) && !defined(__CUDA_RUNTIME_H__)
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H
#pragma rcuda library hip
#include <rcuda/device.h>
#include <stdint.h>

#define HIP_VERSION_MAJOR 7
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 70000000
#if defined(__AMD__) && !defined(__HIP_PLATFORM_AMD__)
#define __HIP_PLATFORM_AMD__
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...) \
    kernel<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__)

#define __hip_ds_swizzle(value, pattern) ((unsigned)__builtin_amdgcn_ds_swizzle(value, pattern))
#define __hip_ds_swizzlef(value, pattern) __uint_as_float(__hip_ds_swizzle(__float_as_uint(value), pattern))
#define __hip_move_dpp(value, ...) __builtin_amdgcn_mov_dpp((int)(value), __VA_ARGS__)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#endif
