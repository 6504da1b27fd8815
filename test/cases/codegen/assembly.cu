// Only `%` is special in the text: braces and dollars belong to PTX.
__device__ int clamped(int value) {
  asm("{\n .reg .pred $p;\n setp.lt.s32 $p, %0, 0;\n @!$p bra $done%=;\n mov.s32 %0, %1;\n$done%=:\n}" : "+r"(value) : "n"(0));
  return value;
}

__global__ void test() {
  unsigned lane, low, high;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(0x200000001ull + lane));
  assert(lane == 0 && low == 1 && high == 2);
  assert(clamped(low - 4) == 0 && clamped(high) == 2);

  float cell = 1;
  asm volatile("st.f32 [%0], %1;" ::"l"(&cell), "f"(2.5f) : "memory");
  assert(cell == 2.5f);
}
