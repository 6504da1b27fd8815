// A separable blur: each block filters part of a row from shared memory.
constexpr int RADIUS = 4, WIDTH = 128;
__constant__ float weights[2 * RADIUS + 1];

extern "C" __global__ void blur_rows(float *out, const float *in, int width, int pitch) {
  __shared__ float row[WIDTH + 2 * RADIUS];
  int start = blockIdx.x * WIDTH - RADIUS;
  for (int i = threadIdx.x; i < WIDTH + 2 * RADIUS; i += blockDim.x)
    row[i] = in[blockIdx.y * pitch + min(max(start + i, 0), width - 1)];
  __syncthreads();
  int x = blockIdx.x * WIDTH + threadIdx.x;
  if (threadIdx.x >= WIDTH || x >= width) return;
  float sum = 0;
  for (int i = 0; i <= 2 * RADIUS; i++) sum += weights[i] * row[threadIdx.x + i];
  out[blockIdx.y * pitch + x] = sum;
}
