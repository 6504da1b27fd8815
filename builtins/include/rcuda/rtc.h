// What NVRTC gives a source without an include. It has the functions of the C library but few of its macros, so
// such sources define their own INFINITY, M_PI or offsetof, and not always as macros.
#pragma once
#pragma rcuda library libc
#pragma rcuda library math
#pragma rcuda library math_abs
#pragma rcuda library math_cuda
#pragma rcuda library math_cxx
#pragma rcuda library std

#define NULL 0L
#define __CUDACC_RTC_BUILTIN_VECTOR_TYPES__ 1
#define __NV_BUILTIN_INITIALIZER_LIST 1
#define __NV_BUILTIN_MOVE_FORWARD 1
