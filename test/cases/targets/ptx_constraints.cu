struct Count {
  __device__ operator int() const { return 5; }
};
enum Shift : unsigned char { three = 3 };
template <bool Down> struct Rounding { static constexpr char text[] = {'.', 'r', Down ? 'm' : 'p', 'i', 0}; };

template <bool Down> __device__ int rounded(float x) {
  int result;
  asm("cvt%1.s32.f32 %0, %2;" : "=r"(result) : "C"(Rounding<Down>::text), "f"(x));
  return result;
}

__global__ void test() {
  short h;
  int r;
  long l;
  float f;
  double d;
  asm("add.s16 %0, %1, %2;" : "=h"(h) : "h"(short(-3)), "n"(true));
  asm("shl.b32 %[to], %[from], %[by];" : [to] "=&r"(r) : [from] "r"(Count()), [by] "n"(three));
  asm("add.s64 %0, %0, %2;" : "=l"(l) : "0"(1l << 40), "n"(-1));
  asm("neg.f32 %0, %1;" : "=f"(f) : "f"(1.5f));
  asm("cvt.f64.f32 %0, %1;" : "=d"(d) : "f"(f));
  assert(h == -2 && r == 40 && l == (1l << 40) - 1 && f == -1.5f && d == -1.5);

  asm("mov.u32 %0, %tid.x;" : "=r"(r));
  assert(r == 0 && rounded<true>(2.5f) == 2 && rounded<false>(2.5f) == 3);
}
