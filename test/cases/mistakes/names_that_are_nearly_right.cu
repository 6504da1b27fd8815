#include <cmath>
#include <cooperative_groups.h>
#define BLOCK_SIZE 256
enum class Op { Add };
struct Ray {
  float length;
  __device__ Ray() : lenght(1) {}
// expected-error@-1 {{no member named 'lenght' in 'Ray'}}
// expected-note@-2 {{did you mean 'length'?}}
};
__global__ void k(int *p, int n) {
  *p = BLOCKSIZE;
// expected-error@-1 {{use of undeclared identifier 'BLOCKSIZE'}}
// expected-note@-2 {{did you mean 'BLOCK_SIZE'?}}
  *p = BLOCKSIZE + 1;
  *p = N;
// expected-error@-1 {{use of undeclared identifier 'N'}}
// expected-note@-2 {{the macro 'N' is defined only after this}}
  *p = threadIdx.X;
// expected-error@-1 {{no member named 'X'}}
// expected-note@-2 {{did you mean 'x'?}}
  Op op = Add;
// expected-error@-1 {{use of undeclared identifier 'Add'}}
// expected-note@-2 {{did you mean 'Op::Add'?}}
  flaot4 v;
// expected-error@-1 {{unknown type name 'flaot4'}}
// expected-note@-2 {{did you mean 'float4'?}}
  uint8 byte;
// expected-error@-1 {{unknown type name 'uint8'}}
// expected-note@-2 {{did you mean 'uint8_t'?}}
  cooperative_groups::this_thread_blok();
// expected-error@-1 {{no member named 'this_thread_blok'}}
// expected-note@-2 {{did you mean 'this_thread_block'?}}
  *p = std::sqtr(2.0);
// expected-error@-1 {{no member named 'sqtr'}}
// expected-note@-2 {{did you mean 'sqrt'?}}
}
#define N 4
