// A large class crosses a direct call by address, since LLVM's time for a copy grows with the square of its size.
struct Large { int words[20000]; };

__device__ __noinline__ Large bumped(Large copy, int index) {
  copy.words[index]++;
  return copy;
}
// CHECK: .func _Z6bumped5Largei(
// CHECK-NEXT: .param .b64
// CHECK-NEXT: .param .b64
// CHECK-NEXT: .param .b32

__global__ void test() {
  volatile int index = 19999;
  Large large;
  large.words[index] = 6;
  assert(bumped(large, index).words[index] == 7 && large.words[index] == 6);
}
