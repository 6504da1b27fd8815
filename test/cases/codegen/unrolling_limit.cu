// No request to unroll makes a function grow without bound. Each body here folds away, so the limit costs little.
// RUN: -arch=sm_80
// RUN: --offload-arch=gfx90a -S

__global__ void counted(unsigned *out) {
  unsigned sum = 0;
#pragma unroll 2000000000
  for (unsigned index = 0; index < 2000000000; ++index) sum += 3;
  *out = sum;
}

__global__ void nested(unsigned *out) {
  unsigned sum = 0;
#pragma unroll 1000
  for (int outer = 0; outer < 1000; ++outer)
#pragma unroll 1000
    for (int middle = 0; middle < 1000; ++middle)
#pragma unroll
      for (int inner = 0; inner < 1000; ++inner) sum += 3;
  *out = sum;
}
