// RUN: -arch=sm_90

// CHECK: .version 9.0
// CHECK-LABEL: .entry declared_first(
// CHECK: .maxntid 64
extern "C" __global__ void __launch_bounds__(64) declared_first();
extern "C" __global__ void declared_first() {}

// CHECK-LABEL: .entry open_cluster(
// CHECK: .explicitcluster
// CHECK-NOT: .reqnctapercluster
extern "C" __global__ void __cluster_dims__() open_cluster() {}

// CHECK-LABEL: .entry both_sizes(
// CHECK: .reqntid 32, 2, 1
// CHECK-DAG: .reqnctapercluster 2, 2, 1
// CHECK-DAG: .blocksareclusters
extern "C" __global__ void __block_size__((32, 2, 1), (2, 2, 1)) both_sizes() {}

// CHECK-LABEL: .entry _Z9dependentILi4EEvv(
// CHECK: .maxntid 128
// CHECK-NOT: .minnctapersm
// CHECK: .reqnctapercluster 4, 1, 1
template <int N> __global__ void __launch_bounds__(N * 32, 0) __cluster_dims__(N) dependent() {}
template __global__ void dependent<4>();
