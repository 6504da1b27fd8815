// The parts of the standard library that device code has.
#include <algorithm>
#include <array>
#include <complex>
#include <functional>
#include <optional>
#include <tuple>

namespace tuples {

__device__ void check() {
  auto t = std::make_tuple(1, 2.5f);
  auto [a, b] = t;
  int c;
  float d;
  std::tie(c, d) = t;
  assert(std::apply([](int x, float y) { return x + y; }, t) == 3.5f);
  auto u = std::tuple_cat(t, std::make_pair(1, 2));
  assert(std::get<3>(u) == 2 && std::get<float>(t) == 2.5f && t == t);
  std::array v{3, 1, 2};
  assert(*std::max_element(v.begin(), v.end()) == 3 && std::clamp(5, 1, 3) == 3 && std::max({1, 5, 2}) == 5 &&
         std::invoke([](int x) { return x; }, 1));
}
}

namespace complex_numbers {
__device__ bool is_near(std::complex<double> a, std::complex<double> b) { return std::abs(a - b) < 1e-12; }

__device__ void check() {
  std::complex<double> a(1, 2), b = a * a, i(0, 1);
  assert(b.real() == -3 && std::abs(b) == 5 && conj(b).imag() == -4 && b != a);
  assert(is_near(b / a, a) && is_near(sqrt(b), a) && is_near(exp(log(a)), a) && is_near(pow(a, 2), b) &&
         is_near(1.0 - a, -2.0 * i));
  assert(is_near(sin(a), (exp(i * a) - exp(-i * a)) / (2.0 * i)) && is_near(tan(a), sin(a) / cos(a)));
  b += a;
  b *= 2;
  assert(b == -4.0 + 12.0 * i);
}
}

namespace optionals {
struct Counted {
  int *live;
  __device__ Counted(int *live) : live(live) { ++*live; }
  __device__ Counted(const Counted &other) : Counted(other.live) {}
  __device__ ~Counted() { --*live; }
  __device__ void operator=(const Counted &) {}
};

__device__ void check() {
  std::optional<int> o;
  assert(!o && o == std::nullopt && o.value_or(2) == 2);
  o = 3;
  assert(o == 3 && sizeof o == 8);
  int live = 0;
  {
    std::optional<Counted> a(&live), b = a, c;
    assert(live == 2);
    b.reset();
    c.emplace(&live);
    a = b;
    assert(live == 1 && !a);
  }
  assert(live == 0);
}
}

__global__ void test() {
  tuples::check();
  complex_numbers::check();
  optionals::check();
}
