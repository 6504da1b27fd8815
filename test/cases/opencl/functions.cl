// The built-in functions that piglit leaves out, and how overloads are chosen.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include "check.h"

HAS_TYPE(float, pow(1.0f, 2));
HAS_TYPE(double, fmax(1.0f, 2.0));
HAS_TYPE(float3, clamp((float3)0, 0, 1));
HAS_TYPE(uchar, abs((char)1));
HAS_TYPE(char, min((char)1, (char)2));
HAS_TYPE(long2, isnan((double2)0));
HAS_TYPE(int, isnan(0.0));
HAS_TYPE(ushort2, upsample((uchar2)1, (uchar2)2));
HAS_TYPE(float8, shuffle((float2)0, (uint8)0));
HAS_TYPE(half, sin(1.0h));

// A program may use the library's inner names, and replace or overload a built-in function.
float sinf(float x) { return 42; }
int rotate(int x) { return -x; }
typedef struct { int value; } Box;
__attribute__((overloadable)) int max(Box a, Box b) { return max(a.value, b.value); }

void names(void) {
  CHECK_THAT(sinf(0) == 42 && sin(HIDE(0.0f)) == 0 && rotate(1) == -1 && max((Box){1}, (Box){2}) == 2);
  int length = 3, step = 1;
  CHECK_THAT(length + step == 4);
}

void conversions(void) {
  float4 x = HIDE((float4)(-1.5f, 2.5f, 300.7f, NAN));
  SAME(convert_uchar4_sat(x), (uchar4)(0, 2, 255, 0));
  SAME(convert_int2_rte(x.xy), (int2)(-2, 2));
  SAME(convert_int2_rtp(x.xy), (int2)(-1, 3));
  SAME(convert_int2_rtn(x.xy), (int2)(-2, 2));
  CHECK_THAT(convert_long_sat(HIDE(1e30f)) == LONG_MAX && convert_ulong_sat(HIDE(-1L)) == 0);
  CHECK_THAT(convert_char_sat(HIDE(200u)) == 127 && convert_short_sat(HIDE(-40000)) == SHRT_MIN);
  CHECK_THAT(convert_float_rtz(HIDE(INT_MAX)) == 0x1.fffffep30f && convert_float_rtp(HIDE(16777217)) == 16777218);
  CHECK_THAT(convert_float_rtn(HIDE(-16777217)) == -16777218 && convert_double_rtz(HIDE(ULONG_MAX)) == 0x1.fffffffffffffp63);
  CHECK_THAT(convert_float_rtz(HIDE(1e300)) == FLT_MAX && convert_float_rtp(HIDE(1e-300)) == 0x1p-149f);
  CHECK_THAT(convert_half_rtz(HIDE(-100000)) == -HALF_MAX && convert_half_rtp(HIDE(70000u)) == INFINITY);
  SAME(as_uchar4(HIDE(0x04030201)), (uchar4)(1, 2, 3, 4));
  SAME(as_int3(HIDE((float4)(1, 0, 2, 0))), (int3)(0x3f800000, 0, 0x40000000));
}

void halves(void) {
  ushort bits[8] = {0};
  vstore_half_rtp(HIDE(1.0001f), 0, (half *)bits);
  vstorea_half3_rtz(HIDE((float3)(1.0009f, 1e9f, -2)), 1, (half *)bits);
  SAME(vload8(0, bits), (ushort8)(0x3c01, 0, 0, 0, 0x3c00, 0x7bff, 0xc000, 0));
  SAME(vloada_half3(1, (half *)bits), (float3)(1, 65504, -2));
  half2 whole, part = fract(HIDE((half2)(-0x1p-20h, 2.25h)), &whole);
  SAME((half4)(whole, part), (half4)(-1, 2, 0x1.ffcp-1h, 0.25h));
  CHECK_THAT(nextafter(HIDE(1.0h), 2.0h) == 1 + HALF_EPSILON && exp2(HIDE(3.0h)) == 8);
}

void geometry(void) {
  float3 a = HIDE((float3)(3, 0, 4));
  CHECK_THAT(dot(a, a) == 25 && length(a) == 5 && distance(a.xy, a.yz) == 5 && length(HIDE((half2)(300, 400))) == 500);
  SAME(cross((float4)(a, 9), (float4)(0, 1, 0, 9)), (float4)(-4, 0, 3, 0));
  NEAR(length(a * 1e30f), 5e30f);
  NEAR(length(a * 1e-30f), 5e-30f);
  NEAR(normalize(a * 1e-30f).z, 0.8f);
  NEAR(fast_normalize(a).x, 0.6f);
  SAME(normalize(HIDE((float2)(5, -INFINITY))), (float2)(0, -1));
  SAME(normalize(HIDE((double2)(0))), (double2)(0));
}

void maths(void) {
  int2 quotient;
  SAME(remquo(HIDE((double2)(1000.5, -77)), 1, &quotient), (double2)(0.5, 0));
  SAME(quotient, (int2)(1000 & 127, -77));
  CHECK_THAT(pown(HIDE(-1.0f), INT_MAX) == -1 && isnan(powr(HIDE(0.0f), 0.0f)) && isnan(nan(HIDE(5u))));
  NEAR(rootn(HIDE(-0x1p120f), 3), -0x1p40f);
  NEAR(native_recip(HIDE(4.0f)), 0.25f);
}

void choices(void) {
  SAME(select((int2)(1), (int2)(2), HIDE((uint2)(1, 0x80000000))), (int2)(1, 2));
  CHECK_THAT(select(1.0f, 2.0f, HIDE(1)) == 2 && bitselect(1.0f, -3.0f, -0.0f) == -1);
  CHECK_THAT(any(HIDE((char3)(0, 1, -1))) && !all(HIDE((long16)(-1, (long3)(0), (long4)(-1), (long8)(-1)))));
}

kernel void test(void) {
  names();
  conversions();
  halves();
  geometry();
  maths();
  choices();
}
