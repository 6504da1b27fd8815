// The product of a compressed sparse matrix and a vector, with one warp to a row.
extern "C" __global__ void spmv(int rows, const int *__restrict__ starts, const int *__restrict__ columns,
                                const double *__restrict__ values, const double *__restrict__ x, double *y) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row >= rows) return;
  double sum = 0;
  for (int i = starts[row] + lane; i < starts[row + 1]; i += 32) sum += values[i] * x[columns[i]];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (lane == 0) y[row] = sum;
}
