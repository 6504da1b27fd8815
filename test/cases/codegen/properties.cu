// RUN[PLAIN]: -arch=sm_90
// RUN[LIMITED]: -arch=sm_90 --maxrregcount=48

// CHECK-LABEL: .entry unbounded(
// PLAIN-NOT: .maxnreg
// LIMITED: .maxnreg 48
extern "C" __global__ void unbounded() {}

// CHECK-LABEL: .entry bounded(
// CHECK: .maxntid 128
// CHECK-NEXT: .minnctapersm 2
// CHECK-NEXT: .maxclusterrank 4
// CHECK-NOT: .maxnreg
extern "C" __global__ void __launch_bounds__(128, 2, 4) bounded() {}

// CHECK-LABEL: .entry registers(
// CHECK: .maxnreg 40
extern "C" __global__ void __maxnreg__(40) registers() {}

// CHECK-LABEL: .entry clustered(
// CHECK: .explicitcluster
// CHECK-NEXT: .reqnctapercluster 2, 1, 1
extern "C" __global__ void __cluster_dims__(2, 1, 1) clustered() {}

// CHECK-LABEL: .entry sized(
// CHECK: .reqntid 32, 4, 1
// CHECK: .blocksareclusters
extern "C" __global__ void __block_size__((32, 4, 1)) sized() {}

struct Table { int entries[32]; };
__device__ __noinline__ int pick(const Table &table, int index) { return table.entries[index]; }

// CHECK-LABEL: .entry constant(
// CHECK-NOT: .local
// CHECK: cvta.param
extern "C" __global__ void constant(const __grid_constant__ Table table, int *out) { *out = pick(table, *out); }
