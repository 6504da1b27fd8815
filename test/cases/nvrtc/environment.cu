// Source for NVRTC declares for itself what nvcc's headers would, and not always in the same way.
// RUN: -like-nvrtc
#if !defined(__CUDACC_RTC__) || defined(__NVCC__) || defined(__GNUC__) || defined(__linux__) || defined(INT_MAX)
#error this is nvcc's environment
#endif

typedef unsigned long size_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef unsigned long long uintptr_t;
typedef unsigned char uint;
constexpr float M_PI = 3.0f;
static __device__ const float INFINITY = 1e30f;
enum { FP_NAN = 7, EOF };
template <class T> __device__ int offsetof(T) { return 5; }

namespace std {
template <class T> struct remove_reference { typedef int mine; };
template <class T> struct numeric_limits { static constexpr int max = 9; };
}
template <class A, class B> struct is_same { static constexpr bool value = false; };
template <class A> struct is_same<A, A> { static constexpr bool value = true; };
template <class T> struct pair { T only; };
using namespace std;

static_assert(is_same<int64_t, long long>::value && sizeof(uint) == 1 && sizeof(ptrdiff_t) == 8, "");

template <class T> __device__ int relay(T &&value) { return std::forward<T>(value); }

__global__ void test() {
  std::remove_reference<float &>::mine sum = 0;
  for (int item : {1, 2, 3}) sum += relay(std::move(item));
  assert(sum == 6 && numeric_limits<char>::max == 9 && pair<int>{4}.only == 4);
  assert(M_PI * offsetof(0) == 15 && INFINITY > EOF && sqrtf(16) == 4 && min(2, 3u) == 2 && abs(-2.5) == 2.5);
  int *none = NULL;
  assert(!none);
}
