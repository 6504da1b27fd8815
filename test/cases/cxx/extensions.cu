// Attributes and GNU extensions.

namespace attributes {
struct [[nodiscard]] alignas(8) S {
  [[no_unique_address]] char c;
  int b : 3 __attribute__((packed));
};
enum class [[deprecated]] E : char { a [[maybe_unused]] = 1 };
[[noreturn]] __device__ void die();

__device__ void check() {
  [[maybe_unused]] int x = 0;
  switch (x) {
  case 0:
    [[fallthrough]];
  default:;
  }
  assert(sizeof(S) == 8);
}
}

namespace jumps {

__device__ void check() {
  int i = 0;
again: {
  int j = i * 2;
  if (++i < 3)
    goto again;
  assert(j == 4);
}
  void *p = nullptr;
  __typeof__(i) k = i ?: 7;
  __extension__ __int128 w = k;
  assert(w == 3 && !p);
}
}

namespace vectors {
typedef float v4 __attribute__((vector_size(16)));

__device__ void check() {
  v4 a = {1, 2, 3, 4};
  a = a * 2 + a;
  a[1] = 0;
  assert(a[3] == 12);
  switch (3) {
  case 1 ... 4:
    break;
  default:
    assert(0);
  }
  int x[] = {[0] = 1, [1] = 2};
}
}

__global__ void test() {
  attributes::check();
  jumps::check();
  vectors::check();
}
