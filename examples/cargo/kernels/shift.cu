#include "offset.h"

extern "C" __global__ void shift(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] += offset; }
