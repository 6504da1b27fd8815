// What belongs to the host is an error only where the device reaches it.
int host_function() { return 1; }
int host_variable = 1;
const int host_constant = 2;
constexpr int host_constexpr(int n) { return n; }
static __device__ int undefined(int);
__global__ void other() {}

__host__ __device__ int unreached() { return host_function() + host_variable; }
__host__ __device__ int reached() { return host_function(); } // expected-error {{host function 'host_function'}}
__host__ __device__ int throws(int n) { if (n) throw n; return 0; } // expected-error {{throw}}

__global__ void kernel(int *out, int (**slot)()) {
  out[0] = reached() + host_constant + host_constexpr(out[1]) + throws(out[1]);
  out[1] = host_variable;     // expected-error {{host variable 'host_variable'}}
  *slot = host_function;      // expected-error {{host function 'host_function'}}
  out[2] = undefined(1);      // expected-error {{'undefined' is used but never defined}}
  out[3] = undefined(2);
  other<<<1, 1>>>();          // expected-error {{launch}}
}
