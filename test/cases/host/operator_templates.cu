// Only a library knows the arguments of these operator templates.
#include <algorithm>
#include <vector>

template <class T> __global__ void kernel(T) {}
struct Converted {
  template <class T> operator T() const { kernel<<<1, 1>>>(T()); return T(); } // expected-error {{cannot tell which kernels}}
};
struct Called {
  template <class T> void operator()(T value) { kernel<<<1, 1>>>(value); } // expected-error {{cannot tell which kernels}}
};

void host(std::vector<int> &numbers) {
  std::fill(numbers.begin(), numbers.end(), Converted());
  std::for_each(numbers.begin(), numbers.end(), Called());
}
