// A statement expression that is lowered several times gets its labels anew each time.
// RUN:
// RUN: --offload-arch=gfx942
// RUN: -target spirv64
__device__ int calls;

struct Counted {
  int value = ({
    int result = 10;
    if (++calls % 2) goto done;
    switch (calls) {
    case 2: result = 20; break;
    default: result = 30;
    }
  done:;
    result;
  });
};

__global__ void test() {
  Counted first{}, second{}, rest[2] = {};
  assert(first.value == 10 && second.value == 20 && rest[0].value == 10 && rest[1].value == 30);
}
