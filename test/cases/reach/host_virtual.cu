// A class may have virtual functions for each side.
int on_host();

struct Mixed {
  virtual int host() { return on_host(); }
  __device__ virtual int device() { return 2; }
};

__global__ void test() {
  Mixed mixed;
  Mixed *volatile pointer = &mixed;
  assert(pointer->device() == 2);
}
