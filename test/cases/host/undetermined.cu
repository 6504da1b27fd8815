// A kernel is never dropped in silence.
#include <deque>
#include <future>
#include <string>

template <class T> __global__ void kernel(T *) {}
template <class T> struct Runner {
  void run() { kernel<T><<<1, 1>>>(nullptr); }
};
struct Settings {
  std::string name; // expected-error {{no member named 'string'}}
  int count;
};
struct Unused {
  std::string name;
};
__global__ void reads(Settings *settings) { settings->count = 1; }

void host() {
  auto pointer = mystery();
  kernel<<<1, 1>>>(pointer);                       // expected-error {{cannot tell which kernels this use of 'kernel'}}
  std::deque<Runner<int>>(1)[0].run();             // expected-error {{cannot tell which kernels this use of 'Runner'}}
  auto generic = [](auto *p) { kernel<<<1, 1>>>(p); }; // expected-error {{cannot tell which kernels}}
  std::async(generic, (int *)nullptr);
}
