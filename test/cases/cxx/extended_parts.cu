// A reference to an element or through `?:` extends a temporary's life. A pointer into one does not.
__device__ int ended;

struct S {
  int a[2], b;
  __device__ ~S() { ended += b; }
};
struct View {
  const int *p;
};

__global__ void test() {
  {
    const int &element = S{{1, 2}, 1}.a[1];
    assert(ended == 0 && element == 2);
  }
  assert(ended == 1);
  for (volatile int i = 0; i < 2; i = i + 1) {
    ended = 0;
    {
      const int &chosen = i ? S{{}, 10}.b : S{{}, 20}.b;
      assert(ended == 0 && chosen == 20 - 10 * i);
    }
    assert(ended == 20 - 10 * i);
  }
  ended = 0;
  View view{S{{}, 5}.a};
  assert(ended == 5);
}
