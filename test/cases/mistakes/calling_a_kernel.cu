__global__ void inner() {}
__global__ void k() {
  inner();
// expected-error@-1 {{the kernel 'inner' can only be launched, with '<<<…>>>'}}
}
