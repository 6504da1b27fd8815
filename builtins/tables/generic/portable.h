// What every GPU can do, each in its own way. The device library is written over these.

typedef int dimension __attribute__((range(0, 2)));
typedef uint shuffled __attribute__((role(Shuffled)));

uint __builtin_thread_id(dimension) __attribute__((lowering(Portable(Geometry(ThreadId)))));
uint __builtin_block_id(dimension) __attribute__((lowering(Portable(Geometry(BlockId)))));
uint __builtin_block_size(dimension) __attribute__((lowering(Portable(Geometry(BlockSize)))));
uint __builtin_grid_size(dimension) __attribute__((lowering(Portable(Geometry(GridSize)))));
void __syncthreads(void) __attribute__((lowering(Portable(BlockBarrier))));
S __builtin_load_readonly(const S *) __attribute__((lowering(Portable(LoadReadOnly))));

// NVIDIA's own builtins do these jobs, since they also need the mask of the lanes that take part.
uint __builtin_wave_size(void) __attribute__((needs("!nvptx"), lowering(Portable(Wave(Size)))));
uint __builtin_wave_lane(void) __attribute__((needs("!nvptx"), lowering(Portable(Wave(Lane)))));
uint __builtin_wave_read(shuffled, uint) __attribute__((needs("!nvptx,gfx8-insts|!amdgcn"), lowering(Portable(Wave(Read)))));
ullong __builtin_wave_ballot(bool) __attribute__((needs("!nvptx"), lowering(Portable(Wave(Ballot)))));
void __builtin_wave_barrier(void) __attribute__((needs("!nvptx"), lowering(Portable(Wave(Barrier)))));
