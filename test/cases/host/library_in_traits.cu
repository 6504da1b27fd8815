// A class that host code instantiates first gets the same one error as if the kernel had.
#include <cub/cub.cuh>

template <int threads> struct Traits {
  using Scan = cub::BlockScan<float, threads>; // expected-error {{'cub' belongs to CUB, which is not supported}}
  union Storage {
    typename Scan::TempStorage scan;
  };
  static constexpr int size = sizeof(Storage);
};
template <class T> __global__ void kernel() { __shared__ typename T::Storage storage; }
void host() {
  int size = Traits<32>::size;
  kernel<Traits<32>><<<1, 32, size>>>();
}
