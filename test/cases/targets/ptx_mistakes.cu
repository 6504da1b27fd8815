// RUN: -fsyntax-only
struct Pair { int a, b; };

__device__ void unused(int n, short h, float f, int *p, const int fixed, Pair pair) {
  asm("mov.b32 %0, 0;" : "=r"(h));           // expected-error {{the 'asm' constraint 'r' needs an integer or pointer of 4 bytes, not 'short'}}
  asm("mov.b32 %0, 0;" : "=r"(f));           // expected-error {{'r' needs an integer or pointer of 4 bytes, not 'float'}}
  asm("st.u32 [%0], 0;" ::"r"(p));           // expected-error {{not 'int *'}}
  asm("mov.b16 %0, 0;" : "=h"(n));           // expected-error {{'h' needs an integer or pointer of 2 bytes}}
  asm("mov.b64 %0, 0;" : "=l"(pair));        // expected-error {{'l' needs an integer or pointer of 8 bytes, not 'Pair'}}
  asm("mov.f32 %0, %1;" : "=f"(f) : "f"(1.0)); // expected-error {{'f' needs a 'float', not 'double'}}
  asm("mov.f64 %0, 0;" : "=d"(f));           // expected-error {{'d' needs a 'double', not 'float'}}
  asm("bar.sync %0;" ::"n"(n));              // expected-error {{an 'asm' operand with the constraint 'n' must be a constant expression}}
  asm("bar.sync %0;" ::"n"(1.0f));           // expected-error {{must be an integer, not 'float'}}
  asm("mov.b32 %0, 0;" : "=n"(n));           // expected-error {{an 'asm' output cannot have the constraint 'n'}}
  asm("mov.b32 %0, 0;" : "=z"(n));           // expected-error {{unknown 'asm' constraint 'z'}}
  asm("mov.b32 %0, 0;" : "r"(n));            // expected-error {{must start with '=' or '+'}}
  asm("bar.sync %0;" ::"=r"(n));             // expected-error {{an 'asm' input cannot have '='}}
  asm("mov.b32 %0, 0;" : "=r"(fixed));       // expected-error {{must be a modifiable lvalue}}
  asm("mov.b32 %0, %1;" : "=r"(n));          // expected-error {{has no operand '1'}}
  asm("mov.b32 %0, %[other];" : "=r"(n));    // expected-error {{has no operand 'other'}}
  asm("mov.b32 %0, 0;" : "+r"(n) : "0"(n));  // expected-error {{'0' must name an '=' output that has no other input}}
  asm("mov.b32 %0, 0;" : "=r"(n)::"r1");     // expected-error {{unknown register name 'r1'}}
}

// Assembly for the host or for another device counts only where it is reached.
__host__ __device__ void for_host(unsigned low) { asm("rdtsc" : "=a"(low)::"edx"); }
__device__ void for_amd(int n) { asm("v_mov_b32 %0, 0" : "=v"(n)); }
__global__ void reaches(int n) {
  asm("v_mov_b32 %0, 0" : "=v"(n)); // expected-error {{inline AMDGCN assembly needs an AMD target; compiling for sm_75}}
}
