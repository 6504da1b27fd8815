// A name with C linkage is one function or variable in every namespace.
namespace declares {
extern "C" __device__ int twice(int);
extern "C" __device__ int thrice(int);
extern "C" __device__ int counter;
extern "C" __device__ int table[];
extern "C" __device__ int outer;
extern "C" __device__ float fabsf(float);
}

namespace defines {
constexpr int factor = 2;
extern "C" {
__device__ int twice(int x) { return x * factor; }
__device__ int thrice(int);
__device__ int counter = 5;
__device__ int table[3] = {1, 2, 3};
const int limit = 1;
}
}

namespace later {
extern "C" {
__device__ int twice(int);
const int limit = 2;
}
}

#ifdef __CUDACC__ // g++ gives both one symbol.
namespace first { extern "C" { static __device__ constexpr int own() { return 1; } } }
namespace second { extern "C" { static __device__ constexpr int own() { return 2; } } }
static_assert(first::own() == 1 && second::own() == 2);
#endif

__device__ int defines::thrice(int x) { return x * 3; }
__device__ int outer = 7;

using namespace declares;
using namespace defines;

__global__ void test() {
  assert(declares::twice(2) == 4 && later::twice(3) == 6 && twice(4) == 8 && declares::thrice(2) == 6);
  int (*volatile pointer)(int) = declares::twice;
  assert(pointer == defines::twice);
  assert(declares::fabsf(-2) == 2);
  ++declares::counter;
  assert(defines::counter == 6 && declares::table[2] == 3 && declares::outer == 7);
  assert(defines::limit == 1 && later::limit == 2);
}
