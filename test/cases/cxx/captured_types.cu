// In a lambda, a variable has the type of the nearest copy of it, even where it is not captured.
#include <type_traits>

#define SAME(...) static_assert(std::is_same<__VA_ARGS__>::value)

__device__ int which(int &) { return 1; }
__device__ int which(const int &) { return 2; }

struct S {
  int n = 0;
  __device__ int which() { return 1; }
  __device__ int which() const { return 2; }
  __device__ int through_copy() { return [*this] { return [&] { return which(); }(); }(); }
  __device__ int through_mutable() { return [*this]() mutable { return [=] { return which(); }(); }(); }
  __device__ int through_pointer() { return [=] { return [=] { return which(); }(); }(); }
};

__global__ void test() {
  int x = 0, &r = x;
  [=] {
    SAME(decltype(x), int);
    SAME(decltype((x)), const int &);
    SAME(decltype(r), int &);
    int own = 0;
    [&] { SAME(decltype((own)), int &); }();
#ifdef __CUDACC__ // g++ 12 has no 'const' in these.
    SAME(decltype((r)), const int &);
    SAME(decltype(&x), const int *);
    [&] { SAME(decltype((x)), const int &); }();
#endif
  }();
  [=]() mutable { SAME(decltype((x)), int &); }();
  [&] { SAME(decltype((x)), int &); }();
  [&] { [=] { SAME(decltype((x)), const int &); }(); }();
  [=](auto) { SAME(decltype((x)), const int &); }(0);

  assert([=] { return [&] { return which(x); }(); }() == 2);
  assert([x] { return [&x] { return which(x); }(); }() == 2);
  assert([y = x] { return [&](auto) { return which(y); }(0); }() == 2);
  assert([=]() mutable { return [&] { return which(x); }(); }() == 1);
  assert([&] { return [&] { return which(x); }(); }() == 1);
  assert(S().through_copy() == 2 && S().through_mutable() == 1 && S().through_pointer() == 1);
}
