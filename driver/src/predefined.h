// The predefined macros that no option changes. Real code picks its paths by them, so they say what nvcc 13.5 says
// over GCC 12 on 64-bit Linux. NVRTC names no host and no host compiler.
#define __RCUDA__ 1
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __FINITE_MATH_ONLY__ 0
#ifndef __CUDACC_RTC__
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 0
#define __GNUC_STDC_INLINE__ 1
#endif

// Memory.
#define _LP64 1
#define __LP64__ 1
#define __CHAR_BIT__ 8
#define __BIGGEST_ALIGNMENT__ 16
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5
#define __MEMORY_SCOPE_SYSTEM 0
#define __MEMORY_SCOPE_DEVICE 1
#define __MEMORY_SCOPE_WRKGRP 2
#define __MEMORY_SCOPE_WVFRNT 3
#define __MEMORY_SCOPE_SINGLE 4
#define __MEMORY_SCOPE_CLUSTR 5
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_INT128__ 16
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_SIZE_T__ 8
#define __SIZEOF_PTRDIFF_T__ 8
#define __SIZEOF_WCHAR_T__ 4
#define __SIZEOF_WINT_T__ 4

// Integers.
#define __SCHAR_MAX__ 0x7f
#define __SHRT_MAX__ 0x7fff
#define __INT_MAX__ 0x7fffffff
#define __LONG_MAX__ 0x7fffffffffffffffL
#define __LONG_LONG_MAX__ 0x7fffffffffffffffLL
#define __INT8_TYPE__ signed char
#define __INT8_MAX__ 0x7f
#define __UINT8_TYPE__ unsigned char
#define __UINT8_MAX__ 0xff
#define __INT16_TYPE__ short
#define __INT16_MAX__ 0x7fff
#define __UINT16_TYPE__ unsigned short
#define __UINT16_MAX__ 0xffff
#define __INT32_TYPE__ int
#define __INT32_MAX__ 0x7fffffff
#define __UINT32_TYPE__ unsigned int
#define __UINT32_MAX__ 0xffffffffU
#define __INT64_TYPE__ long
#define __INT64_MAX__ 0x7fffffffffffffffL
#define __UINT64_TYPE__ unsigned long
#define __UINT64_MAX__ 0xffffffffffffffffUL
#define __INTMAX_TYPE__ long
#define __INTMAX_MAX__ 0x7fffffffffffffffL
#define __UINTMAX_TYPE__ unsigned long
#define __UINTMAX_MAX__ 0xffffffffffffffffUL
#define __INTPTR_TYPE__ long
#define __INTPTR_MAX__ 0x7fffffffffffffffL
#define __UINTPTR_TYPE__ unsigned long
#define __UINTPTR_MAX__ 0xffffffffffffffffUL
#define __PTRDIFF_TYPE__ long
#define __PTRDIFF_MAX__ 0x7fffffffffffffffL
#define __SIZE_TYPE__ unsigned long
#define __SIZE_MAX__ 0xffffffffffffffffUL
#define __WCHAR_TYPE__ int
#define __WCHAR_MAX__ 0x7fffffff
#define __WINT_TYPE__ unsigned int
#define __WINT_MAX__ 0xffffffffU
#define __WCHAR_MIN__ (-__WCHAR_MAX__ - 1)
#define __CHAR16_TYPE__ unsigned short
#define __CHAR32_TYPE__ unsigned int

