// A property that the processor lacks is an error, and one that it has raises the PTX version.
// RUN[OLD,NO90]: -arch=sm_61
// RUN[NO90]: -arch=sm_80
// RUN[AMD]: -arch=gfx942
// RUN[RAISED]: -arch=sm_70 -DSOME

#ifndef SOME
// NO90-error@+2 {{needs target feature sm_90 and ptx78}}
// AMD-error@+1 {{'__launch_bounds__(threads, blocks, cluster)' needs target feature nvptx}}
__global__ void __launch_bounds__(64, 1, 2) bounded() {}

// NO90-error@+2 {{'__cluster_dims__' needs target feature sm_90 and ptx78}}
// AMD-error@+1 {{'__cluster_dims__' needs target feature clusters; compiling for gfx942}}
__global__ void __cluster_dims__(2) clustered() {}

__global__ void __block_size__((32, 1, 1)) sized() {} // NO90-error {{'__block_size__' needs target feature sm_90 and ptx90}}
#endif

__global__ void constant(const __grid_constant__ int x) {} // OLD-error {{'__grid_constant__' needs target feature sm_70 and ptx77}}

// RAISED: .version 8.1
struct Large { char bytes[5000]; };
__global__ void large(Large) {} // OLD-error {{'large' has 5000 bytes of parameters; sm_61 allows 4096}}
