// Code that might run is refused, whatever the optimiser could prove.
// RUN: -arch=sm_60 -O0
// RUN: -arch=sm_60 -O3
#define ARCH __nvvm_reflect("__CUDA_ARCH")

__device__ void change(int &value) { value = 700; }

__global__ void kernel(int n) {
  int assigned = ARCH, referred = ARCH;
  volatile int unstable = ARCH;
  if (n) assigned = 700;
  change(referred);
  if (assigned >= 700) __nvvm_nanosleep(1);       // expected-error {{'__nvvm_nanosleep' needs target feature}}
  if (referred >= 700) __nvvm_nanosleep(1);       // expected-error {{needs target feature}}
  if (unstable >= 700) __nvvm_nanosleep(1);       // expected-error {{needs target feature}}
  if (ARCH >= 700 || n) __nvvm_nanosleep(1);      // expected-error {{needs target feature}}
  do __nvvm_nanosleep(1); while (ARCH >= 700);    // expected-error {{needs target feature}}
  switch (ARCH) { case 600: n++; case 700: __nvvm_nanosleep(1); } // expected-error {{needs target feature}}
  switch (n) { if (ARCH >= 700) { case 1: __nvvm_nanosleep(1); } } // expected-error {{needs target feature}}
  if (ARCH >= 700) { back: __nvvm_nanosleep(1); } // expected-error {{needs target feature}}
  if (n--) goto back;
  if (n) goto inside;
  if (ARCH >= 700) {
    while (n--) {
      __nvvm_nanosleep(1);                        // expected-error {{needs target feature}}
    inside:;
    }
  }
}
