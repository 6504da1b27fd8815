// Variables and pointers in each address space, and kernels that call kernels.
// RUN[OLD]:
// RUN[NEW]: -std=CL2.0
#include "check.h"

constant int primes[] = {2, 3, 5};
constant int *constant last = primes + 2;
constant char *constant words[] = {"one", "two"};

int read_private(const int *p) { return *p; }

kernel void fill(global int *out, int value) { out[get_global_id(0)] = value; }

kernel void spaces(global int *out) {
  local int shared[4];
  constant float scale = 2;
  const int folded = 3;
  private int own[folded];
  size_t id = get_local_id(0);
  own[0] = shared[id] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  local int *none = NULL;
  CHECK_THAT(!none && read_private(own) == id && read_private(&folded) == 3 && *last == 5 && words[id & 1][1] == "nw"[id & 1]);
  fill(out, shared[3 - id] * scale + primes[id % 3]);
}
// BUFFER: out = i32[0 * 4]
// LAUNCH: spaces<<<1, 4>>>(out)
// EXPECT: out = [8, 7, 7, 2]

#if __OPENCL_C_VERSION__ >= 200
int total = 1;
global int *global place = &total;

int space_of(int *p) { return (to_global(p) != NULL) + 2 * (to_local(p) != NULL) + 4 * (to_private(p) != NULL); }

kernel void generic_space(global int *out) {
  static int calls;
  local int shared;
  int own, *pointers[] = {out, &shared, &own, place};
  for (int i = 0; i < 4; i++) out[i] = space_of(pointers[i]);
  CHECK_THAT(*(global int *)pointers[3] + ++calls == 2 && get_fence(&shared) == CLK_LOCAL_MEM_FENCE);
}
#endif
// NEW-LAUNCH: generic_space<<<1, 1>>>(out)
// NEW-EXPECT: out = [1, 2, 4, 1]
