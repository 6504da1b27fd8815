// Only the processors with matrix units have accumulator registers.
// RUN: -arch=gfx90a
// RUN[NONE]: -arch=gfx1100
__global__ void hold(int *x) {
  asm volatile("" : "+a"(*x)); // NONE-error {{needs target feature}}
}
