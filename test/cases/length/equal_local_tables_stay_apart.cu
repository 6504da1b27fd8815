// RUN: -arch=gfx942 -emit-llvm
__global__ void addresses(const int **p) {
  const int first[300] = {1}, second[300] = {1};
  p[0] = first, p[1] = second;
}
// CHECK-DAG: 5first = internal addrspace(1) constant
// CHECK-DAG: 6second = internal addrspace(1) constant
