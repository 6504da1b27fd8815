template <class T> __device__ T hidden(T value) {
  volatile T copy = value;
  return copy;
}

// Out of range, a conversion or a shift gives what the hardware gives, whether or not its operand is a constant.
__device__ void out_of_range() {
  float huge = 3e10f, negative = -1;
  assert(int(huge) == 0x7fffffff && int(hidden(huge)) == 0x7fffffff);
  assert(unsigned(negative) == 0 && unsigned(hidden(negative)) == 0);
  assert((unsigned char)hidden(257.f) == 1);
  int count = 32;
  assert(hidden(1u) << count == 0 && hidden(-8) >> count == -1);
}

__device__ void wide_integers() {
  const __int128 big = (__int128)0x0123456789abcdef << 40 | 12345;
  assert(hidden(big) / hidden<__int128>(1ll << 40) == 0x0123456789abcdef);
  assert(hidden(-big) % hidden<__int128>(1ll << 40) == -12345);
  assert(hidden<unsigned __int128>(-1) / hidden<unsigned __int128>(3) * 3 + 1 == 0);
  assert(double(hidden((__int128)-3 << 100)) == -0x3p100 && float(hidden<unsigned __int128>(-1) >> 1) == 0x1p127f);
  assert(float(hidden(((__int128)0x1000001 << 70) + 1)) == 0x1000002p70f && float(hidden<__int128>(0)) == 0);
  assert(__int128(hidden(-0x5p90)) == -((__int128)5 << 90) && (unsigned __int128)hidden(2.75f) == 2);
}

struct __attribute__((packed)) Fields {
  unsigned low : 3;
  long long wide : 63;
  bool flag : 1;
  int small : 2;
};

__device__ void bit_fields() {
  Fields fields{hidden(5u), hidden(-2ll), true, -1};
  assert((fields.low += 4) == 1 && fields.small++ == -1 && (fields.small = hidden(2)) == -2);
  assert(fields.low == 1 && fields.wide == -2 && fields.flag && fields.small == -2);
}

__global__ void test() {
  out_of_range();
  wide_integers();
  bit_fields();
}
