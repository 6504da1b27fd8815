// RUN: -arch=sm_80
__device__ int counter;
__device__ float level;

__global__ void test() {
  __nv_atomic_store_n(&counter, 5, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  assert(__nv_atomic_fetch_add(&counter, 2, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK) == 5);
  __nv_atomic_min(&counter, -1, __NV_ATOMIC_RELAXED);
  int expected = 0;
  assert(!__nv_atomic_compare_exchange_n(&counter, &expected, 9, false, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_RELAXED));
  assert(expected == -1 && __nv_atomic_load_n(&counter, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE) == -1);
  float half = 0.5f, old = 1;
  __nv_atomic_exchange(&level, &half, &old, __NV_ATOMIC_RELAXED);
  assert(old == 0 && level == 0.5f);
}
// CHECK: st.release.gpu
// CHECK: atom{{.*}}.cta
// CHECK: ld.acquire.gpu
