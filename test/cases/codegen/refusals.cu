// What LLVM would end the process over is an ordinary error.
// RUN[CYCLE]: -DCYCLE
// RUN[SYMBOL]: -DSYMBOL
// RUN[MISSING]: --offload-arch=gfx942 -DMISSING
// RUN[TEXT]: --offload-arch=gfx942 -DTEXT
#if CYCLE
struct Ring { Ring *next, *previous; };
__device__ Ring ring = {&ring, &ring}; // CYCLE-error {{leads back to its own address}}
#elif SYMBOL
extern "C" __global__ void _Z6kernelv() {}
#elif MISSING
extern "C" __device__ void elsewhere(); // MISSING-error {{used but never defined}}
__global__ void caller() { elsewhere(); }
#elif TEXT
__global__ void misspelt() { asm("v_no_such_thing"); } // TEXT-error@* {{invalid instruction}}
#endif
__global__ void kernel() {} // SYMBOL-error {{another declaration also has the symbol name '_Z6kernelv'}}
