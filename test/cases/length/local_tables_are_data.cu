// RUN[PTX]: -arch=sm_80
// RUN[IR]: -emit-llvm -Xclang -disable-llvm-passes
// RUN[AMD]: -arch=gfx942 -S
// RUN: -target spirv64
#include "tables.h"

struct Pair { short key; float value; };
#define PAIR(i) {i, (i) / 2.0f}
struct Cubes {
  int of[400];
  constexpr __device__ Cubes() : of() { for (int i = 0; i < 400; i++) of[i] = i * i * i; }
  __device__ const int &operator[](int i) const { return of[i]; }
};
__device__ __noinline__ int at(const int *table, int n) { return table[n]; }

extern "C" __global__ void read(int *p, int n) {
  const int squares[] = {T1024(SQUARE, 0)};
  const Pair pairs[2][256] = {{T256(PAIR, 0)}, {T256(PAIR, 256)}};
  const Cubes cubes;
  const int sparse[50000] = {1, 2, 3};
  int sum = 0;
  for (int square : squares) sum += square;
  p[0] = squares[n], p[1] = pairs[n / 256][n % 256].value, p[2] = cubes[n];
  p[3] = at(squares, n + 1), p[4] = sum, p[5] = sparse[n] + sparse[n - 298];
}
// BUFFER: p = i32[0 * 6]
// LAUNCH: read<<<1, 1>>>(p, i32 300)
// EXPECT: p = [90000, 150, 27000000, 90601, 357389824, 3]
// PTX-NOT: .local
// IR-NOT: alloca [
// AMD: .private_segment_fixed_size: 0
