// RUN: -rdc=true
// RUN: -rdc=true -target spirv64
// RUN[IR]: -rdc=true -emit-llvm
// RUN[AMD]: -rdc=true -emit-llvm -target amdgcn-amd-amdhsa -mcpu=gfx90a
// A large result crosses a call whole. Word by word, it takes LLVM quadratic time.
// IR-NOT: {{insertvalue|extractvalue}}
// AMD: define {{.*}}void @_Z4nextPK5Large(ptr {{.*}}, ptr
struct Large { int words[300]; };

__device__ __noinline__ Large next(const Large *from) {
  Large result = *from;
  ++result.words[299];
  return result;
}

__device__ Large large;

__global__ void test() {
  large.words[1] = 5;
  large = next(&large);
  assert(large.words[1] == 5 && large.words[299] == 1);
}
