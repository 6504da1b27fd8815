// What every OpenCL C file starts with. Its types and functions need no declarations: sema knows their names.
#pragma once
#pragma rcuda library opencl
#pragma rcuda library math
#pragma rcuda library math_cuda
#pragma rcuda library math_cxx

#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define CL_VERSION_2_0 200
#define CL_VERSION_3_0 300
#define __ENDIAN_LITTLE__ 1
#define __IMAGE_SUPPORT__ 1
#define NULL ((void *)0)
#define __kernel_exec(size, type) __kernel __attribute__((work_group_size_hint(size, 1, 1), vec_type_hint(type)))
#define kernel_exec(size, type) __kernel_exec(size, type)
#define vec_step(x) (__builtin_vectorelements(x) == 3 ? 4 : (int)__builtin_vectorelements(x))

#define CHAR_BIT 8
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define CHAR_MAX SCHAR_MAX
#define CHAR_MIN SCHAR_MIN
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 0xffffffffU
#define LONG_MAX 0x7fffffffffffffffL
#define LONG_MIN (-0x7fffffffffffffffL - 1)
#define ULONG_MAX 0xffffffffffffffffUL

#define MAXFLOAT FLT_MAX
#define HUGE_VALF __builtin_inff()
#define INFINITY __builtin_inff()
#define NAN as_float(INT_MAX)
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MAX

#define FLT_RADIX 2
#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define FLT_MAX_10_EXP 38
#define FLT_MAX_EXP 128
#define FLT_MIN_10_EXP (-37)
#define FLT_MIN_EXP (-125)
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define M_E_F 2.71828182845904524f
#define M_LOG2E_F 1.44269504088896341f
#define M_LOG10E_F 0.434294481903251828f
#define M_LN2_F 0.693147180559945309f
#define M_LN10_F 2.30258509299404568f
#define M_PI_F 3.14159265358979324f
#define M_PI_2_F 1.57079632679489662f
#define M_PI_4_F 0.785398163397448310f
#define M_1_PI_F 0.318309886183790672f
#define M_2_PI_F 0.636619772367581343f
#define M_2_SQRTPI_F 1.12837916709551257f
#define M_SQRT2_F 1.41421356237309505f
#define M_SQRT1_2_F 0.707106781186547524f

#ifdef cl_khr_fp64
#define HUGE_VAL __builtin_inf()
#define DBL_RADIX 2
#define DBL_DIG 15
#define DBL_MANT_DIG 53
#define DBL_MAX_10_EXP 308
#define DBL_MAX_EXP 1024
#define DBL_MIN_10_EXP (-307)
#define DBL_MIN_EXP (-1021)
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
#define M_E 2.718281828459045235360
#define M_LOG2E 1.442695040888963407360
#define M_LOG10E 0.434294481903251827651
#define M_LN2 0.693147180559945309417
#define M_LN10 2.302585092994045684018
#define M_PI 3.141592653589793238463
#define M_PI_2 1.570796326794896619231
#define M_PI_4 0.785398163397448309616
#define M_1_PI 0.318309886183790671538
#define M_2_PI 0.636619772367581343076
#define M_2_SQRTPI 1.128379167095512573896
#define M_SQRT2 1.414213562373095048802
#define M_SQRT1_2 0.707106781186547524401
#endif

#ifdef cl_khr_fp16
#define HALF_RADIX 2
#define HALF_DIG 3
#define HALF_MANT_DIG 11
#define HALF_MAX_10_EXP 4
#define HALF_MAX_EXP 16
#define HALF_MIN_10_EXP (-4)
#define HALF_MIN_EXP (-13)
#define HALF_MAX 0x1.ffcp15h
#define HALF_MIN 0x1p-14h
#define HALF_EPSILON 0x1p-10h
#define M_E_H 2.718281828h
#define M_LOG2E_H 1.442695041h
#define M_LOG10E_H 0.4342944819h
#define M_LN2_H 0.6931471806h
#define M_LN10_H 2.302585093h
#define M_PI_H 3.141592654h
#define M_PI_2_H 1.570796327h
#define M_PI_4_H 0.7853981634h
#define M_1_PI_H 0.3183098862h
#define M_2_PI_H 0.6366197724h
#define M_2_SQRTPI_H 1.128379167h
#define M_SQRT2_H 1.414213562h
#define M_SQRT1_2_H 0.7071067812h
#endif

#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2

#if __OPENCL_C_VERSION__ >= 200
#define CLK_IMAGE_MEM_FENCE 4
#define ATOMIC_VAR_INIT(value) (value)
#define ATOMIC_FLAG_INIT 0
#define memory_order_relaxed __ATOMIC_RELAXED
#define memory_order_acquire __ATOMIC_ACQUIRE
#define memory_order_release __ATOMIC_RELEASE
#define memory_order_acq_rel __ATOMIC_ACQ_REL
#define memory_order_seq_cst __ATOMIC_SEQ_CST
#define memory_scope_work_item __MEMORY_SCOPE_SINGLE
#define memory_scope_sub_group __MEMORY_SCOPE_WVFRNT
#define memory_scope_work_group __MEMORY_SCOPE_WRKGRP
#define memory_scope_device __MEMORY_SCOPE_DEVICE
#define memory_scope_all_svm_devices __MEMORY_SCOPE_SYSTEM
#define memory_scope_all_devices __MEMORY_SCOPE_SYSTEM
#endif

#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 6
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_FILTER_NEAREST 0x10
#define CLK_FILTER_LINEAR 0x20

// The channel orders and types have the host's numbers.
#define CLK_R 0x10b0
#define CLK_A 0x10b1
#define CLK_RG 0x10b2
#define CLK_RA 0x10b3
#define CLK_RGB 0x10b4
#define CLK_RGBA 0x10b5
#define CLK_BGRA 0x10b6
#define CLK_ARGB 0x10b7
#define CLK_INTENSITY 0x10b8
#define CLK_LUMINANCE 0x10b9
#define CLK_Rx 0x10ba
#define CLK_RGx 0x10bb
#define CLK_RGBx 0x10bc
#define CLK_DEPTH 0x10bd
#define CLK_DEPTH_STENCIL 0x10be
#define CLK_sRGB 0x10bf
#define CLK_sRGBx 0x10c0
#define CLK_sRGBA 0x10c1
#define CLK_sBGRA 0x10c2
#define CLK_ABGR 0x10c3
#define CLK_SNORM_INT8 0x10d0
#define CLK_SNORM_INT16 0x10d1
#define CLK_UNORM_INT8 0x10d2
#define CLK_UNORM_INT16 0x10d3
#define CLK_UNORM_SHORT_565 0x10d4
#define CLK_UNORM_SHORT_555 0x10d5
#define CLK_UNORM_INT_101010 0x10d6
#define CLK_SIGNED_INT8 0x10d7
#define CLK_SIGNED_INT16 0x10d8
#define CLK_SIGNED_INT32 0x10d9
#define CLK_UNSIGNED_INT8 0x10da
#define CLK_UNSIGNED_INT16 0x10db
#define CLK_UNSIGNED_INT32 0x10dc
#define CLK_HALF_FLOAT 0x10dd
#define CLK_FLOAT 0x10de
#define CLK_UNORM_INT24 0x10df
