// RUN: -arch=sm_90 -fsyntax-only
__device__ int threads;

__global__ void __launch_bounds__() a() {}           // expected-error {{'__launch_bounds__' takes 1 to 3 arguments, and has 0}}
__global__ void __launch_bounds__(threads) b() {}    // expected-error {{must be a constant expression}}
__global__ void __launch_bounds__(-1) c() {}         // expected-error {{cannot be -1}}
__global__ void __maxnreg__(0) d() {}                // expected-error {{'__maxnreg__' needs a positive number}}
__global__ void __launch_bounds__(32) __maxnreg__(32) e() {} // expected-error {{cannot have both}}
__device__ void __launch_bounds__(32) f() {}         // expected-error {{'__launch_bounds__' is only for a '__global__' function}}
__global__ void __cluster_dims__(2, 0) g() {}        // expected-error {{needs positive sizes}}
__global__ void __block_size__((32, 1)) h() {}       // expected-error {{takes sizes of the form (x, y, z)}}
__global__ void __block_size__((64, 32, 1)) i() {}   // expected-error {{a block of 2048 threads is over the limit of 1024}}
__global__ void __cluster_dims__(2) __block_size__((32, 1, 1), (2, 1, 1)) j() {} // expected-error {{cannot size the clusters as well}}
__global__ void __cluster_dims__(4, 2) __launch_bounds__(32, 1, 4) k() {} // expected-error {{a cluster of 8 blocks is over the limit of 4}}

__global__ void l(__grid_constant__ int x) {}        // expected-error {{'__grid_constant__' needs a 'const' parameter}}
__global__ void m(const __grid_constant__ int &x) {} // expected-error {{cannot be on a reference}}
__device__ void n(const __grid_constant__ int x) {}  // expected-error {{is only for a parameter of a '__global__' function}}
__global__ void o(int &&x) {}                        // expected-error {{cannot take an rvalue reference}}

struct Huge { char bytes[32761]; };
__global__ void p(int, Huge) {} // expected-error {{'p' has 32765 bytes of parameters; sm_90 allows 32764}}
