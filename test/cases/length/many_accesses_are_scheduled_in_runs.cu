// For AMDGCN, a block of many loads and stores is divided sooner than one of as many other instructions.
// An empty assembly statement ends each run.
// RUN: -arch=gfx1100 -S
#define FOUR(F, i) F(4 * (i)) F(4 * (i) + 1) F(4 * (i) + 2) F(4 * (i) + 3)
#define SIXTEEN(F, i) FOUR(F, 4 * (i)) FOUR(F, 4 * (i) + 1) FOUR(F, 4 * (i) + 2) FOUR(F, 4 * (i) + 3)
#define MANY(F) SIXTEEN(F, 0) SIXTEEN(F, 1) SIXTEEN(F, 2) SIXTEEN(F, 3) SIXTEEN(F, 4) SIXTEEN(F, 5) SIXTEEN(F, 6)

// CHECK-LABEL: arithmetic:
// CHECK-NOT: ASMSTART
#define MIX(i) x = (x >> 3) ^ (x * (2 * (i) + 3));
extern "C" __global__ void arithmetic(unsigned *p) {
  unsigned x = p[threadIdx.x];
  MANY(MIX)
  *p = x;
}

// CHECK-LABEL: updates:
// CHECK: ASMSTART
#define UPDATE(i) p[(t + (i)) & 63] += (i) + 1;
extern "C" __global__ void updates(int *p, int t) { MANY(UPDATE) }
