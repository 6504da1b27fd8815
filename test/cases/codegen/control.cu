// Each object appends its digit to the trace when it is destroyed.
__device__ long long trace;
struct Noisy {
  int digit;
  __device__ ~Noisy() { trace = trace * 10 + digit; }
};

__device__ long long taken() {
  long long result = trace;
  trace = 0;
  return result;
}

__device__ int exits(int how) {
  Noisy outer{1};
  for (int pass = 0; pass < 2; ++pass) {
    Noisy inner{2};
    if (how == 0) break;
    if (how == 1) continue;
    if (how == 2) return int(trace);
    Noisy last{3};
    goto out;
  }
out:
  return -1;
}

__device__ bool truth(const Noisy &) { return true; }

__device__ int duff(int count) {
  int sum = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
  case 0: do { ++sum;
  case 2: ++sum;
  case 1: ++sum;
    } while (--rounds > 0);
  }
  return sum;
}

__device__ int ranges(unsigned long long value) {
  switch (value) {
  case 1 ... 3: return 1;
  case 100 ... ~0ull - 1: return 2;
  default: return 3;
  }
}

__device__ int into_dead_code(int value) {
  if (value) goto inside;
  return 0;
  while (value < 10) {
    value *= 2;
  inside:
    ++value;
  }
  return value;
}

__device__ int early(int value) { return 1 + ({ if (value < 0) return 0; value; }); }
__device__ int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

struct Triple { char a; double b; short c; };
__device__ Triple bumped(Triple triple) { return ++triple.a, ++triple.b, ++triple.c, triple; }

__global__ void test() {
  volatile int zero = 0;
  assert(exits(zero) == -1 && taken() == 21);
  assert(exits(zero + 1) == -1 && taken() == 221);
  assert(exits(zero + 2) == 0 && taken() == 21);
  assert(exits(zero + 3) == -1 && taken() == 321);

  for (int pass = zero; pass < 3; ++pass) pass == 1 ? truth(Noisy{4}) : pass == 2 && truth(Noisy{5});
  assert(taken() == 45);

  assert(duff(zero + 7) == 7 && duff(zero + 9) == 9);
  assert(ranges(zero + 3) == 1 && ranges(zero + 100) == 2 && ranges(zero - 1) == 3 && ranges(zero + 99) == 3);
  assert(into_dead_code(zero + 1) == 11 && early(zero - 1) == 0 && early(zero + 4) == 5 && factorial(zero + 5) == 120);

  int left = 1, right = 2;
  (zero ? left : right) += 5;
  assert(left == 1 && right == 7);

  Triple (*volatile indirect)(Triple) = bumped;
  Triple start{1, 2, 3}, end = indirect(bumped(start));
  assert(start.a == 1 && end.a == 3 && end.b == 4 && end.c == 5);
}
