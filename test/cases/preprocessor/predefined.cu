// RUN[CUDA]: -E -dM -arch=sm_90a --use_fast_math -DF(x)=x##x -DGONE -UGONE -DLAST=1 -DEMPTY=
// RUN[C]: -E -dM -x c -std=c99
// RUN[HIP]: -E -dM -x hip --offload-arch=gfx942
// CHECK-DAG: #define __RCUDA__ 1
// CHECK-DAG: #define __SIZE_TYPE__ unsigned long
// CUDA-DAG: #define __CUDA_ARCH__ 900
// CUDA-DAG: #define __CUDACC_VER_MAJOR__ 13
// CUDA-DAG: #define __cplusplus 201703L
// CUDA-DAG: #define __USE_FAST_MATH__ 1
// CUDA-DAG: #define F(x) x ## x
// CUDA-DAG: #define EMPTY{{$}}
// C-DAG: #define __STDC_VERSION__ 199901L
// HIP-DAG: #define __HIPCC__ 1
// HIP-DAG: #define __gfx942__ 1
#if defined(GONE) || defined(__clang__) || (defined(__NVCC__) && !defined(LAST))
#error a macro of another compiler or language is defined
#endif
