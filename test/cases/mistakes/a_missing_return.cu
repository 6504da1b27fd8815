__device__ int sign(int x) {
  if (x < 0) return -1;
}
// expected-warning@-1 {{'sign' can end without returning a value}}
__device__ int never_ends(int x) {
  if (x) return 1;
  assert(!"unreachable");
}
