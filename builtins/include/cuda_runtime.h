// Included before every CUDA file. In a HIP file it does nothing.
#if !defined(__CUDA_RUNTIME_H__) && !defined(HIP_INCLUDE_HIP_HIP_RUNTIME_H)
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __DRIVER_TYPES_H__
#define __HOST_DEFINES_H__
#define __VECTOR_FUNCTIONS_H__
#define __VECTOR_TYPES_H__

#pragma rcuda library cuda_warp
#include <rcuda/device.h>

#define CUDART_VERSION 13050
#define __CUDA_API_VER_MAJOR__ 13
#define __CUDA_API_VER_MINOR__ 5
#define CUDARTAPI
#define CUDART_CB

#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature
#define __CUDA_HAS_ARCH_SPECIFIC(number) (__CUDA_ARCH_SPECIFIC__ == number##0)
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(number) \
    (__CUDA_ARCH_FAMILY_SPECIFIC__ / 100 == number / 10 && __CUDA_ARCH_FAMILY_SPECIFIC__ >= number##0)
#endif
