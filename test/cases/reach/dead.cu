// A gated builtin is accepted where it cannot run, at every level.
// RUN[OLD]: -arch=sm_60 -O0
// RUN[OLD]: -arch=sm_60 -O3
// RUN[NEW]: -arch=sm_80
// OLD-NOT: nanosleep
// NEW: nanosleep
#define ARCH __nvvm_reflect("__CUDA_ARCH")
#define NAP __nvvm_nanosleep(1)

__device__ int arch() { return ARCH; }
__device__ bool at_least(int wanted) { if (arch() < wanted) return false; return true; }
__device__ void gated() { NAP; }
__device__ void early() { if (ARCH < 700) return; NAP; }
__device__ void stops(int n) { if (n) { if (ARCH < 700) __nvvm_exit(); NAP; } }

__global__ void test() {
  volatile int zero = 0;
  if (ARCH >= 700) NAP;
  if (ARCH < 700) {} else gated();
  if (zero == 0 && ARCH / 100 >= 7) NAP;
  if (!(ARCH < 700 || zero)) NAP;
  ARCH >= 700 ? NAP : void();
  ARCH >= 700 && (NAP, true);
  if (__builtin_expect(ARCH >= 700, 1)) NAP;
  if (__nvvm_reflect("UNKNOWN") || __nvvm_reflect("__CUDA_FTZ")) __nvvm_fence_sc_cluster();
  switch (ARCH) { case 800: NAP; case 600: break; default: NAP; }
  while (ARCH >= 700) { NAP; break; }
  for (int i = 0; i < 2; i++) { if (ARCH < 700) continue; NAP; }
  if (ARCH >= 700) { again: NAP; if (zero) goto again; }
  int major = ARCH / 100;
  bool is_new = major >= 7;
  if (is_new) NAP;
  if (at_least(700)) NAP;
  early();
  stops(zero);
  if (ARCH < 700) goto end;
  NAP;
end:
  assert(at_least(600));
}
