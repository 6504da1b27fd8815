__global__ void k(unsigned *x) {
  *x = __reduce_add_sync(~0u, *x);
// expected-error@-1 {{'__reduce_add_sync' needs target feature sm_80 and ptx70; compiling for sm_75 with ptx63}}
// expected-note@-2 {{compile with -arch=sm_80}}
}
