// Literals, swizzles and the operators on vectors.
#include "check.h"

constant int4 table[2] = {(int4)(1, (int2)(2, 3), 4), {5, 6, 7, 8}};
constant float2 splat = (float2)(1.5f);
constant int2 swapped = (int4)(1, 2, 3, 4).wx << 33;

_Static_assert(sizeof(float3) == 16 && __alignof__(char3) == 4 && sizeof(long16) == 128, "");
_Static_assert(vec_step(float3) == 4 && vec_step(int) == 1 && vec_step(table[0].xy) == 2, "");
HAS_TYPE(char4, (uchar4)0 < (uchar4)1);
HAS_TYPE(long2, !(double2)0);
HAS_TYPE(short8, (short8)1 + 1);

int next(int *counter) { return ++*counter; }

void literals(void) {
  int counter = 0;
  SAME((int4)(next(&counter)), (int4)(1, 1, 1, 1));
  SAME((int8)(table[0].hi, next(&counter), table[1].xyz, (int2)(9)), (int8)(3, 4, 2, 5, 6, 7, 9, 9));
  SAME((int2)(true), (int2)(-1));
  SAME(splat, (float2)(1.5f, 1.5f));
  SAME(swapped, (int2)(8, 2));
  CHECK_THAT((int4)(1, 2, 3, 4).z == 3 && (int2)(5, 6)[1] == 6);
  float4 braced = {splat, 2, 3};
  SAME(braced, (float4)(1.5f, 1.5f, 2, 3));
}

void swizzles(void) {
  int8 v = HIDE((int8)(0, 1, 2, 3, 4, 5, 6, 7));
  SAME(v.even, (int4)(0, 2, 4, 6));
  SAME(v.odd.hi, (int2)(5, 7));
  SAME(v.s7700, (int4)(7, 7, 0, 0));
  v.s01 = v.s10;
  v.hi.lo += 10;
  v.odd.w = 70;
  SAME(v.s23++, (int2)(2, 3));
  SAME(v, (int8)(1, 0, 3, 4, 14, 15, 6, 70));

  int3 three = 1;
  three.hi = (int2)(5, 6);
  SAME(three, (int3)(1, 1, 5));

  int counter = 0;
  int2 pairs[2] = {0};
  pairs[next(&counter)].yx = (int2)(1, 2);
  CHECK_THAT(counter == 1 && pairs[1].x == 2 && pairs[1].y == 1);
}

void operators(void) {
  int4 a = HIDE((int4)(0, 1, -2, 3));
  SAME(!a, (int4)(-1, 0, 0, 0));
  SAME(a && (int4)(1, 1, 1, 0), (int4)(0, -1, -1, 0));
  SAME(a || 0, (int4)(0, -1, -1, -1));
  SAME(a ? (float4)(1) : 2.0f, (float4)(2, 2, 1, 2));
  SAME(a > 0 ? 7 : 8, (int4)(8, 7, 8, 7));
  SAME(HIDE((uchar2)(200, 1)) + (uchar)100, (uchar2)(44, 101));
  SAME(HIDE((int3)(7, 8, 9)) / 2, (int3)(3, 4, 4));
}

// A count is taken modulo the width, and a narrow scalar is promoted first.
void shifts(void) {
  _Static_assert(1 << 33 == 2 && -8 >> 65 == -4 && 1L << -1 < 0 && (char)1 << 9 == 512, "");
  CHECK_THAT(1 << HIDE(33) == 2 && 1L << HIDE(65) == 2 && (char)1 << HIDE(9) == 512);
  SAME((uchar2)(1) << HIDE((int2)(9, 2)), (uchar2)(2, 4));
  uint x = 3;
  x <<= HIDE(34);
  CHECK_THAT(x == 12);
}

kernel void test(void) {
  literals();
  swizzles();
  operators();
  shifts();
}
