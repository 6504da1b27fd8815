// Inside its list, an enumerator has the type of its value.
enum Bits { one = 1ull, high = one << 40, next, size = sizeof(next) };

enum Sign { positive = 1u, wraps = positive - 2 > 0, plain = 1, negative = plain - 2 };

enum Wide : __int128 { largest = __int128(~(unsigned __int128)0 >> 1) };

__global__ void test() {
  assert(high == 1ull << 40 && next == high + 1 && size == 8);
  assert(wraps == 1 && negative == -1);
  assert(largest > 0);
}
