template <int threads> __global__ void k() {
  static_assert(threads % 32 == 0, "whole warps");
// expected-error@-1 {{static assertion failed: whole warps}}
// expected-note@-2 {{the comparison is '16 == 0'}}
}
template __global__ void k<48>();
