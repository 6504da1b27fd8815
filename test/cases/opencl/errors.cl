// The specification's restrictions.
// RUN: -fsyntax-only -ferror-limit=0
int counter;                         // expected-error {{at program scope must be in the constant space}}
constant int unset;                  // expected-error {{needs an initialiser}}
sampler_t loose = 0;                 // expected-error {{must be constant}}
constant image2d_t picture;          // expected-error {{only be a function's parameter}}
struct Bits { int low : 3; };        // expected-error {{no bit-fields}}
struct Holder { image2d_t image; };  // expected-error {{a member cannot have type 'read_only image2d_t'}}
struct Spaced { local int x; };      // expected-error {{cannot state one}}
struct Flagged { bool flag; };
int sum(int count, ...);             // expected-error {{no variadic functions}}
void apply(int (*f)(int));           // expected-error {{no pointers to functions}}
void placed(global int x);           // expected-error {{a parameter is private, not global}}
void twice(global local int *p);     // expected-error {{only one address space}}
void newer(__generic int *p);        // expected-error {{needs __opencl_c_generic_address_space}}
void both(read_write image2d_t i);   // expected-error {{needs __opencl_c_read_write_images}}
void plain(read_only int x);         // expected-error {{applies only to images}}
void queued(queue_t queue);          // expected-error {{belongs to device-side enqueue}}
void narrow(half x);                 // expected-error {{cl_khr_fp16 : enable}}
kernel int valued(void);             // expected-error {{must return 'void'}}
kernel void main(void);              // expected-error {{cannot be named 'main'}}
kernel void own(int *p);             // expected-error {{point outside the global, local and constant spaces}}
kernel void deep(global int *global *p); // expected-error {{point to a pointer}}
kernel void sized(size_t n);         // expected-error {{have type 'size_t'}}
kernel void flagged(struct Flagged f); // expected-error {{hold a 'bool'}}

void helper(global int *g, local int *l, constant int *c) {
  local int shared;                  // expected-error {{kernel's outermost scope}}
  global int lost;                   // expected-error {{cannot be in the global space}}
  static int kept;                   // expected-error {{must be in the constant space}}
  int *p = g;                        // expected-error {{into the global space cannot point into the private space}}
  g = (global int *)l;               // expected-error {{cannot cast '__local int *' to '__global int *'}}
  bool same = g == l;                // expected-error {{different address spaces}}
  *c = 1;                            // expected-error {{read-only}}
  global float *f = g;               // expected-warning {{with no cast}}
  atomic_inc(c);                     // expected-error {{no overload of 'atomic_inc' takes (__constant int *)}}
  int (^block)(void);                // expected-error {{blocks are not supported}}
  read_pipe(g, l);                   // expected-error {{belongs to pipes}}
  ctz(1);                            // expected-error {{needs OpenCL C 2.0}}
}

kernel void vectors(float4 f, int4 i, int2 pair, double d) {
  f = i;                             // expected-error {{use convert_float4 or as_float4}}
  f = (float4)i;                     // expected-error {{cannot cast 'int4' to 'float4'}}
  i = (int4)(pair, 1);               // expected-error {{has 4 lanes, and this gives 3}}
  i + pair;                          // expected-error {{cannot be applied}}
  i * 0.5f;                          // expected-error {{greater rank}}
  f * d;                             // expected-error {{greater rank}}
  1 << i;                            // expected-error {{cannot be applied}}
  f++;                               // expected-error {{cannot be applied}}
  f ? i : i;                         // expected-error {{cannot choose}}
  pair.z;                            // expected-error {{no lanes named 'z'}}
  f.xyzwx;                           // expected-error {{no vector of 5}}
  f.xx = 1;                          // expected-error {{named twice}}
  convert_int2(f);                   // expected-error {{cannot take 'float4'}}
  as_int2(f);                        // expected-error {{takes 8 bytes}}
  printf("%d", i);                   // expected-error {{asks for a scalar}}
  local int set = 1;                 // expected-error {{cannot have an initialiser}}
}

kernel void images(read_only image2d_t in, write_only image2d_t out, int bits) {
  write_imagef(in, (int2)0, 0);      // expected-error {{no overload}}
  read_imagef(out, (int2)0);         // expected-error {{no overload}}
  read_imagef(in, bits, (int2)0);    // expected-error {{a sampler}}
  in + 1;                            // expected-error {{cannot be applied}}
  (long)in;                          // expected-error {{cannot cast}}
}

kernel void again(void) { again(); } // expected-error {{calls itself}}
