// What the assembler refuses is located at its statement.
// RUN: -arch=gfx1100
__global__ void kernel(int *p) {
  asm volatile("v_nop");
  asm volatile("v_bogus v0");                           // expected-error {{refuses 'v_bogus v0': invalid instruction}}
  asm volatile("v_mov_b32 %0, v1" : "=v"(p[0]));
  asm volatile("v_mov_b32 %0, v1, v2" : "=v"(p[1]));    // expected-error {{invalid operand}}
  asm volatile("s_nop 0\n\ts_bogus\t%0" : : "v"(p[2])); // expected-error {{invalid instruction}}
}
