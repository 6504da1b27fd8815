// Launches are followed through vectors and smart pointers.
#include <memory>
#include <string>
#include <vector>

template <class T, int route> __global__ void kernel(T *) {}
template <class T> struct Buffer {
  Buffer() {}
  Buffer(T *from) { kernel<T, 1><<<1, 1>>>(from); }
  void fill() { kernel<T, 2><<<1, 1>>>(nullptr); }
};
template <class T> void upload(const std::vector<T> &values) { kernel<const T, 3><<<1, 1>>>(values.data()); }

struct State {
  std::vector<std::string> names;
  std::vector<Buffer<char>> unused;
  std::vector<Buffer<short>> filled;
  std::unique_ptr<Buffer<int>> owned;
};

void host(State &state, long *from) {
  for (auto &buffer : state.filled) buffer.fill();
  state.owned->fill();
  auto shared = std::make_shared<Buffer<long>>(from);
  std::vector<Buffer<float>> made;
  made.emplace_back(new float);
  upload(std::vector<double>(4, 0.5));
}
// CHECK-NOT: kernelIc
// CHECK-DAG: .entry _Z6kernelIsLi2EEvPT_
// CHECK-DAG: .entry _Z6kernelIiLi2EEvPT_
// CHECK-DAG: .entry _Z6kernelIlLi1EEvPT_
// CHECK-DAG: .entry _Z6kernelIfLi1EEvPT_
// CHECK-DAG: .entry _Z6kernelIKdLi3EEvPT_
// CHECK-NOT: .entry
