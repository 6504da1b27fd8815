// An error inside the library stands at the user's call, once, with the way there from the kernel.
// RUN: -arch=sm_60
template <class T> __device__ void nap(T time) {
  __nanosleep(time); // expected-error {{'__nanosleep' needs target feature sm_70}}
}

__device__ void rest() {
  nap(1); // expected-note {{is reached from 'rest'}}
  nap(1u);
}

__device__ void unused() { __nanosleep(1); }

__global__ void kernel() {
  rest(); // expected-note {{'rest' is reached from 'kernel'}}
}
