// A pointer in a variable's initial value is an address in the pointer's own space, as the code that reads it expects.
// RUN[PTX]: -cl-std=CL2.0
// RUN[SPIRV]: -cl-std=CL2.0 -target spirv64 -S
// RUN: -cl-std=CL2.0 -mcpu=gfx1100
constant int primes[] = {2, 3, 5};
constant struct { int count; union { long number; constant int *start; }; } lists[] = {{1, {.start = primes}}, {2, {.start = primes + 1}}};
// PTX-DAG: lists[4] = {1, primes, 2, primes+4}

int totals[2] = {7, 8};
global int *global own = totals + 1;
int *global either = totals + 1;
// PTX-DAG: own = totals+4
// PTX-DAG: either = generic(totals)+4
// SPIRV: OpEntryPoint Kernel

kernel void read(global int *out) { *out = *lists[*out].start * 100 + *own * 10 + *either; }
// BUFFER: out = i32[1]
// LAUNCH: read<<<1, 1>>>(out)
// EXPECT: out = [388]
