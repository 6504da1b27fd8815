// RUN: -target spirv64
// RUN: -target nvptx64-nvidia-nvcl
// RUN: -target nvptx64-nvidia-nvcl -cl-std=CL2.0
// RUN: -arch=gfx1100
#include "tables.h"

#define LANES(i) (int2)(i, -(i))
__attribute__((noinline)) int at(private const int *table, int n) { return table[n]; }

kernel void look_up(global int *p, int n) {
  const int read[] = {T1024(SQUARE, 0)}, passed[] = {T1024(SQUARE, 1), 5};
  const int2 lanes[] = {T256(LANES, 0)};
  local int *const nulls[300] = {0};
  p[0] = read[n], p[1] = at(passed, n), p[2] = at(passed, 1024), p[3] = lanes[n].y, p[4] = !nulls[n];
}
// BUFFER: p = i32[0 * 5]
// LAUNCH: look_up<<<1, 1>>>(p, i32 200)
// EXPECT: p = [40000, 40401, 5, -200, 1]
