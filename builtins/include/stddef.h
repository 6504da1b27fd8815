#pragma once
#pragma rcuda library libc
#ifdef __cplusplus
#pragma rcuda library libc_std
#define NULL 0L
#else
#pragma rcuda library libc_c
#define NULL ((void *)0)
#endif
#define offsetof(type, member) __builtin_offsetof(type, member)
