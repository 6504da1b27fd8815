#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__
#pragma rcuda library driver_api
#include <rcuda/host.h>
#define CUDA_VERSION 13050
#define CUDAAPI
#define CUDA_CB
#endif
