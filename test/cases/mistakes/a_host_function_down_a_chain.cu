int leaf(int x) { return x; }
// expected-note@-1 {{declared here}}
template <class T> __host__ __device__ T middle(T x) { return leaf(x); }
// expected-error@-1 {{the host function 'leaf' cannot be called from device code}}
// expected-note@-2 {{mark it __device__ or __host__ __device__}}
__device__ int top(int x) { return middle(x); }
// expected-note@-1 {{'middle<int>' is reached from 'top'}}
__global__ void k(int *x) { *x = top(*x); }
// expected-note@-1 {{'top' is reached from 'k'}}
