// Host code makes kernel instances in many ways, among things that rcuda does not model.
#include <iostream>
#include <memory>
#include <string>
#include <vector>

template <class T, int N = 0> __global__ void by(T *data) { *data = N; }

template <class T> void through_template(std::vector<T> &values) {
  T *device;
  cudaMalloc(&device, values.size() * sizeof(T));
  by<T, 2><<<values.size(), 1>>>(device);
}
template <class T> struct Runner {
  std::string name;
  T *data;
  void launch() { by<T, 3><<<1, 1>>>(data); }
  void run();
  void never() { by<T, 99><<<1, 1>>>(data); }
};
template <class T> void Runner<T>::run() { launch(); }
template <class F> void dispatch(bool wide, F f) { wide ? f(1.0) : f(1.0f); }
template <class... A> void launcher(void (*kernel)(A...), A... args) { kernel<<<1, 1>>>(args...); }
void (*table[])(int *) = {by<int, 5>, &by<int, 6>};

int main(int argc, char **argv) {
  std::vector<float> values(argc);
  auto owner = std::make_unique<int>(1);
  short *deduced = nullptr;
  try {
    for (const auto &value : values) by<<<1, 1>>>(deduced);
  } catch (const std::exception &e) {
    std::cerr << e.what() << std::endl;
  }
  by<int, 1><<<dim3(1, 2), 32, 0, cudaStreamPerThread>>>(owner.get());
  through_template<float>(values);
  Runner<char> runner;
  runner.run();
  dispatch(argc > 1, [&](auto zero) { by<decltype(zero), 4><<<1, 1>>>(nullptr); });
  cudaFuncSetAttribute(by<int, 7>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
  launcher(by<short, 8>, deduced);
  if constexpr (sizeof(int) == 1) by<int, 99><<<1, 1>>>(nullptr);
}
// CHECK-NOT: Li99E
// CHECK-DAG: .entry _Z2byIsLi0EEvPT_(
// CHECK-DAG: .entry _Z2byIiLi1EEvPT_(
// CHECK-DAG: .entry _Z2byIfLi2EEvPT_(
// CHECK-DAG: .entry _Z2byIcLi3EEvPT_(
// CHECK-DAG: .entry _Z2byIfLi4EEvPT_(
// CHECK-DAG: .entry _Z2byIdLi4EEvPT_(
// CHECK-DAG: .entry _Z2byIiLi5EEvPT_(
// CHECK-DAG: .entry _Z2byIiLi6EEvPT_(
// CHECK-DAG: .entry _Z2byIiLi7EEvPT_(
// CHECK-DAG: .entry _Z2byIsLi8EEvPT_(
// CHECK-NOT: Li99E
