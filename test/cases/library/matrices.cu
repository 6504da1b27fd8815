// RUN: -arch=sm_80 -O3

#include <mma.h>

using namespace nvcuda::wmma;

template <class Operand, class T, class Sum, int m, int n, int k> __device__ void multiply() {
    __shared__ __align__(32) T a[m * k], b[k * n];
    __shared__ __align__(32) Sum c[m * n];
    for (int i = threadIdx.x; i < m * k; i += blockDim.x) a[i] = i % 5;
    for (int i = threadIdx.x; i < k * n; i += blockDim.x) b[i] = i % 3;
    __syncthreads();
    if (threadIdx.x < 32) {
        fragment<matrix_a, m, n, k, Operand, row_major> left;
        fragment<matrix_b, m, n, k, Operand, col_major> right;
        fragment<accumulator, m, n, k, Sum> sum;
        fill_fragment(sum, 1);
        load_matrix_sync(left, a, k);
        load_matrix_sync(right, b, k);
        mma_sync(sum, left, right, sum);
        for (int i = 0; i < sum.num_elements; i++) sum.x[i] += Sum(1);
        store_matrix_sync(c, sum, n, mem_row_major);
    }
    __syncthreads();
    for (int at = threadIdx.x; at < m * n; at += blockDim.x) {
        int expected = 2;
        for (int i = 0; i < k; i++) expected += (at / n * k + i) % 5 * ((at % n * k + i) % 3);
        assert((int)c[at] == expected);
    }
}

// LAUNCH: products<<<1, 64>>>()
__global__ void products() {
    multiply<half, half, float, 16, 16, 16>();
    multiply<half, half, half, 32, 8, 16>();
    multiply<nv_bfloat16, nv_bfloat16, float, 8, 32, 16>();
    multiply<signed char, signed char, int, 32, 8, 16>();
    multiply<precision::tf32, float, float, 16, 16, 8>();
    multiply<double, double, double, 8, 8, 4>();
}
