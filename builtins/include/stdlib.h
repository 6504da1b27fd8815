#pragma once
#pragma rcuda library host
#pragma rcuda library math_abs
#include <stddef.h>
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define alloca(size) __builtin_alloca(size)
