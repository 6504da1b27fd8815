// Every exit ends each marked lifetime, so a scope of many arrays marks only the first 64.
// RUN[IR]: -O1 -emit-llvm -Xclang -disable-llvm-passes
// RUN:
#define TEN(x) x(0) x(1) x(2) x(3) x(4) x(5) x(6) x(7) x(8) x(9)
__device__ __noinline__ int fill(int *array, int value) { return array[8] = value; }

#define ARRAY(name, value) int name[9]; if (fill(name, value) == stop) return name[8];
#define ROW(n) ARRAY(a##n, n) ARRAY(b##n, 10 + n) ARRAY(c##n, 20 + n) ARRAY(d##n, 30 + n) \
  ARRAY(e##n, 40 + n) ARRAY(f##n, 50 + n) ARRAY(g##n, 60 + n)
__device__ __noinline__ int find(int stop) {
  TEN(ROW)
  return -1;
}

__global__ void test() { assert(find(0) == 0 && find(69) == 69 && find(70) == -1); }
// IR-COUNT-64: call void @llvm.lifetime.start
// IR-NOT: call void @llvm.lifetime.start
