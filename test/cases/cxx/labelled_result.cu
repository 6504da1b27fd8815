// The last statement of a statement expression gives its value, also when it has labels.
__device__ int magnitude(int x) {
  return ({
    int r = x;
    if (r >= 0) goto done;
    if (r == -1) goto also;
    r = -r;
  done:
  also:
    r;
  });
}

__global__ void test() {
  volatile int n = 3;
  assert(magnitude(n) == 3 && magnitude(-n) == 3 && magnitude(2 - n) == -1);
  auto wide = ({ only: n * 0.5; });
  static_assert(sizeof(wide) == 8);
  assert(wide == 1.5);
}
