// Storing some lanes writes no others, since other work-items may own them.
// RUN: -emit-llvm
kernel void some(global int4 *p) { p->xz = (int2)(1, 2); }
// CHECK-NOT: store <4 x i32>
// CHECK: store i32 1
// CHECK-NOT: store <4 x i32>
// CHECK: store i32 2
// CHECK-NOT: store
