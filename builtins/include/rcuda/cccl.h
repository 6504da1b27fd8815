// The version of NVIDIA's C++ libraries in the toolkit that rcuda stands in for. Real code picks its paths by it.
#pragma once
#define CCCL_MAJOR_VERSION 3
#define CCCL_MINOR_VERSION 5
#define CCCL_PATCH_VERSION 0
#define CCCL_VERSION 3005000
#define CUB_VERSION 300500
#define THRUST_VERSION 300500
