// A loop's variables keep one register each, unless an old value is still needed.
// RUN: -O3
// BUFFER: data = i32[1, 2, 3, 4]
// LAUNCH: sums<<<1, 1>>>(data, i32 4)
// EXPECT: data = [11, 48]
// LAUNCH: last_but_one<<<1, 1>>>(data, i32 3)
// EXPECT: data = [99]
// LAUNCH: swaps<<<1, 1>>>(data, i32 3)
// EXPECT: data = [48, 99]

// CHECK-LABEL: .entry sums
// CHECK-NOT: mov.b32 %r{{[0-9]+}}, %r
// CHECK: ret;
extern "C" __global__ void sums(int *data, int count) {
  int sum = data[0], product = data[1];
#pragma unroll 1
  for (int index = 0; index < count; ++index) sum += data[index], product *= data[index];
  data[0] = sum, data[1] = product;
}

extern "C" __global__ void last_but_one(int *data, int count) {
  int old, value = *data;
  do old = value, value *= 3;
  while (--count);
  *data = old;
}

extern "C" __global__ void swaps(int *data, int count) {
  int a = data[0], b = data[1];
  while (count--) {
    int held = a;
    a = b, b = held;
  }
  data[0] = a, data[1] = b;
}
