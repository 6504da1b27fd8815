// A prototype cannot give a builtin a result that it lacks.
extern __device__ double __syncthreads();

__global__ void k() {
  __syncthreads(); // expected-error {{is a builtin with another result type}}
}
