#define FROM_BESIDE
#include "cuda_fp16.h"
