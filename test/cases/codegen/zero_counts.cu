// The second operand is the answer for zero, whatever it is.
static_assert(__builtin_clzg(0u, -1) == -1 && __builtin_ctzg(0ull, -1) == -1 && __builtin_ctzg(8u) == 3);

__global__ void test() {
  volatile unsigned zero = 0, eight = 8;
  assert(__builtin_clzg(+zero, -1) == -1 && __builtin_ctzg(+zero, -1) == -1);
  assert(__builtin_clzg(+eight, -1) == 28 && __builtin_ctzg(+eight) == 3);
}
