// On AMDGCN a null pointer into local or private memory is all ones, in an object that is cleared too.
// RUN: -mcpu=gfx1100 -emit-llvm
kernel void nulls(global int *out) {
  struct { local int *shared; int count; private int *own[2]; global int *any; } parts = {.count = 1};
  local int *many[4][5] = {0};
  *out = !parts.shared + !parts.own[1] + !parts.any + !many[3][4] + parts.count;
}
// CHECK: store i32 5,
