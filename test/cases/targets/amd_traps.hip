// Several traps in one function, which gfx11 has to simulate.
// RUN: -arch=gfx1100 -S
__global__ void checks(int *values) {
  assert(values[0] > 0);
  assert(values[1] > 1);
  if (values[2]) __builtin_trap();
}
// CHECK-NOT: SIMULATED_TRAP
// CHECK: s_trap 2
// CHECK-NOT: SIMULATED_TRAP
