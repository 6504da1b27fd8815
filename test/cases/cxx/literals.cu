// Literals, with and without a user-defined suffix.

namespace suffixes {
constexpr __host__ __device__ float operator""_f(long double v) { return v; }
constexpr __host__ __device__ unsigned long long operator"" _KB(unsigned long long v) { return v * 1024; }
constexpr __host__ __device__ int operator""_len(const char *, size_t n) { return n; }
template <char... C> constexpr __host__ __device__ int operator""_c() { return sizeof...(C); }
constexpr __host__ __device__ int operator""_first(const char *digits) { return digits[0]; }
constexpr __host__ __device__ int operator""_up(char c) { return c - 32; }

__device__ void check() {
  assert(0x1'0_first == '0' && 'a'_up == 'A' &&
         "a"
         "b"_len == 2);
  assert(1.5_f == 1.5f && 2_KB == 2048 && "abc"_len == 3 && 1234_c == 4);
}
}

namespace plain {

__device__ void check() {
  char s[] = u8"ab"
             R"(c\d)";
  wchar_t w = L'x';
  char16_t u[] = u"é";
  assert(sizeof s == 6 && w == 'x' && u[0] == 0xe9 && 0b101 == 5 && 1'000 == 1000 && 0x1p-1 == .5 && 'ab' == 0x6162);
}
}

__global__ void test() {
  suffixes::check();
  plain::check();
}