// Floating point.
#define __FLT_RADIX__ 2
#define __FLT_EVAL_METHOD__ 0
#define __FLT_MANT_DIG__ 24
#define __FLT_DIG__ 6
#define __FLT_DECIMAL_DIG__ 9
#define __FLT_MIN_EXP__ (-125)
#define __FLT_MAX_EXP__ 128
#define __FLT_MIN_10_EXP__ (-37)
#define __FLT_MAX_10_EXP__ 38
#define __FLT_MIN__ 0x1p-126F
#define __FLT_MAX__ 0x1.fffffep127F
#define __FLT_EPSILON__ 0x1p-23F
#define __FLT_DENORM_MIN__ 0x1p-149F
#define __DBL_MANT_DIG__ 53
#define __DBL_DIG__ 15
#define __DBL_DECIMAL_DIG__ 17
#define __DBL_MIN_EXP__ (-1021)
#define __DBL_MAX_EXP__ 1024
#define __DBL_MIN_10_EXP__ (-307)
#define __DBL_MAX_10_EXP__ 308
#define __DBL_MIN__ 0x1p-1022
#define __DBL_MAX__ 0x1.fffffffffffffp1023
#define __DBL_EPSILON__ 0x1p-52
#define __DBL_DENORM_MIN__ 0x1p-1074

#ifdef __cplusplus
// The host that CUDA and HIP programs are written for.
#ifndef __CUDACC_RTC__
#define __linux__ 1
#define __linux 1
#define __unix__ 1
#define __unix 1
#define __gnu_linux__ 1
#define __ELF__ 1
#define __x86_64__ 1
#define __x86_64 1
#define __amd64__ 1
#define _GNU_SOURCE 1
#define __GNUG__ 12
#endif
#define __EXCEPTIONS 1
#define __GXX_RTTI 1
#define __cpp_exceptions 199711L
#define __cpp_rtti 199711L

#if __cplusplus >= 201103L
#define __GXX_EXPERIMENTAL_CXX0X__ 1
#define __cpp_alias_templates 200704L
#define __cpp_attributes 200809L
#define __cpp_decltype 200707L
#define __cpp_delegating_constructors 200604L
#define __cpp_inheriting_constructors 201511L
#define __cpp_initializer_lists 200806L
#define __cpp_lambdas 200907L
#define __cpp_nsdmi 200809L
#define __cpp_raw_strings 200710L
#define __cpp_ref_qualifiers 200710L
#define __cpp_rvalue_references 200610L
#define __cpp_unicode_characters 200704L
#define __cpp_unicode_literals 200710L
#define __cpp_variadic_templates 200704L
#endif

#if __cplusplus >= 201402L
#define __cpp_aggregate_nsdmi 201304L
#define __cpp_binary_literals 201304L
#define __cpp_decltype_auto 201304L
#define __cpp_digit_separators 201309L
#define __cpp_generic_lambdas 201304L
#define __cpp_init_captures 201304L
#define __cpp_return_type_deduction 201304L
#define __cpp_variable_templates 201304L
#endif

#if __cplusplus >= 201703L
#define __cpp_aggregate_bases 201603L
#define __cpp_capture_star_this 201603L
#define __cpp_constexpr 201603L
#define __cpp_deduction_guides 201703L
#define __cpp_fold_expressions 201603L
#define __cpp_guaranteed_copy_elision 201606L
#define __cpp_hex_float 201603L
#define __cpp_if_constexpr 201606L
#define __cpp_inline_variables 201606L
#define __cpp_nested_namespace_definitions 201411L
#define __cpp_noexcept_function_type 201510L
#define __cpp_nontype_template_parameter_auto 201606L
#define __cpp_range_based_for 201603L
#define __cpp_static_assert 201411L
#define __cpp_structured_bindings 201606L
#elif __cplusplus >= 201103L
#define __cpp_constexpr (__cplusplus >= 201402L ? 201304L : 200704L)
#define __cpp_range_based_for 200907L
#define __cpp_static_assert 200410L
#endif
#endif

#ifdef __CUDACC__
#ifndef __CUDACC_RTC__
#define __NVCC__ 1
#endif
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 5
#define __CUDACC_VER_BUILD__ 79
#define __CUDA_API_VER_MAJOR__ 13
#define __CUDA_API_VER_MINOR__ 5
#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1
#define CUDA_DOUBLE_MATH_FUNCTIONS 1
#endif

#ifdef __HIP__
#define __HIPCC__ 1
#define __HIP_DEVICE_COMPILE__ 1
#endif
