#include <vector>
__global__ void k() {
  std::vector<int> values;
// expected-error@-1 {{device code cannot call the host function 'std::vector<int, std::allocator<int>>::vector'}}
}
