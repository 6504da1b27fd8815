#pragma once
#pragma rcuda library host
#include <stddef.h>
#define CLOCKS_PER_SEC 1000000L
