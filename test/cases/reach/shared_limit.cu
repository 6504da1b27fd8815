// Static shared memory is counted for each kernel, through its calls.
// RUN: -arch=sm_80
__shared__ char common[32 << 10];

__device__ char *scratch() {
  __shared__ char own[(16 << 10) + 1]; // expected-note {{takes 16385 bytes}}
  return own;
}

__global__ void fits(char **out) {
  __shared__ char rest[16 << 10];
  extern __shared__ char dynamic[];
  out[0] = common, out[1] = rest, out[2] = dynamic;
  if (sizeof(int) == 2) out[3] = scratch();
}

__global__ void exceeds(char **out) { // expected-error {{uses 49153 bytes of static shared memory; sm_80 allows 49152}}
  out[0] = common, out[1] = scratch();
}
