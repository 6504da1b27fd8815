// An object that `?:` chooses needs no address.
struct Pair { short low, high; };
extern "C" __global__ void pick(Pair *to, const Pair *from, int count) {
  Pair zero = {};
  to[threadIdx.x] = threadIdx.x < count ? from[threadIdx.x] : zero;
}
// CHECK-NOT: .local
// BUFFER: to = i16[9 * 4]
// BUFFER: from = i16[1, 2]
// LAUNCH: pick<<<1, 2>>>(to, from, i32 1)
// EXPECT: to = [1, 2, 0, 0]
