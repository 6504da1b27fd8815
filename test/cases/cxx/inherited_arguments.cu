// The temporaries that an inherited constructor is given last to the end of the full-expression.
struct Counted {
  int &alive;
  __device__ Counted(int &alive) : alive(++alive) {}
  __device__ ~Counted() { --alive; }
};

struct Base {
  int &alive;
  __device__ Base(const Counted &counted) : alive(counted.alive) {}
};

struct Middle : Base {
  using Base::Base;
  int first = alive;
};

struct Last : Middle {
  using Middle::Middle;
  int second = alive;
};

__global__ void test() {
  int alive = 0;
  Last last(Counted{alive});
  assert(last.first == 1 && last.second == 1 && alive == 0);
  int during = Middle(Counted{alive}).alive;
  assert(during == 1 && alive == 0);
}
