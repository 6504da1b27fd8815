// RUN[NEW]: -arch=sm_70
// RUN[OLD]: -arch=sm_60
// RUN[PINNED]: -arch=sm_70 --cuda-feature=+ptx62
// RUN[AMD]: -arch=gfx942 -DBUILTIN_ONLY

// NEW: .version 6.3
// NEW: nanosleep.u32
// OLD: error: '__nvvm_nanosleep' needs target feature sm_70 and ptx63; compiling for sm_60 with ptx50
// OLD: compile with -arch=sm_70
// PINNED: error: '__nvvm_nanosleep' needs target feature sm_70 and ptx63; compiling for sm_70 with ptx62
// PINNED: compile with --cuda-feature=+ptx63
__global__ void nap(unsigned time) {
  // OLD-error@+3 {{needs target feature}}
  // PINNED-error@+2 {{needs target feature}}
  // AMD-error@+1 {{'__nvvm_nanosleep' is an NVIDIA builtin; compiling for gfx942}}
  __nvvm_nanosleep(time);
#ifndef BUILTIN_ONLY
  // OLD-error@+2 {{'__nanosleep' needs target feature sm_70 and ptx63}}
  // PINNED-error@+1 {{'__nanosleep' needs target feature sm_70 and ptx63}}
  __nanosleep(time);
#endif
}
