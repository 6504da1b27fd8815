// The rules of execution and memory spaces.
int on_host() { return 1; }
constexpr int anywhere() { return 2; }
int host_count;
const float host_constant = 2.5f;
__host__ __device__ int unreached() { return on_host(); }
__host__ __device__ int reached() { return on_host(); } // expected-error {{host function 'on_host'}}

__device__ int unused() { return on_host(); } // expected-error {{device code cannot call the host function 'on_host'}}
__global__ int returns() { return 0; }        // expected-error {{must return 'void'}}
__global__ void other() {}
__device__ int dynamic = on_host(); // expected-error {{must be a constant expression}}
struct Counted {
  int n;
  __device__ Counted() : n(0) {}
};
struct Member {
  __shared__ int inside;       // expected-error {{cannot have a memory space}}
  __global__ void method() {} // expected-error {{non-static member function}}
};

__global__ void kernel(float *out) {
  out[0] = anywhere() + host_constant + reached();
  out[1] = host_count;        // expected-error {{cannot use the host variable 'host_count'}}
  other();                    // expected-error {{can only be launched}}
  other<<<1, 1>>>();          // expected-error {{launching a kernel from device code is not supported}}
  __shared__ int zeroed = 0;  // expected-error {{cannot have an initialiser}}
  __shared__ Counted counted; // expected-error {{constructor that does nothing}}
  __constant__ int local;     // expected-error {{must be 'static'}}
  throw 1;                    // expected-error {{'throw' cannot be used in device code}}
}
